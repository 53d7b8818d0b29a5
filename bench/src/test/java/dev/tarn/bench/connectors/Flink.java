package dev.tarn.bench.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.Peer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;

/** One of the programs in src/peers/flink, in a process with Flink and Doris's connector. It talks in lines. */
final class Flink implements AutoCloseable {
    private static final Path SOURCES = Path.of("src/peers/flink").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int LOG_SHOWN = 20_000;

    private final Path log;
    private final Process process;

    /** @param home an empty directory for all that Flink writes */
    Flink(Path home, String program, String... arguments) throws IOException, InterruptedException {
        String classPath = new Peer(Path.of(".."), SOURCES.resolve("pom.xml")).classPath(home);
        // Flink loads a job's classes by name, so it cannot run from source.
        String[] compile = {
            "-proc:none",
            "-nowarn",
            "-cp",
            classPath,
            "-sourcepath",
            SOURCES.toString(),
            "-d",
            home.toString(),
            SOURCES.resolve(program + ".java").toString()
        };
        ByteArrayOutputStream notes = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, notes, notes, compile);
        assertThat(status).as(notes.toString(UTF_8)).isZero();
        List<String> command = new ArrayList<>(List.of(
                Peer.java(),
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+DisplayVMOutputToStderr",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=" + home,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                classPath,
                program));
        command.addAll(List.of(arguments));
        log = home.resolve("flink.log");
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    }

    /** Its next line. A program that has none for too long is ended, and fails the test with its log. */
    String next() throws IOException {
        CompletableFuture<String> line = CompletableFuture.supplyAsync(
                () -> process.inputReader(UTF_8).lines().findFirst().orElse(null), job -> new Thread(job).start());
        String said = line.completeOnTimeout(null, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (said == null) {
            close();
            String text = Files.readString(log);
            throw new AssertionError(
                    "Flink has stopped. Its log ends:\n" + text.substring(Math.max(0, text.length() - LOG_SHOWN)));
        }
        return said;
    }

    /** Answers its last line, and gives its next. */
    String answer(String line) throws IOException {
        process.outputWriter(UTF_8).append(line.replace('\n', ' ')).append('\n').flush();
        return next();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

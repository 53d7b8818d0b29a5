package dev.tarn.bench.spark;

import dev.tarn.bench.Peer;
import dev.tarn.bench.SparkCluster;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Real Spark in a process of its own, on loopback. It runs one SQL statement at a time. */
public final class Spark implements AutoCloseable {
    private static final Path SOURCES = Path.of("src/peers/spark").toAbsolutePath();
    private static final Map<String, String> SMALL_AND_LOCAL = Map.of(
            "spark.master", "local[2]",
            "spark.driver.host", "127.0.0.1",
            "spark.ui.enabled", "false",
            "spark.sql.shuffle.partitions", "2",
            "spark.sql.session.timeZone", "UTC",
            "spark.sql.datetime.java8API.enabled", "true");

    /** A statement that Spark could not run. The message is its stack trace there. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(String message) {
            super(message);
        }
    }

    private final Path log;
    private final Process process;
    private final ObjectOutputStream statements;
    private final ObjectInputStream answers;

    /** @param home an empty directory for all that Spark writes of its own */
    Spark(Path home, Map<String, String> settings) throws IOException, InterruptedException {
        this(home, SOURCES.resolve("pom.xml"), settings);
    }

    /** The same with the Spark and the libraries of another pom. */
    public Spark(Path home, Path pom, Map<String, String> settings) throws IOException, InterruptedException {
        log = home.resolve("spark.log");
        ProcessBuilder command = new ProcessBuilder(command(home, pom, settings))
                .directory(home.toFile())
                .redirectError(log.toFile());
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        process = command.start();
        try {
            statements = new ObjectOutputStream(process.getOutputStream());
            answers = new ObjectInputStream(process.getInputStream());
        } catch (IOException ended) {
            throw died(ended);
        }
    }

    @SuppressWarnings({"unchecked", "BanSerializableRead"}) // It reads what its own child process wrote.
    public List<List<Object>> sql(String statement) {
        try {
            statements.writeObject(statement);
            statements.flush();
            Object answer = answers.readObject();
            if (answer instanceof String trace) {
                throw new Failure(statement + "\n" + trace);
            }
            return (List<List<Object>>) answer;
        } catch (IOException | ClassNotFoundException ended) {
            throw died(ended);
        }
    }

    /** It also ends by itself when this process does, since its input closes. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private IllegalStateException died(Exception cause) {
        close();
        try {
            return new IllegalStateException("Spark has ended. Its log:\n" + Files.readString(log), cause);
        } catch (IOException unreadable) {
            return new IllegalStateException("Spark has ended, and left no log", cause);
        }
    }

    private static List<String> command(Path home, Path pom, Map<String, String> settings)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Peer.java(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:+UseSerialGC",
                // Standard output carries the answers, so the JVM's own warnings must not go there.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Xlog:all=warning:stderr",
                "-Dfile.encoding=UTF-8",
                "-Duser.timezone=UTC",
                "-Djava.io.tmpdir=" + home,
                "-Dlog4j2.configurationFile=" + SOURCES.resolve("log4j2.properties"),
                "-cp",
                new Peer(Path.of(".."), pom).classPath()));
        command.addAll(SparkCluster.openedPackages());
        Stream.of(SMALL_AND_LOCAL, settings)
                .forEach(each -> each.forEach((name, value) -> command.add("-D" + name + "=" + value)));
        command.add(SOURCES.resolve("SparkShell.java").toString());
        return command;
    }
}

package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What another program printed, to either stream, and how it ended. A missing program fails the test. */
public record Program(int status, String output) {
    public static Program run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Program(process.waitFor(), output);
    }

    public static Program mariadb(TestServer server, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "mariadb", "--no-defaults", "-h127.0.0.1", "-P" + server.mysqlPort(), "-uroot", "--batch", "-N"));
        command.addAll(List.of(arguments));
        return run(command);
    }

    /** Makes NAME.pem, for 127.0.0.1, and NAME.key. */
    public static Path certify(Path folder, String name) throws Exception {
        Path certificate = folder.resolve(name + ".pem");
        List<String> command = new ArrayList<>(List.of(("openssl req -x509 -nodes -newkey ec -subj /CN=127.0.0.1"
                        + " -pkeyopt ec_paramgen_curve:P-256 -addext subjectAltName=IP:127.0.0.1")
                .split(" ")));
        command.addAll(List.of("-out", certificate.toString(), "-keyout", folder + "/" + name + ".key"));
        run(command).success();
        return certificate;
    }

    public String success() {
        assertThat(status).as(output).isZero();
        return output;
    }
}

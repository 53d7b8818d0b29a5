package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.TestServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What another program printed, to either stream, and how it ended. A missing program fails the test. */
record Program(int status, String output) {
    static Program run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Program(process.waitFor(), output);
    }

    static Program mariadb(TestServer server, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "mariadb", "--no-defaults", "-h127.0.0.1", "-P" + server.mysqlPort(), "-uroot", "--batch", "-N"));
        command.addAll(List.of(arguments));
        return run(command);
    }

    String success() {
        assertThat(status).as(output).isZero();
        return output;
    }
}

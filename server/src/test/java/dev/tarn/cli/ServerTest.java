package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ServerTest {
    @TempDir
    Path folder;

    private ServerSettings settings(String file, Map<String, String> environment, String... flags) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(flags));
        arguments.add("--config=" + Files.writeString(folder.resolve("tarn.conf"), file));
        ServerSettings settings = new ServerSettings();
        new CommandLine(settings)
                .setDefaultValueProvider(new SettingSources(environment))
                .parseArgs(arguments.toArray(String[]::new));
        return settings;
    }

    @Test
    void aFlagBeatsTheEnvironmentWhichBeatsTheFile() throws IOException {
        ServerSettings settings = settings(
                "\uFEFF# Ports\r\nmysql-port = 1\r\nhttp-port=2\r\n\r\n  threads = 3 \r\nrequire-tls = true\r\ndata = a b",
                Map.of("TARN_MYSQL_PORT", "11", "TARN_HTTP_PORT", "12"),
                "--mysql-port=21");
        assertThat(List.of(settings.mysqlPort, settings.httpPort, settings.threads, settings.maxConnections))
                .containsExactly(21, 12, 3, 1024);
        assertThat(settings.requireTls).isTrue();
        assertThat(settings.warehouse.data()).isEqualTo(Path.of("a b"));
        assertThat(settings.host.getHostAddress()).isEqualTo("127.0.0.1");
    }

    @Test
    void aWrongSettingIsNamed() {
        assertThatThrownBy(() -> settings("\nmysql_port = 1", Map.of()))
                .hasMessageContainingAll("Unknown setting 'mysql_port' on line 2", "Did you mean 'mysql-port'?");
        assertThatThrownBy(() -> settings("threads = 1\nthreads = 2", Map.of())).hasMessageContaining("repeated");
        assertThatThrownBy(() -> settings("threads", Map.of())).hasMessageContaining("name = value");
        assertThatThrownBy(() -> settings("", Map.of("TARN_HTTP_PORT", "70000")))
                .hasMessageContainingAll("--http-port", "from 0 to 65535");
        assertThatThrownBy(() -> new TestServer(folder, "--require-tls")).hasMessageContaining("--tls-key");
    }

    @Test
    void aPortInUseIsNamed() {
        try (TestServer first = new TestServer(folder)) {
            assertThatThrownBy(() -> new TestServer(folder, "--mysql-port=" + first.mysqlPort()))
                    .hasMessageContainingAll("127.0.0.1:" + first.mysqlPort(), "in use", "--mysql-port");
        }
    }

    @Test
    void onlyLoopbackServesUsersWithoutAPassword() {
        InetAddress everywhere = InetAddresses.fromInteger(0);
        assertThatThrownBy(() -> Server.requirePasswords(everywhere, List.of("'root'@'%'")))
                .hasMessageContaining("SET PASSWORD FOR 'root'@'%'");
        assertThatCode(() -> Server.requirePasswords(everywhere, List.of())).doesNotThrowAnyException();
    }
}

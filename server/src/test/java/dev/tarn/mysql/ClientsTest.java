package dev.tarn.mysql;

import static dev.tarn.mysql.Driver.run;
import static dev.tarn.mysql.Program.mariadb;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mysql.cj.jdbc.JdbcConnection;
import dev.tarn.cli.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientsTest extends WithServer {
    @Test
    void theMariadbClientRunsAScript() throws Exception {
        String script = "CREATE DATABASE cli; USE cli; CREATE TABLE t (k INT, v STRING, d DATETIME(2));"
                + " INSERT INTO t VALUES (1, 'a\\tb', '2025-03-01 01:02:03.4'), (2, NULL, NULL);"
                + " SELECT * FROM t ORDER BY k; SHOW TABLES";
        assertThat(mariadb(server, "-e", script).success())
                .isEqualTo("1\ta\\tb\t2025-03-01 01:02:03.40\n2\tNULL\tNULL\nt\n");
        assertThat(mariadb(server, "-Dinternal.cli", "-e", "status").success())
                .containsPattern("Current database:\\s+cli")
                .contains("5.7.99", "Uptime");
        assertThat(mariadb(server, "-Dnowhere", "-e", "SELECT 1").output()).startsWith("ERROR 1049 (42000)");
    }

    @Test
    void passwordsAreCheckedWhicheverPluginTheClientStartsWith() throws Exception {
        server.sql("CREATE USER ann IDENTIFIED BY 'secret'");
        for (String plugin : List.of("mysql_native_password", "caching_sha2_password")) {
            String start = "--default-auth=" + plugin;
            assertThat(mariadb(server, start, "-uann", "-psecret", "-e", "SELECT current_user()")
                            .success())
                    .contains("ann");
            assertThat(mariadb(server, start, "-uann", "-pwrong", "-e", "SELECT 1")
                            .output())
                    .startsWith("ERROR 1045 (28000): Access denied");
        }
    }

    @Test
    void changingTheUserStartsAFreshSession() throws SQLException {
        server.sql("CREATE USER bob IDENTIFIED BY 'secret'", "GRANT SELECT_PRIV ON `default`.* TO bob");
        try (Connection connection = Driver.MYSQL.connect(server)) {
            String id = run(connection, "SELECT connection_id()").get(0);
            run(connection, "SET @a = 1");
            JdbcConnection own = connection.unwrap(JdbcConnection.class);
            own.changeUser("bob", "secret");
            assertThat(run(connection, "SELECT connection_id(), @a, current_user() LIKE '%bob%'"))
                    .containsExactly(id + "|null|1");
            assertThatThrownBy(() -> own.changeUser("root", "wrong")).hasMessageContaining("Access denied");
        }
    }

    @Test
    void pyMysqlAndSqlAlchemyWork() throws Exception {
        String python = System.getenv().getOrDefault("TARN_TEST_PYTHON", "/usr/bin/python3");
        assertThat(Program.run(List.of(python, "src/test/python/clients.py", "" + server.mysqlPort()))
                        .success())
                .contains("\nOK");
    }

    @Test
    void tlsCanBeRequiredAndVerified(@TempDir Path folder) throws Exception {
        Path certificate = Program.certify(folder, "server");
        try (TestServer secure = new TestServer(
                folder.resolve("data"),
                "--tls-certificate=" + certificate,
                "--tls-key=" + folder.resolve("server.key"),
                "--require-tls")) {
            String large = "SELECT repeat('x', 100000) FROM numbers('number' = '9')";
            try (Connection mysql = Driver.MYSQL.connect(secure, "sslMode=REQUIRED");
                    Connection maria =
                            Driver.MARIADB.connect(secure, "sslMode=verify-full", "serverSslCert=" + certificate)) {
                assertThat(run(mysql, large)).hasSize(9).isEqualTo(run(maria, large));
            }
            assertThat(mariadb(secure, "--ssl-ca=" + certificate, "--ssl-verify-server-cert", "-e", "status")
                            .success())
                    .contains("Cipher in use is");
            assertThat(mariadb(secure, "--skip-ssl", "-e", "SELECT 1").output()).startsWith("ERROR 3159");
        }
        assertThatThrownBy(() -> Tls.fromPem(Program.certify(folder, "other"), folder.resolve("server.key"), false))
                .hasMessageContaining("do not belong together");
        assertThatThrownBy(() -> Tls.fromPem(certificate, certificate, false)).hasMessageContaining("openssl pkcs8");
    }
}

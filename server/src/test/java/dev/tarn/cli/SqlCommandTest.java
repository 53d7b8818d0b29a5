package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Credential;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    private record Run(int status, String out, String err) {}

    @TempDir
    Path folder;

    private Run sql(String... arguments) {
        return sqlWithInput(new byte[0], arguments);
    }

    private Run sqlWithInput(byte[] input, String... arguments) {
        Stream<String> command =
                Stream.of("sql", "--data", folder.resolve("data").toString());
        return run(input, Stream.concat(command, Stream.of(arguments)).toArray(String[]::new));
    }

    private static Run remote(String url, String... arguments) {
        return run(
                new byte[0],
                Stream.concat(Stream.of("sql", "--url", url), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private static Run run(byte[] input, String[] arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new ByteArrayInputStream(input), out, new PrintWriter(err), false, false);
        int status = Main.run(terminal, arguments);
        return new Run(status, out.toString(), err.toString());
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void filesShareASessionAndTheirWorkLasts() throws IOException {
        String schema = file("schema.sql", "CREATE DATABASE d; USE d; CREATE TABLE t (k INT, v VARCHAR(9));");
        String load = file("load.sql", "INSERT INTO t VALUES (1, 'a;b'), (2, NULL)");
        assertThat(sql(schema, load)).isEqualTo(new Run(0, "", ""));
        assertThat(sql("--format", "csv", "-e", "SELECT * FROM d.t ORDER BY k"))
                .isEqualTo(new Run(0, "k,v\n1,a;b\n2,\n", ""));
    }

    @Test
    void aServerGivesWhatItsDirectoryGives() {
        String script =
                "SELECT true AS b, -1 AS i, 1.50 AS n, 1e300 AS d, CAST(0.1 AS FLOAT) AS f, NULL AS z, x'00ff' AS x,"
                        + " '{d \u00e9}' AS s, TIMESTAMP '2025-03-01 00:00:00.5' AS m, TIME '-100:00:01' AS t;"
                        + " SET sql_mode = 'NO_BACKSLASH_ESCAPES'; SELECT '\\' AS a; SELECT 2";
        try (TestServer server = new TestServer(folder.resolve("data"))) {
            String url = "mysql://127.0.0.1:" + server.mysqlPort();
            for (String format : List.of("tsv", "json")) {
                Run local = sql("--format", format, "-e", script);
                assertThat(local.status()).as(local.err()).isZero();
                assertThat(remote(url, "--format", format, "-e", script)).isEqualTo(local);
            }
            assertThat(remote(url, "-e", "SELECT * FROM nowhere")).isEqualTo(sql("-e", "SELECT * FROM nowhere"));
            assertThat(remote(url + "/nowhere", "-e", "SELECT 1").err()).startsWith("ERROR 1049 ");
            assertThat(remote(url.replace("//", "//root:hunter2@"), "-e", "SELECT 1")
                            .err())
                    .contains("TARN_PASSWORD")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aFailureNamesItsLineAndStopsTheScript() throws IOException {
        Run run = sql(file("s.sql", "SELECT 1 AS a;\n\n-- Next\n  SELECT b FROM (SELECT 1 AS a) t;\nSELECT 2;"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("a\n1\n");
        assertThat(run.err()).startsWith("ERROR 1054 (42S22): ").contains("(line 4, column 10)", "s.sql");
    }

    @Test
    void aMissingFileIsFoundBeforeAnythingRuns() throws IOException {
        Run run = sql(file("first.sql", "SELECT 1"), "absent.sql");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("'absent.sql' is not a file");
    }

    @Test
    void scriptsAreReadAsEditorsSaveThem() {
        String script = "\uFEFFSELECT 'é' AS a;\r\n";
        assertThat(sqlWithInput(script.getBytes(UTF_8))).isEqualTo(new Run(0, "a\né\n", ""));
        assertThat(sqlWithInput(script.getBytes(UTF_16LE))).isEqualTo(new Run(0, "a\né\n", ""));
        Run latin = sqlWithInput("SELECT 'é';".getBytes(ISO_8859_1));
        assertThat(latin.status()).isEqualTo(1);
        assertThat(latin.err()).contains("not UTF-8");
    }

    @Test
    void aChangeOfSqlModeChangesWhereStatementsEnd() {
        assertThat(sql("-e", "SET sql_mode = 'NO_BACKSLASH_ESCAPES'; SELECT length('\\') AS n; SELECT 2 AS m"))
                .isEqualTo(new Run(0, "n\n1\nm\n2\n", ""));
    }

    @Test
    void aBadMemoryLimitIsRefused() {
        assertThat(sql("--memory-limit", "lots").err()).contains("'lots' is not a size");
        assertThat(sql("--memory-limit", "0.1GB").err()).contains("at least 512MB");
    }

    @Test
    void aScriptMayAskForVerticalRows() {
        assertThat(sql("-e", "SELECT '\\\\G' AS a\\G SELECT 2 AS b\\g").out())
                .contains("a │ \\G\n")
                .endsWith("b\n2\n");
    }

    @Test
    void everyCommandHasHelpAndAVersion() {
        for (String command :
                List.of("sql", "load", "serve", "backup", "restore", "recover", "import-metastore", "demo")) {
            assertThat(run(new byte[0], new String[] {command, "--help"}).out()).startsWith("Usage: tarn " + command);
            assertThat(run(new byte[0], new String[] {command, "--version"}).out())
                    .startsWith("Tarn ");
        }
        Run mistake = sql("--formt", "csv");
        assertThat(mistake.status()).isEqualTo(2);
        assertThat(mistake.err()).contains("--format", "'tarn sql --help'").doesNotContain("Examples");
    }

    @Test
    void aServerGivesRootItsFirstPasswordOnly() throws IOException {
        for (String password : List.of("it's \"a\\b\"", "another")) {
            try (TestServer server = new TestServer(
                    folder.resolve("data"), "--root-password-file=" + file("secret", password + "\r\n"))) {
                assertThat(server.warehouse().usersWithoutPassword()).isEmpty();
                server.warehouse()
                        .login("root", "127.0.0.1", Credential.password("it's \"a\\b\""))
                        .close();
            }
        }
    }
}

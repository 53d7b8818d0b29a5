package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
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
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new ByteArrayInputStream(input), out, new PrintWriter(err), false, false);
        Stream<String> command =
                Stream.of("sql", "--data", folder.resolve("data").toString());
        int status =
                Main.run(terminal, Stream.concat(command, Stream.of(arguments)).toArray(String[]::new));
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
}

package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types into the real launcher on a real terminal. */
class ShellTest {
    private static final Path TARN = Path.of("../tarn").toAbsolutePath();
    private static final String ENDLESS = "numbers('number' = '9000000000000000')";

    @TempDir
    Path folder;

    @BeforeAll
    static void build() throws Exception {
        assertThat(new ProcessBuilder(TARN.toString(), "--version").start().waitFor())
                .isZero();
    }

    @Test
    void editsRunsAndCancels() throws IOException {
        Path history = Files.writeString(folder.resolve(".tarn_history"), "");
        try (Screen screen = new Screen(folder, "'" + TARN + "' sql")) {
            screen.await("default>$");
            screen.type("CREATE TABLE lakes (name VARCHAR(9));\n");
            screen.await("OK .*\\s+default>$");
            screen.type("INSERT INTO lak\t\nVALUES ('湖'), (concat(char(27), 'c!')); SELECT * FROM lakes ORDER BY 1;\n");
            assertThat(screen.await("2 rows \\(\\d.* s\\)\\s+default>$"))
                    .contains("INTO lakes\n      -> VALUES", "│ name │", "│ ␛c!  │", "│ 湖   │");
            assertThat(screen.withColours()).contains("\033[34mSELECT");

            screen.type("SELECT sum(number % 7) FROM " + ENDLESS + "; DROP TABLE lakes;\n");
            screen.await("░ \\d+%");
            screen.press("C-c");
            screen.await("(?s)ERROR 1317.*default>$");
            screen.type("CREATE USER ann IDENTIFIED BY 'hunter2'; SELECT count(*) AS n FROM lakes\\G\n");
            screen.await("n │ 2\\s+1 row.*\\s+default>$");
            screen.press("C-d");
            screen.await("status 0");
        }
        assertThat(Files.readString(history)).contains("CREATE TABLE lakes").doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(history)))
                .isEqualTo("rw-------");
    }

    @Test
    void showsProgressAndCancelsOnAServer() throws IOException {
        try (TestServer server = new TestServer(folder.resolve("data"));
                Screen screen =
                        new Screen(folder, "'" + TARN + "' sql --url mysql://127.0.0.1:" + server.mysqlPort())) {
            server.sql("CREATE DATABASE shop");
            screen.await("default>$");
            screen.type("USE sh\t; SELECT sum(number % 7) FROM numbers('number' = '20000000000');\n");
            screen.await("░ [1-9]\\d?%");
            screen.press("C-c");
            screen.await("(?s)ERROR 1317.*shop>$");

            screen.type("SELECT number FROM " + ENDLESS + ";\n");
            screen.await("│ +\\d{4,} │");
            screen.press("C-c");
            screen.await("ERROR 1317.*\\s+shop>$");
            screen.type("SELECT 6 * 7;\n");
            screen.await("42 │");
        }
    }
}

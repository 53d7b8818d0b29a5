package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Starts the real launcher from a shell, through a link in a folder outside the checkout. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherTest {
    private static final String ENDLESS = "numbers('number' = '9000000000000000')";

    @TempDir
    Path folder;

    private Process process;

    @BeforeEach
    void link() throws Exception {
        Files.createSymbolicLink(folder.resolve("tarn"), Path.of("../tarn").toRealPath());
        assertThat(output("./tarn --version")).matches("Tarn \\d+\\.\\d+.*\n");
    }

    @AfterEach
    void stop() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        Files.delete(folder.resolve("tarn"));
    }

    /** The line goes through a file, which keeps its bytes whatever this JVM's locale. */
    private void start(String line) throws IOException {
        ProcessBuilder shell = new ProcessBuilder(
                "bash", Files.writeString(folder.resolve("run.sh"), line).toString());
        process = shell.directory(folder.toFile())
                .redirectError(folder.resolve("errors").toFile())
                .start();
    }

    private String output(String line) throws Exception {
        start(line);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors()).isZero();
        return output;
    }

    private String errors() throws IOException {
        return Files.readString(folder.resolve("errors"));
    }

    @Test
    void aServerSharesItsDirectoryAndStopsCleanlyOnSigterm() throws Exception {
        Files.writeString(folder.resolve("tarn.conf"), "memory-limit = 1GB\nmysql-port = 0\n");
        start("TARN_HTTP_PORT=0 exec ./tarn serve --config tarn.conf");
        Process server = process;
        try {
            String ready = server.inputReader(UTF_8).readLine();
            assertThat(ready).as(errors()).startsWith("Tarn is ready: MySQL on 127.0.0.1:");
            assertThat(server.info().arguments().orElseThrow()).contains("-Xmx128m");
            String url = "mysql://ann@" + ready.replaceAll(".*MySQL on ([0-9.:]+).*", "$1");
            output(
                    "./tarn sql -e \"CREATE TABLE t (k INT); CREATE USER ann IDENTIFIED BY 'pw'; GRANT LOAD_PRIV ON *.* TO ann\"");
            output("TARN_PASSWORD=pw ./tarn sql --url " + url + " -e 'INSERT INTO t VALUES (7)'");
            assertThat(output("./tarn sql -e 'SELECT k FROM t'")).isEqualTo("k\n7\n");
            server.destroy();
            assertThat(server.waitFor()).isZero();
        } finally {
            server.destroyForcibly();
        }
    }

    @Test
    void textIsUtf8InAnyLocale() throws Exception {
        assertThat(output("LC_ALL=C ./tarn sql --data 'dätä 1' -e \"SELECT '湖' AS é, length('湖') AS n\" && ls -d d*"))
                .isEqualTo("é\tn\n湖\t3\ndätä 1\n");
        assertThat(errors()).isEmpty();
    }

    @Test
    void theClassArchiveIsUsedAndTheHeapKeepsToTheLimit() throws Exception {
        output("TARN_JAVA_OPTS='-Xlog:class+load:stderr -XX:+PrintCommandLineFlags' ./tarn sql --memory-limit 1.5gb"
                + " -e 'SELECT 1'");
        assertThat(errors())
                .contains("dev.tarn.session.Warehouse source: shared objects file", "-XX:MaxHeapSize=" + (192 << 20))
                .doesNotContain("org.jline");
    }

    @Test
    void theDemoRunsTwice() throws Exception {
        String demo = output("./tarn demo --rows 20000 >/dev/null && ./tarn demo --rows 30000");
        assertThat(demo).contains("100%", "30,000 rows", "partitions=1/12", "tablets=1/4", "0_0_0.txt");
        assertThat(output("./tarn sql -e 'SELECT count(*) AS n FROM tarn_demo.rides'"))
                .isEqualTo("n\n30000\n");
    }

    @Test
    void anEndlessResultStreamsAndAClosedPipeEndsItQuietly() throws Exception {
        String query = "./tarn sql --format table -e \"SELECT number FROM " + ENDLESS + "\"";
        assertThat(output(query + " | head -4; echo ${PIPESTATUS[0]}")).endsWith("│      0 │\n141\n");
        assertThat(errors()).isEmpty();
    }

    @Test
    void aSignalCancelsTheStatementAndTheRestOfTheScript() throws Exception {
        start("exec ./tarn sql -e \"SELECT 1 AS a; SELECT sum(number % 7) FROM " + ENDLESS
                + "; CREATE DATABASE late\"");
        try (BufferedReader out = process.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo("a");
            // SIGTERM takes the path of Ctrl-C, which a build in the background would ignore.
            process.toHandle().destroy();
            assertThat(process.waitFor()).isEqualTo(143);
        }
        assertThat(output("./tarn sql -e 'SHOW DATABASES'")).contains("default").doesNotContain("late");
    }

    @Test
    void aMissingJavaIsNamed() throws Exception {
        assertThat(output("JAVA_HOME=$PWD/none ./tarn --version; echo $?")).isEqualTo("1\n");
        assertThat(errors()).contains("JAVA_HOME", "version 17 or later");
    }
}

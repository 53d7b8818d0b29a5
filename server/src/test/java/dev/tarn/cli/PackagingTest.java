package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs Tarn in each way that the manual offers, outside the checkout. */
@Tag("full")
class PackagingTest {
    @TempDir
    Path folder;

    /** Runs the lines in the folder, with the checkout in $checkout. Each must succeed. */
    private String shell(String lines) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("bash", "-euo", "pipefail", "-c", lines);
        shell.environment().put("checkout", Path.of("..").toRealPath().toString());
        shell.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        Path errors = folder.resolve("errors");
        Process process =
                shell.directory(folder.toFile()).redirectError(errors.toFile()).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as(output + Files.readString(errors))
                .isZero();
        return output;
    }

    @Test
    void theArchiveRunsThroughALinkAndWritesNothingIntoItself() throws IOException {
        shell("""
                mkdir 'my tarn' bin work
                tar -xzf "$("$checkout/scripts/release")" -C 'my tarn' --strip-components=1
                chmod -R a-w 'my tarn'
                ln -s '../my tarn/bin/tarn' bin/tarn
                touch installed""");
        try {
            assertThat(shell("PATH=$PWD/bin:$PATH; cd work; tarn demo --rows 20000"))
                    .contains("20,000 rows", "\ntarn sql -e");
            assertThat(shell("XDG_CACHE_HOME=/dev/null bin/tarn sql -e 'SELECT 1 AS a'"))
                    .isEqualTo("a\n1\n");
            servesEveryProtocol();
            assertThat(onSpark("bin/tarn")).contains("The Spark module is not installed");
            assertThat(shell("find 'my tarn' -newer installed")).isEmpty();
            assertThat(shell("cd 'my tarn'; ls NOTICE lib/*duckdb* lib/*/*sqlitejdbc* licenses"))
                    .contains("so_linux_amd64", "so_linux_arm64", "so_macos_arm64", "so_windows_amd64")
                    .contains("macos_arm64/libsqlitejdbc.dylib", "THIRD-PARTY.txt", "LGPL-2.1.txt", "iceberg-core");
            // Java 17 archives no classes from a path with a space.
            assertThat(
                            shell(
                                    "mv 'my tarn' moved; TARN_JAVA_OPTS=-Xlog:class+load moved/bin/tarn sql -e 'SELECT 1' | grep Warehouse"))
                    .contains("dev.tarn.session.Warehouse source: shared objects file");
        } finally {
            shell("chmod -R u+w .");
        }
    }

    @Test
    void theCheckoutAndAReleaseWithTheSparkModuleFindIt() throws IOException {
        shell("mkdir tarn; tar -xzf \"$(\"$checkout/scripts/release\" --with-spark)\" -C tarn --strip-components=1");

        assertThat(onSpark("tarn/bin/tarn")).contains("Cannot reach Spark at sc://127.0.0.1:");
        assertThat(onSpark("\"$checkout/tarn\"")).contains("Cannot reach Spark at sc://127.0.0.1:");
        assertThat(shell("cat tarn/licenses/THIRD-PARTY.txt")).contains("spark-connect-common", "protobuf-java");
        assertThat(shell("TARN_JAVA_OPTS=-Xlog:class+load tarn/bin/tarn sql -e 'SELECT rand()'"))
                .doesNotContain("lib/spark");
    }

    /** The error of a query for a Spark that is not there. */
    private String onSpark(String tarn) throws IOException {
        return shell(
                "! %s sql -e \"SET GLOBAL spark_url = 'sc://127.0.0.1:%d', SESSION engine = 'spark'; SELECT rand()\" 2>&1"
                        .formatted(tarn, freePort()));
    }

    /** Each needs jars that nothing else loads. */
    private void servesEveryProtocol() throws IOException {
        String answers = shell("""
                coproc postgres { "$checkout/scripts/postgres" %s; }
                read -r catalog <&"${postgres[0]}"
                mkfifo ready
                bin/tarn serve --data served --catalog "$catalog" --mysql-port 0 --http-port 0 --metastore-port 0 >ready &
                trap "kill $!; wait $!" EXIT
                read -r line <ready
                address() { sed "s/.*$1 on \\\\([0-9.:]*\\\\).*/\\\\1/" <<<"$line"; }
                bin/tarn sql --url "mysql://$(address MySQL)" -e 'CREATE TABLE t (k INT); INSERT INTO t VALUES (1)'
                curl -fsS -u root: "http://$(address HTTP)/iceberg/v1/namespaces/default/tables/t"
                bin/tarn sql --url "mysql://$(address MySQL)" -e 'DROP TABLE t; CREATE DATABASE d'
                bin/tarn import-metastore --data imported "thrift://$(address Metastore)"
                """.formatted(freePort()));
        assertThat(answers).contains("metadata-location", "Copied 1 database");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Test
    void aFreshCloneRunsTheDemo() throws IOException {
        assertThat(shell("git clone -q \"file://$checkout\" clone; cd clone; ./tarn demo; git status --porcelain"))
                .contains("3,000,000 rows", "./tarn sql -e")
                .endsWith("it opens a shell.\n");
    }

    /** The local repository lends all it has through links, so that nothing is fetched twice, or installed there. */
    @Test
    void anotherProjectRunsTheExampleAgainstTheInstalledLibrary() throws IOException {
        String output = shell("""
                mkdir -p repository/dev
                for group in ~/.m2/repository/* ~/.m2/repository/dev/*; do
                  name=${group#*/.m2/}
                  [[ ! -e $group || -e $name || $name == repository/dev/tarn ]] || ln -s "$group" "$name"
                done
                maven=(mvn -B -q "-Dmaven.repo.local=$PWD/repository")
                (cd "$checkout" && "${maven[@]}" -Plibrary -pl core -am install >&2)
                cp -R "$checkout/examples/embedding" example
                (cd example && "${maven[@]}" compile exec:java)
                find repository -maxdepth 2 -type l -delete
                ls repository/dev/tarn/tarn-core/*""");
        assertThat(output).contains("Lyon 25.00\nOslo 7.00\nUNKNOWN_COLUMN: Did you mean 'amount'?", "-sources.jar");
    }
}

package dev.tarn.query.hot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A limit on the size of a child process's files stands for a disk that fills up. */
class FullDiskTest {
    /** The engine's library must still be unpacked. */
    private static final int MOST_KILOBYTES = 128 * 1024;

    @Test
    void aCopyThatCannotBeWrittenFailsNoQueryAndLeavesNoFile(@TempDir Path directory) throws Exception {
        Process child = new ProcessBuilder(
                        "bash",
                        "-c",
                        "ulimit -f " + MOST_KILOBYTES + " && exec \"$@\"",
                        "limited",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).as(output).isZero();
        assertThat(output).contains("[[160000]] [[160000]] [[0]] []");
    }

    /** Prints a query's answer twice, the bytes of all copies, and the copies' files. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            Path directory = Path.of(arguments[0]);
            try (Warehouse warehouse =
                    Warehouse.open(directory, Settings.defaults().withMemoryLimit(2L << 30))) {
                Session session = warehouse.session();
                session.execute("CREATE TABLE t AS SELECT number AS k, concat(number, repeat('x', 1000)) AS v"
                        + " FROM numbers('number' = '160000')");
                session.execute("SET hot_copy = 'always', enable_sql_cache = false");
                StringJoiner line = new StringJoiner(" ");
                String query = "SELECT count(*) FROM t WHERE v LIKE '%x'";
                for (String sql : List.of(query, query, "SELECT sum(bytes) FROM information_schema.hot_copies")) {
                    line.add(session.execute(sql).toList().toString());
                }
                try (Stream<Path> files = Files.walk(directory)) {
                    line.add(files.filter(file -> file.toString().contains(".duckdb"))
                            .toList()
                            .toString());
                }
                System.out.println(line);
            }
        }
    }
}

package dev.tarn.query.hot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HotCopyTest {
    private static final String COPIES =
            "SELECT table_name, column_names, table_rows FROM information_schema.hot_copies WHERE NOT behind ORDER BY 1";

    @TempDir
    Path directory;

    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(directory);
        warehouse.session().execute("SET GLOBAL enable_sql_cache = false");
        session = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void theBackgroundCopiesWhatIsReadTwiceAndWhatIsPinned() throws Exception {
        create("twice", 1000, "");
        create("once", 1000, "");
        create("glanced", 1000, "");
        create("pinned", 1000, "PROPERTIES ('in_memory' = 'true')");
        rows("SELECT sum(v) FROM once");
        for (int i = 0; i < 2; i++) {
            rows("SELECT * FROM glanced LIMIT 3");
            rows("SELECT sum(v) FROM twice");
        }
        awaitRows(COPIES, List.of(List.of("pinned", "k,v,note", 1000L), List.of("twice", "v", 1000L)));
        assertThat(engineSql("SELECT sum(v) FROM twice")).contains("tarn_hot_").doesNotContain("read_parquet");
        assertThat(engineSql("SELECT max(note) FROM twice")).doesNotContain("tarn_hot_");
        rows("SET hot_copy = 'off'");
        assertThat(engineSql("SELECT sum(v) FROM twice")).doesNotContain("tarn_hot_");

        rows("DELETE FROM pinned WHERE k < 100");
        rows("DROP TABLE twice");
        warehouse.close();
        assertThat(copyFiles()).isEmpty();
        open();
        awaitRows(COPIES, List.of(List.of("pinned", "k,v,note", 900L)));
    }

    @Test
    void aPinnedTableTakesTheRoomOfAnotherAndNothingPassesTheBudget() throws IOException {
        create("plain", 100_000, "");
        create("pinned", 100_000, "PROPERTIES ('in_memory' = 'true')");
        rows("SET hot_copy = 'always'");
        rows("SELECT sum(k), sum(v), max(note) FROM plain");
        long bytes = Files.size(copyFiles().get(0));
        rows("SET GLOBAL hot_copy_bytes = " + bytes * 3 / 2);
        rows("SELECT sum(v) FROM pinned");
        assertThat(rows("SELECT sum(k), sum(v), max(note) FROM plain").get(0)).contains(100_000L);
        assertThat(rows(COPIES)).containsExactly(List.of("pinned", "k,v,note", 100_000L));

        rows("SET GLOBAL hot_copy_bytes = 0");
        assertThat(rows("SELECT sum(v) FROM plain")).containsExactly(List.of(100_000L));
        assertThat(copyFiles()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"repeat('x', 20000)", "array_repeat(1, 5000)"})
    void longValuesCountAgainstTheBudgetEvenIfTheyRepeat(String value) throws IOException {
        rows("CREATE TABLE t AS SELECT number AS k, " + value + " AS v FROM numbers('number' = '1000')");
        rows("SET hot_copy = 'always', GLOBAL hot_copy_bytes = 5000000");
        try (Result open = session.execute("SELECT v FROM t WHERE k > 0")) {
            assertThat(open.next()).isTrue();
            assertThat(copyFiles()).isEmpty();
        }
    }

    @Test
    void anOpenResultAndAnOlderVersionKeepTheirRows() {
        create("t", 300_000, "");
        rows("SET hot_copy = 'always'");
        String loaded = "SELECT sum(v) FROM t FOR VERSION AS OF "
                + rows("SELECT max(snapshot_id) FROM TABLE(table_history('t'))")
                        .get(0)
                        .get(0);
        try (Session slow = warehouse.session()) {
            rows("SELECT sum(k), sum(v) FROM t");
            Result open = slow.execute("SELECT k, v FROM t");
            rows("DELETE FROM t WHERE k % 10 = 0");
            assertThat(rows("SELECT sum(v) FROM t")).containsExactly(List.of(270_000L));
            assertThat(open.toList()).hasSize(300_000);
        }
        assertThat(rows("SELECT sum(v) FROM t")).containsExactly(List.of(270_000L));
        assertThat(rows(loaded)).containsExactly(List.of(300_000L));
    }

    @Test
    void readersNeverSeeHalfOfAWrite() throws Exception {
        create("t", 20_000, "");
        ExecutorService threads = Executors.newCachedThreadPool();
        AtomicBoolean writing = new AtomicBoolean(true);
        List<Future<?>> readers = new ArrayList<>();
        for (String mode : List.of("auto", "always")) {
            readers.add(threads.submit(() -> {
                try (Session reader = warehouse.session()) {
                    reader.execute("SET hot_copy = '" + mode + "'");
                    do {
                        assertThat(reader.execute("SELECT count(*), sum(v) FROM t")
                                        .toList())
                                .containsExactly(List.of(20_000L, 20_000L));
                    } while (writing.get());
                }
            }));
        }
        Random random = new Random(1);
        for (int write = 1; write <= 30; write++) {
            int first = 2 * random.nextInt(9_000);
            rows("UPDATE t SET v = v + if(k %% 2 = 0, 5, -5) WHERE k >= %d AND k < %d"
                    .formatted(first, first + 2 * random.nextInt(1, 400)));
            if (write % 12 == 0) {
                rows("OPTIMIZE TABLE t");
            }
        }
        writing.set(false);
        for (Future<?> reader : readers) {
            reader.get();
        }
        threads.shutdown();
        assertThat(engineSql("SELECT sum(v) FROM t")).contains("tarn_hot_");
    }

    @Test
    void aDamagedCopyIsGivenUp() throws IOException {
        warehouse.close();
        // So little memory that the copy must be read from its file.
        warehouse = Warehouse.open(
                directory, Settings.defaults().withMemoryLimit(100 << 20).withThreads(1));
        session = warehouse.session();
        create("t", 200_000, "");
        rows("SET hot_copy = 'always'");
        List<List<Object>> answer = rows("SELECT sum(k), max(note) FROM t");
        rows("SELECT count(DISTINCT concat(number, repeat('x', 100))) FROM numbers('number' = '1000000')");
        Path damaged = copyFiles().get(0);
        try (RandomAccessFile file = new RandomAccessFile(damaged.toFile(), "rw")) {
            for (long at = 20_000; at < file.length(); at += 10_000) {
                file.seek(at);
                file.writeLong(at);
            }
        }
        assertThat(rows("SELECT sum(k), max(note) FROM t")).isEqualTo(answer);
        assertThat(copyFiles()).doesNotContain(damaged);
    }

    private void create(String table, int rows, String properties) {
        rows("CREATE TABLE " + table
                + " (k INT, v BIGINT, note STRING) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 2 " + properties);
        rows("INSERT INTO " + table + " SELECT number, 1, md5(number) FROM numbers('number' = '" + rows + "')");
    }

    private List<List<Object>> rows(String sql) {
        return session.execute(sql).toList();
    }

    private String engineSql(String query) {
        return rows("EXPLAIN VERBOSE " + query).toString();
    }

    private void awaitRows(String sql, List<List<Object>> expected) throws InterruptedException {
        for (int attempt = 0; attempt < 600 && !rows(sql).equals(expected); attempt++) {
            Thread.sleep(50);
        }
        assertThat(rows(sql)).isEqualTo(expected);
    }

    private List<Path> copyFiles() throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(".duckdb")).toList();
        }
    }
}

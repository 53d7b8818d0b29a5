package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Table;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.session.Session;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever fails or runs at the same time, a table holds exactly the acknowledged rows, and the disk only its files. */
class TableWriterTest {
    private static final int WRITERS = 4;

    private Path directory;
    private TestWarehouse warehouse;

    @BeforeEach
    void open(@TempDir Path data) {
        directory = data.resolve("it's a [data] dir {i}");
        warehouse = new TestWarehouse(directory);
        warehouse.run("""
                CREATE TABLE t (k INT NOT NULL) PARTITION BY RANGE(k) (FROM (0) TO (1000000) INTERVAL 500000)
                DISTRIBUTED BY HASH(k) BUCKETS 4""");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void writersDoNotFailEachOther() throws Exception {
        List<List<String>> acknowledged = inThreads((writer, session) -> {
            List<String> keys = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                int key = writer * 100 + i;
                if (i % 3 == 2) {
                    assertThatThrownBy(() -> session.execute("INSERT INTO t VALUES (" + key + "), (-1)"))
                            .hasMessageContaining("row 2: there is no partition");
                } else {
                    session.execute("INSERT INTO t VALUES (" + key + ")");
                    keys.add(Integer.toString(key));
                }
            }
            return keys;
        });
        assertThat(warehouse.rows("SELECT k FROM t"))
                .hasSize(WRITERS * 8)
                .containsExactlyInAnyOrderElementsOf(
                        acknowledged.stream().flatMap(List::stream).toList());
        warehouse.assertDiskHoldsOnly("t");
    }

    @Test
    void oneOfSeveralCreatorsWins() throws Exception {
        List<Boolean> won = inThreads((writer, session) -> {
            try {
                session.execute("CREATE TABLE made AS SELECT " + writer + " AS n FROM numbers('number' = '50000')");
                return true;
            } catch (TarnException lost) {
                assertThat(lost.code()).isEqualTo(ErrorCode.TABLE_EXISTS);
                return false;
            }
        });
        assertThat(won).containsOnlyOnce(true);
        assertThat(warehouse.rows("SELECT n, count(*) FROM made GROUP BY n"))
                .containsExactly(won.indexOf(true) + "|50000");
        warehouse.assertDiskHoldsOnly("made");
    }

    @Test
    void aWriteIsUnseenUntilItsCommitAndRefusedOnceItsPartitionIsGone(@TempDir Path spill) throws IOException {
        Table table = warehouse.table("t");
        List<Column> columns = table.definition().columns();
        Load load = new Load(
                new RowSource(
                        "SELECT unnest([1, 600000]) AS r0",
                        List.of(columns.get(0).field()),
                        2),
                ColumnMapping.inOrder(table, columns),
                table.partitions(),
                new Fitting(true, ZonedDateTime.now(ZoneOffset.UTC), null));
        try (Engine engine = new Engine(128L << 20, 1, spill);
                EngineConnection connection = engine.connect();
                StagedWrite write = new TableWriter(warehouse.catalog(), connection).stage(table, load)) {
            assertThat(write.rows()).isEqualTo(2);
            assertThat(warehouse.rows("SELECT k FROM t")).isEmpty();
            warehouse.run("TRUNCATE TABLE t PARTITION (p_500000_1000000) FORCE");
            assertThatThrownBy(() -> write.commit()).hasMessageContaining("dropped or truncated");
        }
        new CleanUp(warehouse.catalog()).tidy();
        assertThat(warehouse.rows("SELECT k FROM t")).isEmpty();
        warehouse.assertDiskHoldsOnly("t");
    }

    @Test
    void manyRowsOfValuesKeepTheirCellsAndNumbers() {
        String rows = IntStream.range(0, 5000)
                .mapToObj(k -> k % 7 == 0 ? "(" + k + " + 0)" : "(" + k + ")")
                .collect(Collectors.joining(", "));
        assertThatThrownBy(() -> warehouse.run("INSERT INTO t VALUES " + rows + ", (-1), (-2)"))
                .hasMessageContaining("row 5001:");
        assertThat(warehouse.run("INSERT INTO t VALUES " + rows)).isEqualTo(5000);
        assertThat(warehouse.rows("SELECT count(DISTINCT k), max(k) FROM t")).containsExactly("5000|4999");
    }

    @Test
    void aLenientWriteCountsOnlyTheRowsItKept() {
        warehouse.run("SET enable_insert_strict = false");
        assertThat(warehouse.run("INSERT INTO t VALUES (1), (NULL), (-1), (2)")).isEqualTo(2);
    }

    /** Half of the writers open the warehouse for themselves, as other processes would. */
    private <T> List<T> inThreads(BiFunction<Integer, Session, T> work) throws Exception {
        List<Callable<T>> tasks = new ArrayList<>();
        for (int i = 0; i < WRITERS; i++) {
            int writer = i;
            tasks.add(() -> {
                try (TestWarehouse own = new TestWarehouse(directory);
                        Session session = (writer % 2 == 0 ? own : warehouse).newSession()) {
                    return work.apply(writer, session);
                }
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(WRITERS);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> result : pool.invokeAll(tasks)) {
                results.add(result.get());
            }
            return results;
        } finally {
            pool.shutdown();
        }
    }
}

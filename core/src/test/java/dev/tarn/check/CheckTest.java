package dev.tarn.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits that no statement would make. The check finds each, and its advice mends it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CheckTest {
    private static final String REWRITE = "INSERT OVERWRITE TABLE t SELECT * FROM t";
    private static final int IN_CATALOG = 20;
    private static final int IN_FILES = 300;

    private Path data;
    private Warehouse warehouse;
    private Session session;
    private Catalog catalog;

    @BeforeAll
    void open(@TempDir Path folder) {
        data = folder;
        warehouse = Warehouse.open(data);
        session = warehouse.session();
        session.execute("SET enable_shortcuts = false");
        catalog = Catalog.open(data);
    }

    @BeforeEach
    void dropTables() {
        session.execute("DROP TABLE IF EXISTS t FORCE");
        session.execute("DROP TABLE IF EXISTS twin FORCE");
    }

    @AfterAll
    void close() {
        catalog.close();
        warehouse.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {IN_CATALOG, IN_FILES})
    void aWrongRowCount(int rows) {
        create("t", "DUPLICATE KEY (k) DISTRIBUTED BY RANDOM BUCKETS 1", rows);
        restate(old -> new FileStatistics(Map.of(0, rows + 1L), old.leastKey(), old.greatestKey(), old.columns()));
        assertFound(Problem.ROW_COUNT, "it has " + rows + " rows instead of " + (rows + 1), REWRITE);
    }

    @Test
    void aDeletedRowThatTheFileLacks() {
        create("t", "DUPLICATE KEY (k)", IN_FILES);
        edit("t", edit -> edit.delete(onlyFile(edit.base()), position(IN_FILES)));
        assertFound(Problem.ROW_COUNT, "rows beyond its last", REWRITE);
    }

    @ParameterizedTest
    @ValueSource(ints = {IN_CATALOG, IN_FILES})
    void wrongBounds(int rows) {
        create("t", "DUPLICATE KEY (k)", rows);
        long last = rows - 1L;
        rebound("v", new ColumnBounds(1L, last, 0));
        assertFound(Problem.BOUNDS, "v runs from 0 to " + last + " instead of from 1", REWRITE);
        // This loses no row, but max(v) is answered from it.
        rebound("v", new ColumnBounds(0L, last + 1, 0));
        assertFound(Problem.BOUNDS, "v runs from 0", REWRITE);
        rebound("v", new ColumnBounds(0L, last, 1));
        assertFound(Problem.BOUNDS, "v has 0 NULLs instead of 1", REWRITE);
        rebound("s", new ColumnBounds("a", "s5", 0));
        assertFound(Problem.BOUNDS, "s runs from s0", REWRITE);
        restate(old -> new FileStatistics(old.rowsByBucket(), List.of(1L), old.greatestKey(), old.columns()));
        assertFound(Problem.BOUNDS, "the key (0) is outside", REWRITE);
        restate(old -> new FileStatistics(old.rowsByBucket(), old.leastKey(), List.of(5L), old.columns()));
        assertFound(Problem.BOUNDS, "the key (6) is outside", REWRITE);
    }

    @Test
    void aFilterThatLacksAValue() {
        create("t", "DUPLICATE KEY (k) PROPERTIES ('bloom_filter_columns' = 's')", IN_FILES);
        CatalogKind.SQLITE.query(data, "UPDATE `TARN_FILE_FILTERS` SET `BITS` = X'0300000000' RETURNING 1");
        // An open warehouse keeps the filters that it has read.
        assertThat(Check.run(data).findings())
                .singleElement()
                .satisfies(found -> assertThat(found.problem()).isEqualTo(Problem.FILTER))
                .satisfies(found -> assertThat(found.text()).contains("the filter of s lacks (s"));
        session.execute(REWRITE);
        assertThat(Check.run(data).findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {IN_CATALOG, IN_FILES})
    void rowsOutOfOrder(int rows) {
        create("t", "DUPLICATE KEY (k, v) DISTRIBUTED BY RANDOM BUCKETS 1", 0);
        create("twin", "DUPLICATE KEY (k) DISTRIBUTED BY RANDOM BUCKETS 1", 0);
        session.execute("INSERT INTO twin VALUES " + values(rows, i -> "(1, " + (i % 2) + ", 's')"));
        takeTwinsFile(0);
        assertFound(Problem.ORDER, "the key (1, 0) follows a greater one", REWRITE);
    }

    @ParameterizedTest
    @ValueSource(ints = {IN_CATALOG, IN_FILES})
    void rowsInTheWrongBucket(int rows) {
        create("t", "DUPLICATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 4", rows);
        restate(old -> new FileStatistics(Map.of(0, (long) rows), old.leastKey(), old.greatestKey(), old.columns()));
        assertFound(Problem.ROUTING, "bucket 0 has", REWRITE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RANGE (k) (PARTITION low VALUES LESS THAN (1000), PARTITION high VALUES LESS THAN (2000))",
                "LIST (k) (PARTITION low VALUES IN (7), PARTITION other)"
            })
    void rowsInTheWrongPartition(String partitions) {
        create("t", "UNIQUE KEY (k) PARTITION BY " + partitions + " DISTRIBUTED BY HASH (k) BUCKETS 1", 0);
        create("twin", "UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1", IN_FILES);
        takeTwinsFile(1);
        assertFound(Problem.ROUTING, partitions.startsWith("LIST") ? "(7) belongs in low" : "is outside", REWRITE);
    }

    @ParameterizedTest
    @ValueSource(ints = {IN_CATALOG, IN_FILES})
    void aKeyThatAWriteDidNotReplace(int rows) {
        create("t", "UNIQUE KEY (k)", rows);
        create("twin", "UNIQUE KEY (k)", 1);
        takeTwinsFile(0);
        assertFound(Problem.DUPLICATE_KEY, "the key (0)", REWRITE);
    }

    @Test
    void aKeyTwiceInOneRun() {
        String model = "KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1";
        create("t", "UNIQUE " + model + " PROPERTIES ('enable_unique_key_merge_on_write' = 'false')", IN_FILES);
        create("twin", "DUPLICATE " + model, 0);
        session.execute("INSERT INTO twin VALUES (3, 1, 'a'), (3, 2, 'b')");
        takeTwinsFile(0);
        assertThat(warehouse.check().problems()).containsExactly(Problem.DUPLICATE_KEY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k, sum(v) AS x FROM t GROUP BY k",
                "k, bitmap_union(to_bitmap(v)) AS x FROM t GROUP BY k",
                "k, v + 1 AS x FROM t"
            })
    void aRollupWithOtherValues(String query) {
        String view = "CREATE MATERIALIZED VIEW m AS SELECT " + query;
        create("t", "DUPLICATE KEY (k)", IN_FILES);
        session.execute(view);
        create("twin", "DUPLICATE KEY (k)", IN_FILES);
        session.execute("INSERT OVERWRITE TABLE twin SELECT k, if(k = 9, 0, v), s FROM t");
        edit("t", edit -> edit.retire(onlyFile(edit.base())));
        takeTwinsFile(0);
        assertFound(Problem.ROLLUP, "rollup m: its values are not", "DROP MATERIALIZED VIEW m ON t", view);
    }

    @Test
    void aRollupThatMissedADelete() {
        create("t", "UNIQUE KEY (k, v)", IN_FILES);
        session.execute("ALTER TABLE t ADD ROLLUP r (v, k)");
        edit("t", edit -> edit.delete(onlyFile(edit.base()), position(0)));
        assertFound(Problem.ROLLUP, "it has 300 rows, and the table gives 299", "ALTER TABLE t DROP ROLLUP r");
    }

    private void create(String name, String clauses, int rows) {
        session.execute("CREATE TABLE " + name + " (k INT NOT NULL, v INT, s VARCHAR(9)) " + clauses);
        session.execute("ALTER TABLE " + name + " SET ('disable_auto_compaction' = 'true')");
        if (rows > 0) {
            session.execute("INSERT INTO " + name + " VALUES " + values(rows, "(%1$d, %1$d, 's%1$d')"::formatted));
        }
        assertThat(warehouse.check().findings()).isEmpty();
    }

    private static String values(int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining(", "));
    }

    private void assertFound(Problem problem, String text, String... remedy) {
        CheckReport report = warehouse.check();
        assertThat(report.problems()).as(report::toString).containsExactly(problem);
        assertThat(report.isSound()).isFalse();
        assertThat(report.toString()).contains("default.t", text, problem.advice());
        List.of(remedy).forEach(session::execute);
        assertThat(warehouse.check().findings()).isEmpty();
    }

    private void rebound(String column, ColumnBounds bounds) {
        int id = table("t").definition().column(column).orElseThrow().id();
        restate(old -> {
            Map<Integer, ColumnBounds> columns = new HashMap<>(old.columns());
            columns.put(id, bounds);
            return new FileStatistics(old.rowsByBucket(), old.leastKey(), old.greatestKey(), columns);
        });
    }

    private void restate(UnaryOperator<FileStatistics> change) {
        edit("t", edit -> {
            DataFile old = onlyFile(edit.base());
            edit.retire(old);
            add(edit, edit.base().partitions().get(0), old, change.apply(old.statistics()));
        });
    }

    /** Moves the only file of the table twin into this partition of t, as it is. */
    private void takeTwinsFile(int partition) {
        DataFile file = onlyFile(table("twin"));
        edit("twin", edit -> edit.retire(file));
        edit("t", edit -> add(edit, edit.base().partitions().get(partition), file, file.statistics()));
    }

    private static void add(TableEdit edit, Partition partition, DataFile file, FileStatistics statistics) {
        edit.add(new NewRun(
                List.of(partition),
                List.of(new DataFile(
                        0, partition.id(), 0, 0, 0, file.content(), file.columns(), statistics, DeletedRows.NONE))));
    }

    private void edit(String name, Consumer<TableEdit> work) {
        catalog.writes().commit(table(name), work, change -> {}, () -> {});
    }

    private Table table(String name) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.database("default").orElseThrow().table(name).orElseThrow();
        }
    }

    private static DataFile onlyFile(Table table) {
        return Iterables.getOnlyElement(table.partitions().get(0).files());
    }

    private static DeletedRows position(long row) {
        DeletedRows.Builder rows = new DeletedRows.Builder();
        rows.add(row);
        return rows.build();
    }
}

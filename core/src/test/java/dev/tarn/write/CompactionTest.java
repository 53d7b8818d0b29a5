package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.Store;
import dev.tarn.upkeep.CleanUp;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactionTest {
    @TempDir
    Path directory;

    @TempDir
    Path spill;

    private TestWarehouse warehouse;

    @BeforeEach
    void open() {
        warehouse = new TestWarehouse(directory);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStepLosesNothingThatCommitsWhileItWorks(boolean mergeOnWrite) {
        warehouse.run("CREATE TABLE t (k INT, v INT) UNIQUE KEY(k) PROPERTIES ('enable_unique_key_merge_on_write' = '"
                + mergeOnWrite + "')");
        warehouse.run("INSERT INTO t VALUES (1, 0), (2, 0)");
        warehouse.run("INSERT INTO t VALUES (3, 0), (4, 0)");
        compact(CompactionPolicy.THOROUGH, "INSERT INTO t VALUES (1, 1)");
        assertThat(warehouse.rows("SELECT sum(v), count(*) FROM t")).containsExactly("1|4");
        warehouse.run("INSERT INTO t VALUES (5, 0)");
        compact(CompactionPolicy.THOROUGH, "DELETE FROM t WHERE k = 3");
        assertThat(warehouse.rows("SELECT * FROM t ORDER BY k")).containsExactly("1|1", "2|0", "4|0", "5|0");
        assertThat(warehouse.files("t")).hasSize(1);
    }

    @Test
    void theNewestRunsMayOverflowWhereTheWholeSumFits() {
        warehouse.run(
                "CREATE TABLE t (k INT, n TINYINT SUM) AGGREGATE KEY(k) PROPERTIES ('disable_auto_compaction' = 'true')");
        warehouse.run("INSERT INTO t SELECT number, -120 FROM numbers('number' = '5000')");
        IntStream.range(0, 8).forEach(turn -> warehouse.run("INSERT INTO t SELECT 1, 30"));
        compact(CompactionPolicy.BUSY, "SELECT 1");
        assertThat(warehouse.files("t")).hasSize(1);
        assertThat(warehouse.rows("SELECT n FROM t WHERE k = 1")).containsExactly("120");
    }

    @Test
    void smallWritesAreJoinedInTheBackgroundUnlessThatIsDisabled() throws InterruptedException {
        warehouse.run("CREATE TABLE kept (k INT) PROPERTIES ('disable_auto_compaction' = 'true')");
        warehouse.run("CREATE TABLE t (k INT)");
        for (int row = 0; row < 150; row++) {
            warehouse.run("INSERT INTO kept VALUES (" + row + ")");
            warehouse.run("INSERT INTO t VALUES (" + row + ")");
        }
        for (int waits = 0; warehouse.files("t").size() > 1 && waits < 3_000; waits++) {
            Thread.sleep(10);
        }
        assertThat(warehouse.files("t"))
                .singleElement()
                .extracting(DataFile::rows)
                .isEqualTo(150L);
        reopen();
        assertThat(warehouse.files("kept")).hasSize(150).allMatch(DataFile::isInline);
    }

    @Test
    void shortCommandsKeepFilesAndCatalogRowsLevel() throws Exception {
        warehouse.run("CREATE TABLE t (k INT, v INT) UNIQUE KEY(k) PROPERTIES ('history_retention_seconds' = '0')");
        for (int command = 0; command < 20; command++) {
            warehouse.run("INSERT INTO t SELECT number + " + command * 100 + ", 0 FROM numbers('number' = '110')");
            if (command % 4 == 3) {
                reopen();
            }
        }
        assertThat(warehouse.rows("SELECT count(*) FROM t")).containsExactly("2010");
        warehouse.assertDiskHoldsOnly("t");
        for (String listing : List.of("TARN_FILES", "TARN_FOLDERS", "TARN_DELETED_ROWS", "TARN_PARTITION_VERSIONS")) {
            assertThat(catalogRows(listing)).as(listing).isLessThan(10);
        }
    }

    @Test
    void anOlderVersionIsReadableUntilItsRetentionEnds() {
        warehouse.run("CREATE TABLE t (k INT)");
        warehouse.run("INSERT INTO t SELECT number FROM numbers('number' = '10')");
        warehouse.run("DELETE FROM t WHERE k = 0");
        long older = version();
        warehouse.run("DELETE FROM t WHERE k < 5");
        warehouse.run("OPTIMIZE TABLE t");
        assertThat(rowsAt(older)).contains(9L);
        assertThat(rowsAt(version())).contains(5L);
        try (Catalog later =
                Catalog.open(directory, Clock.offset(Clock.systemUTC(), Duration.ofHours(2)), LocalStore::new)) {
            new CleanUp(later).tidy();
        }
        assertThat(rowsAt(older)).isEmpty();
        assertThat(warehouse.rows("SELECT count(*) FROM t")).containsExactly("5");
    }

    /** The statement commits after the first step has written its output, and before that step commits. */
    private void compact(CompactionPolicy policy, String meanwhile) {
        AtomicBoolean interfered = new AtomicBoolean();
        Function<Path, Store> interfering = root -> Reflection.newProxy(Store.class, (proxy, method, arguments) -> {
            if (method.getName().equals("persist") && !interfered.getAndSet(true)) {
                warehouse.run(meanwhile);
            }
            return method.invoke(new LocalStore(root), arguments);
        });
        Table table = warehouse.table("t");
        try (Catalog catalog = Catalog.open(directory, Clock.systemUTC(), interfering);
                Engine engine = new Engine(0, 1, spill);
                EngineConnection connection = engine.connect()) {
            AtomicBoolean stepped = new AtomicBoolean();
            new Compaction(catalog, connection, policy).run(table, table.partitions(), () -> !stepped.getAndSet(true));
        }
        assertThat(interfered).isTrue();
    }

    private void reopen() {
        warehouse.close();
        open();
    }

    private long version() {
        try (Snapshot snapshot = warehouse.catalog().snapshot()) {
            return snapshot.version();
        }
    }

    private Optional<Long> rowsAt(long version) {
        try (Snapshot snapshot = warehouse.catalog().snapshot()) {
            return snapshot.tableAt(
                            snapshot.database("default")
                                    .orElseThrow()
                                    .table("t")
                                    .orElseThrow(),
                            version)
                    .map(Table::rows);
        }
    }

    private long catalogRows(String table) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("catalog.db"));
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM " + table)) {
            count.next();
            return count.getLong(1);
        }
    }
}

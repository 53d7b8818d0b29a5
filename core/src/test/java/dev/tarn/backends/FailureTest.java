package dev.tarn.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.FileReader;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.IcebergViews;
import dev.tarn.session.Result;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FailureTest {
    @TempDir
    Path folder;

    enum Fault {
        DELETED,
        CORRUPTED,
        UNWRITABLE;

        void strike(Cluster cluster, int backend) throws IOException {
            switch (this) {
                case DELETED -> cluster.delete(backend);
                case CORRUPTED -> cluster.corrupt(backend);
                case UNWRITABLE -> cluster.blockWrites(backend);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"DELETED, 1, SQLITE", "CORRUPTED, 2, SQLITE", "UNWRITABLE, 3, SQLITE"})
    void threeReplicasSurviveOneBackendAndReturnOnAFreshOne(Fault fault, int backend, CatalogKind kind)
            throws Exception {
        survive(fault, backend, kind, 2);
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({
        "DELETED, 2, SQLITE",
        "DELETED, 3, POSTGRES",
        "CORRUPTED, 1, SQLITE",
        "CORRUPTED, 3, POSTGRES",
        "UNWRITABLE, 1, POSTGRES",
        "UNWRITABLE, 2, SQLITE"
    })
    void theSameForLongerOnEachBackend(Fault fault, int backend, CatalogKind kind) throws Exception {
        survive(fault, backend, kind, 8);
    }

    private void survive(Fault fault, int backend, CatalogKind kind, int strikes) throws Exception {
        try (Cluster cluster = new Cluster(folder, 3, kind)) {
            Traffic traffic = new Traffic(cluster, 3);
            try (traffic) {
                traffic.awaitProgress();
                for (int i = 0; i < strikes; i++) {
                    fault.strike(cluster, backend);
                    traffic.awaitProgress();
                }
                cluster.addBackend();
                traffic.awaitProgress();
            }
            for (String table : List.of("events", "latest")) {
                Cluster.await(
                        "all copies of " + table,
                        () -> cluster.rows("SHOW REPLICA STATUS FROM " + table + " WHERE Status != 'OK'")
                                        .isEmpty()
                                && cluster.copiesOnDisk(table).values().stream()
                                        .allMatch(holders -> holders.size() >= 3));
            }
            cluster.reopen();
            traffic.check(cluster.newSession());
        }
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aResultGoesOnFromAnotherCopyWhenItsFileFailsHalfway(Fault fault) throws Exception {
        int rows = 1_000_000;
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run("CREATE TABLE t (k BIGINT, v BIGINT) PARTITION BY RANGE(k) (FROM (0) TO (" + rows
                    + ") INTERVAL 50000) DISTRIBUTED BY HASH(k) BUCKETS 1");
            cluster.run("INSERT INTO t SELECT number, number * 7919 FROM numbers('number' = '" + rows + "')");
            BitSet seen = new BitSet();
            int count = 0;
            try (Result result = cluster.newSession().execute("SELECT k, v FROM t")) {
                for (; result.next(); count++) {
                    if (count == rows / 10) {
                        fault.strike(cluster, 2);
                    }
                    long key = (Long) Objects.requireNonNull(result.get(0));
                    if (Objects.equals(result.get(1), key * 7919)) {
                        seen.set((int) key);
                    }
                }
            }
            assertThat(List.of(count, seen.cardinality())).containsOnly(rows);
        }
    }

    @Test
    void rowsWithBinaryValuesAreNotSentTwiceWhenAResultGoesOn() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run("CREATE TABLE t AS SELECT number AS k FROM numbers('number' = '200000')");
            for (int backend : List.of(1, 2)) {
                try (Result result = cluster.newSession().execute("SELECT to_binary(hex(CAST(k AS STRING))) FROM t")) {
                    assertThat(result.next()).isTrue();
                    cluster.corrupt(backend);
                    assertThat(result.toList().size()).isEqualTo(199_999);
                }
                cluster.run("ADMIN REPAIR TABLE t");
            }
        }
    }

    @Test
    void aLongResultOfATableWithOneCopyIsWholeOrAnError() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run(
                    "CREATE TABLE t PROPERTIES ('replication_num' = '1') AS SELECT number * 7919 AS k FROM numbers('number' = '300000')");
            assertThat(cluster.newSession().execute("SELECT k FROM t").toList().stream()
                            .distinct()
                            .count())
                    .isEqualTo(300_000);
            Result open = cluster.newSession().execute("SELECT k FROM t");
            assertThat(open.next()).isTrue();

            cluster.corrupt(1);
            cluster.corrupt(2);

            assertThatThrownBy(open::toList).hasMessageContaining("changed while the statement was reading it");
        }
    }

    /** Opening a named pipe waits for its other end, as a disk that hangs would. */
    @Test
    @Tag("full")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aDiskThatHangsIsFoundOutAndPassedOver() throws Exception {
        try (Cluster cluster = new Cluster(folder, 3)) {
            cluster.run(
                    "CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ('disable_auto_compaction' = 'true')");
            for (int i = 0; i < 20; i++) {
                cluster.run("INSERT INTO t VALUES (1)");
            }
            assertThat(cluster.value("SELECT sum(k) FROM t")).isEqualTo("20");

            hang(cluster.disk(2).resolve("WAREHOUSE_ID"));
            assertThat(cluster.column("ErrMsg", "SHOW BACKENDS")).containsExactly("", "it did not answer in time", "");
            for (String file : cluster.dataFiles(2)) {
                hang(cluster.disk(2).resolve(file));
            }

            cluster.run("INSERT INTO t VALUES (1)");
            assertThat(cluster.value("SELECT sum(k) FROM t")).isEqualTo("21");
        }
    }

    private void hang(Path file) throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Files.move(pipe, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @Test
    void noCopyIsGivenUpOnTheWordOfOneThatLostBitsWithoutATrace() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run("ALTER SYSTEM MODIFY BACKEND '2' SET ('tag.location' = 'east')");
            cluster.run("CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS 1"
                    + " PROPERTIES ('replication_allocation' = 'tag.location.default: 1, tag.location.east: 1')");
            cluster.run("INSERT INTO t VALUES (7)");
            Path file = cluster.disk(1).resolve(cluster.dataFiles(1).get(0));
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                // Only the first write to a mapped page moves the file's times.
                ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_WRITE, 0, 8);
                bytes.put(5, bytes.get(5));
                Thread.sleep(50);
                cluster.run("ADMIN REPAIR TABLE t");
                bytes.put(5, (byte) ~bytes.get(5));
            }

            cluster.run("ALTER TABLE t SET ('replication_num' = '1')");
            cluster.run("ADMIN REBALANCE DISK");
            cluster.run("ADMIN REBALANCE DISK");

            assertThat(cluster.copiesOnDisk("t").values()).allMatch(holders -> holders.contains(1));
            assertThat(cluster.value("SELECT sum(k) FROM t")).isEqualTo("7");
        }
    }

    /** Loads, compaction and exports all read like this, and run again when told so. */
    @ParameterizedTest
    @EnumSource(Fault.class)
    void whatTheEngineMadeOfAFileThatFailedAfterItsCheckDoesNotCount(Fault fault) throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run(
                    "CREATE TABLE t DISTRIBUTED BY HASH(k) BUCKETS 1 AS SELECT number AS k FROM numbers('number' = '5000')");
            try (Catalog catalog = cluster.openCatalog();
                    Snapshot snapshot = catalog.snapshot();
                    Engine engine = new Engine(0, 1, folder.resolve("spill"));
                    EngineConnection connection = engine.connect()) {
                Table table =
                        snapshot.database("default").orElseThrow().table("t").orElseThrow();
                Supplier<String> sum = () -> "SELECT CAST(sum(k) AS BIGINT) FROM (%s) AS t(k)"
                        .formatted(new FileReader(catalog.storage(), connection)
                                .stored(
                                        table.partitions().get(0).files(),
                                        table.definition().columns()));
                String planned = sum.get();

                fault.strike(cluster, planned.contains(cluster.disk(1).toString()) ? 1 : 2);

                assertThatThrownBy(() -> connection.execute(planned)).isInstanceOf(StaleSnapshotException.class);
                assertThat(connection.execute(sum.get())).containsExactly(List.of(12_497_500L));
            }
        }
    }

    @Test
    void anIcebergViewIsMadeAgainFromTheCopiesThatAreLeft() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run("CREATE TABLE t AS SELECT number AS k FROM numbers('number' = '1000')");
            IcebergViews views = new IcebergViews(cluster.newSession());
            assertThat(views.of("default", "t").metadataLocation())
                    .startsWith(cluster.disk(1).toString());

            cluster.delete(1);

            assertThat(Path.of(views.of("default", "t").metadataLocation()))
                    .startsWith(cluster.disk(2))
                    .content()
                    .doesNotContain(cluster.disk(1).toString());
        }
    }

    @Test
    void withoutAnotherCopyDamageIsAnErrorAndNeverAWrongAnswer() throws Exception {
        try (Cluster cluster = new Cluster(folder, 1)) {
            cluster.run(
                    "CREATE TABLE t DISTRIBUTED BY HASH(k) BUCKETS 1 AS SELECT number * 7919 AS k FROM numbers('number' = '300000')");
            Result open = cluster.newSession().execute("SELECT k FROM t");
            assertThat(open.next()).isTrue();

            cluster.corrupt(1);

            assertThatThrownBy(open::toList)
                    .isInstanceOf(TarnException.class)
                    .hasMessageContaining("changed while the statement was reading it");
            assertThatThrownBy(() -> cluster.rows("SELECT sum(k) FROM t"))
                    .hasMessageContaining("does not match its checksum");
            assertThatThrownBy(() -> cluster.run("ADMIN REPAIR TABLE t"))
                    .hasMessageContaining("No live backend has a good copy of 1 ");
        }
    }

    @Test
    void theScrubMendsCopiesThatNobodyReads() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run("CREATE TABLE t AS SELECT number AS k FROM numbers('number' = '1000')");
            Files.delete(cluster.disk(1).resolve(cluster.dataFiles(1).get(0)));
            cluster.run("ADMIN REBALANCE DISK");
            assertThat(cluster.copiesOnDisk("t").values()).containsOnly(Set.of(1, 2));

            cluster.corrupt(2);
            cluster.run("ADMIN REBALANCE DISK");
            assertThat(cluster.copiesOnDisk("t").values()).containsOnly(Set.of(1, 2));
        }
    }

    @Test
    void aWriteNeedsAMajorityUnlessTheTableAsksForLess() throws Exception {
        try (Cluster cluster = new Cluster(folder, 3)) {
            cluster.run("CREATE TABLE t (k INT)");
            cluster.blockWrites(2);
            cluster.run("INSERT INTO t VALUES (1)");
            assertThat(cluster.column("BackendId", "SHOW REPLICA STATUS FROM t WHERE Status = 'DEAD'"))
                    .containsOnly("2");
            cluster.blockWrites(3);

            assertThatThrownBy(() -> cluster.run("INSERT INTO t VALUES (2)"))
                    .hasMessageContainingAll("did not reach enough replicas", "backend 2", "backend 3");
            assertThat(cluster.dataFiles(1)).hasSize(1);
            cluster.run("ALTER TABLE t SET ('min_load_replica_num' = '1')");
            cluster.run("INSERT INTO t VALUES (4)");

            cluster.unblockWrites(2);
            cluster.unblockWrites(3);
            cluster.run("ADMIN REPAIR TABLE t");
            assertThat(cluster.copiesOnDisk("t").values()).containsOnly(Set.of(1, 2, 3));
            assertThat(cluster.value("SELECT sum(k) FROM t")).isEqualTo("5");
        }
    }

    @Test
    void anUnmountedDiskIsDownAndCatchesUpWhenItReturns() throws Exception {
        try (Cluster cluster = new Cluster(folder, 3)) {
            cluster.run("CREATE TABLE dropped AS SELECT 1 AS k");
            cluster.run("CREATE TABLE t AS SELECT 1 AS k");
            Path unmounted = Files.move(cluster.disk(1), folder.resolve("unmounted"));
            Files.createDirectory(cluster.disk(1));
            cluster.reopen();

            cluster.run("DROP TABLE dropped FORCE");
            cluster.run("INSERT INTO t VALUES (2)");
            cluster.run("ADMIN REBALANCE DISK");
            assertThat(cluster.rows("SHOW BACKENDS").get(0))
                    .containsEntry("Alive", "false")
                    .hasEntrySatisfying("ErrMsg", message -> assertThat(message).contains("WAREHOUSE_ID is missing"));
            assertThat(cluster.disk(1)).isEmptyDirectory();
            assertThat(cluster.dataFiles(2)).hasSize(2);

            Files.move(unmounted, cluster.disk(1), StandardCopyOption.REPLACE_EXISTING);
            cluster.run("ADMIN REBALANCE DISK");
            assertThat(cluster.column("Alive", "SHOW BACKENDS")).containsOnly("true");
            Cluster.await(
                    "the missed deletions",
                    () -> cluster.files(1).stream()
                            .filter(path -> path.startsWith("tables/"))
                            .toList()
                            .equals(cluster.files(2).stream()
                                    .filter(path -> path.startsWith("tables/"))
                                    .toList()));
        }
    }

    @Test
    void aBackendThatFailsDuringCreateTableLeavesNothing() throws Exception {
        try (Cluster cluster = new Cluster(folder, 3)) {
            cluster.run("CREATE TABLE kept (k INT) PARTITION BY RANGE(k) ()");
            cluster.blockWrites(3);

            for (String statement : List.of(
                    "CREATE TABLE t (k INT)",
                    "CREATE TABLE t AS SELECT 1 AS k",
                    "ALTER TABLE kept ADD PARTITION p VALUES LESS THAN (1)")) {
                assertThatThrownBy(() -> cluster.run(statement))
                        .hasMessageContaining("The backend 3 (" + cluster.disk(3) + ") cannot create its replicas");
            }

            assertThat(cluster.value("SHOW TABLES")).isEqualTo("kept");
            assertThat(cluster.rows("SHOW PARTITIONS FROM kept")).isEmpty();
            assertThat(cluster.disk(1).resolve("tables")).isEmptyDirectory();
            assertThat(cluster.disk(2).resolve("tables")).isEmptyDirectory();
            cluster.run("CREATE TABLE t (k INT) PROPERTIES ('replication_num' = '2')");
            assertThat(cluster.column("BackendId", "SHOW TABLETS FROM t")).containsOnly("1", "2");
        }
    }
}

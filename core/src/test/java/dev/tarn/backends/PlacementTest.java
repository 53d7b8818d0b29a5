package dev.tarn.backends;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tarn.catalog.Catalog;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Session;
import dev.tarn.storage.LocalStore;
import dev.tarn.upkeep.CleanUp;
import dev.tarn.upkeep.Mover;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlacementTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void everyReplicaIsListedAndItsFilesAreOnItsBackend(CatalogKind kind) throws Exception {
        try (Cluster cluster = new Cluster(folder, 4, kind)) {
            cluster.run(
                    "CREATE TABLE t (k INT, v INT) PARTITION BY RANGE(k) (FROM (0) TO (3000) INTERVAL 1000) DISTRIBUTED BY HASH(k) BUCKETS 8 ROLLUP (r (v))");
            cluster.run("INSERT INTO t SELECT number, -number FROM numbers('number' = '3000')");

            assertThat(cluster.rows("SHOW TABLETS FROM t")).hasSize(3 * 2 * 8 * 3);
            assertThat(cluster.column("TabletNum", "SHOW BACKENDS")).containsExactly("36", "36", "36", "36");
            assertCopiesMatchTablets(cluster);

            cluster.addBackend();
            cluster.run("ADMIN REBALANCE DISK");
            assertThat(cluster.column("ReplicaNum", "SHOW REPLICA DISTRIBUTION FROM t"))
                    .containsOnly("28", "30");
            assertCopiesMatchTablets(cluster);

            cluster.run("ALTER TABLE t SET ('replication_num' = '2')");
            cluster.run("ADMIN REPAIR TABLE t");
            assertCopiesMatchTablets(cluster);
            assertThat(cluster.value("SELECT count(*), sum(k), sum(v) FROM t")).isEqualTo("3000|4498500|-4498500");

            cluster.run("DROP TABLE t FORCE");
            Cluster.await(
                    "empty disks",
                    () -> IntStream.rangeClosed(1, 5)
                            .allMatch(id -> Objects.requireNonNull(cluster.disk(id)
                                                    .resolve("tables")
                                                    .toFile()
                                                    .list())
                                            .length
                                    == 0));
        }
    }

    /** Each file is on exactly the disks that SHOW TABLETS names for each of its buckets, once surplus copies have gone. */
    private static void assertCopiesMatchTablets(Cluster cluster) throws Exception {
        Map<Long, List<Set<Integer>>> layouts = new HashMap<>();
        cluster.rows("SHOW PARTITIONS FROM t")
                .forEach(partition -> layouts.put(
                        Long.valueOf(partition.get("PartitionId")),
                        layout(cluster, "t PARTITION (" + partition.get("PartitionName") + ")")));
        Cluster.await(
                "copies on their backends",
                () -> cluster.copiesOnDisk("t").entrySet().stream()
                        .allMatch(file -> file.getKey().statistics().rowsByBucket().keySet().stream()
                                .allMatch(bucket -> Objects.requireNonNull(
                                                layouts.get(file.getKey().partitionId()))
                                        .get(bucket)
                                        .equals(file.getValue()))));
    }

    private static List<Set<Integer>> layout(Cluster cluster, String tablets) {
        Map<Long, Set<Integer>> backends = new TreeMap<>();
        cluster.rows("SHOW TABLETS FROM " + tablets)
                .forEach(row -> backends.computeIfAbsent(Long.valueOf(row.get("TabletId")), id -> new TreeSet<>())
                        .add(Integer.valueOf(row.get("BackendId"))));
        return List.copyOf(backends.values());
    }

    @Test
    void aGroupKeepsEqualBucketsTogetherThroughEveryMove() throws Exception {
        try (Cluster cluster = new Cluster(folder, 3)) {
            String placed = " DISTRIBUTED BY HASH(k) BUCKETS 4 PROPERTIES ('replication_num' = '2'";
            cluster.run("CREATE TABLE a (k INT)" + placed + ", 'colocate_with' = 'g')");
            cluster.run("CREATE TABLE b (k INT) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (9))" + placed
                    + ", 'colocate_with' = 'g')");
            cluster.run("ALTER TABLE b ADD PARTITION q VALUES LESS THAN (99)");
            List<Set<Integer>> first = layout(cluster, "a");
            assertThat(List.of(layout(cluster, "b PARTITION (p)"), layout(cluster, "b PARTITION (q)")))
                    .containsOnly(first);

            cluster.run("CREATE TABLE c (k INT)" + placed + ")");
            cluster.run("ALTER TABLE c SET ('colocate_with' = 'g')");
            cluster.addBackend();
            cluster.run("ALTER SYSTEM DECOMMISSION BACKEND 2");
            cluster.run("ADMIN REBALANCE DISK");

            List<Set<Integer>> moved = layout(cluster, "a");
            assertThat(Iterables.concat(moved)).containsOnly(1, 3, 4);
            assertThat(List.of(
                            layout(cluster, "b PARTITION (p)"),
                            layout(cluster, "b PARTITION (q)"),
                            layout(cluster, "c")))
                    .containsOnly(moved);
        }
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void aDecommissionedBackendEndsEmptyUnderTraffic(CatalogKind kind) throws Exception {
        try (Cluster cluster = new Cluster(folder, 2, kind)) {
            Traffic traffic = new Traffic(cluster, 1);
            try (traffic) {
                traffic.awaitProgress();
                assertThat(cluster.dataFiles(1)).isNotEmpty();
                cluster.run("ALTER SYSTEM DECOMMISSION BACKEND 1");
                Cluster.await(
                        "the end of the decommission", () -> cluster.files(1).isEmpty());
                traffic.awaitProgress();
            }
            cluster.reopen();
            assertThat(cluster.column("BackendId", "SHOW BACKENDS")).containsExactly("2");
            assertThat(cluster.disk(1)).isEmptyDirectory();
            traffic.check(cluster.newSession());
        }
    }

    @Test
    void aDecommissionTakesThePastAndOpenTransactionsAlong() throws Exception {
        try (Cluster cluster = new Cluster(folder, 1)) {
            String rows = " SELECT number FROM numbers('number' = '1000')";
            for (String table : List.of("t", "dropped")) {
                cluster.run(
                        "CREATE TABLE " + table + " (k INT) PARTITION BY RANGE(k) (FROM (0) TO (1000) INTERVAL 500)");
                cluster.run("INSERT INTO " + table + rows);
            }
            cluster.run("DROP TABLE dropped");
            cluster.run("ALTER TABLE t DROP PARTITION p_0_500");
            Session open = cluster.newSession();
            open.execute("BEGIN");
            open.execute("INSERT INTO t" + rows + " WHERE number >= 500");
            cluster.addBackend();

            cluster.run("ALTER SYSTEM DECOMMISSION BACKEND 1");
            cluster.run("ADMIN REBALANCE DISK");
            assertThat(cluster.column("SystemDecommissioned", "SHOW BACKENDS")).containsExactly("true", "false");
            cluster.run("CANCEL DECOMMISSION BACKEND 1");
            assertThat(cluster.column("SystemDecommissioned", "SHOW BACKENDS")).containsOnly("false");
            cluster.run("ALTER SYSTEM DECOMMISSION BACKEND 1");
            open.execute("COMMIT");
            cluster.reopen();

            assertThat(cluster.disk(1)).isEmptyDirectory();
            cluster.run("RECOVER TABLE dropped");
            cluster.run("RECOVER PARTITION p_0_500 FROM t");
            assertThat(cluster.value("SELECT count(*), (SELECT count(*) FROM dropped) AS others FROM t"))
                    .isEqualTo("1500|1000");
        }
    }

    @Test
    void rowsInTheCatalogGetReplicasToo() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run(
                    "CREATE TABLE t (k INT, n INT SUM) DISTRIBUTED BY HASH(k) PROPERTIES ('replication_num' = '1')");
            cluster.run("INSERT INTO t VALUES (1, 1), (2, 2)");
            cluster.run("INSERT INTO t VALUES (1, 10)");
            assertThat(cluster.dataFiles(1)).isEmpty();

            cluster.run("ALTER TABLE t SET ('replication_num' = '2')");
            cluster.run("ADMIN REPAIR TABLE t");

            assertThat(cluster.copiesOnDisk("t").values()).containsOnly(Set.of(1, 2));
            assertThat(cluster.value("SELECT count(*), max(n) FROM t")).isEqualTo("2|11");
        }
    }

    @Test
    void aManifestStaysAsLongAsOneOfItsPartitions() throws Exception {
        try (Cluster cluster = new Cluster(folder, 1)) {
            cluster.run(
                    "CREATE TABLE t (k INT, v INT) PARTITION BY RANGE(k) (FROM (0) TO (2) INTERVAL 1) DISTRIBUTED BY HASH(k) BUCKETS 2 ROLLUP (r (v))");
            String manifest = cluster.files(1).get(1);
            assertThat(Files.readAllLines(cluster.disk(1).resolve(manifest)))
                    .hasSize(4)
                    .contains("partition 2 index 0 tablets 3 4");

            cluster.run("ALTER TABLE t DROP PARTITION p_0_1");
            assertThat(cluster.files(1)).contains(manifest);
            cluster.run("ALTER TABLE t DROP PARTITION p_1_2");
            assertThat(cluster.files(1)).containsExactly("WAREHOUSE_ID");
        }
    }

    @Test
    void aPartitionLeavesItsSsdWhenItsTimeComes() throws Exception {
        try (Cluster cluster = new Cluster(folder, 2)) {
            cluster.run("ALTER SYSTEM MODIFY BACKEND 2 SET ('storage_medium' = 'SSD')");
            cluster.run(
                    "CREATE TABLE t PROPERTIES ('storage_medium' = 'SSD', 'storage_cooldown_time' = '1d') AS SELECT number AS k FROM numbers('number' = '1000')");
            assertThat(cluster.copiesOnDisk("t").values()).containsOnly(Set.of(2));

            try (Catalog later = Catalog.open(
                            cluster.data(), Clock.offset(Clock.systemUTC(), Duration.ofHours(25)), LocalStore::new);
                    Engine engine = new Engine(0, 1, folder.resolve("spill"));
                    EngineConnection connection = engine.connect()) {
                cluster.reopen();
                Mover.rebalance(later, connection);
                new CleanUp(later).tidy();
            }
            assertThat(cluster.copiesOnDisk("t").values()).containsOnly(Set.of(1));
        }
    }
}

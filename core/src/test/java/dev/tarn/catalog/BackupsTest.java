package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.rows;
import static dev.tarn.catalog.Fixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.scenario.S3Server;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupsTest {
    private static final String LOAD = "INSERT INTO t SELECT number, %d FROM numbers('number' = '3000')";
    private static final String CREATE =
            "CREATE TABLE t (k INT, v INT) UNIQUE KEY (k) PROPERTIES ('history_retention_seconds' = '0')";

    @TempDir
    Path folder;

    private Path data;
    private Path place;
    private Backups backups;

    @BeforeEach
    void choosePlaces() {
        data = folder.resolve("data");
        place = folder.resolve("backups");
        backups = new Backups(new LocalStore(place));
    }

    @ParameterizedTest
    @CsvSource({"SQLITE, POSTGRES", "POSTGRES, SQLITE"})
    void backupsUnderLoadRestoreToConsistentWarehouses(CatalogKind from, CatalogKind to) throws IOException {
        AtomicInteger acknowledged = new AtomicInteger();
        AtomicBoolean stop = new AtomicBoolean();
        Map<String, Integer> atLeast = new TreeMap<>();
        try (Warehouse warehouse = Warehouse.open(data, from.settings(data))) {
            rows(warehouse, CREATE, "CREATE TABLE log (v INT)", LOAD.formatted(0), "INSERT INTO log VALUES (0)");
            CompletableFuture<Void> load = CompletableFuture.runAsync(() -> {
                for (int v = 1; !stop.get(); v++) {
                    rows(warehouse, "BEGIN", LOAD.formatted(v), "INSERT INTO log VALUES (" + v + ")", "COMMIT");
                    acknowledged.set(v);
                    rows(warehouse, "OPTIMIZE TABLE t");
                }
            });
            for (int seen = 0;
                    atLeast.size() < 3 && !load.isDone();
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(3))) {
                if (acknowledged.get() > seen) {
                    seen = acknowledged.get();
                    atLeast.put(
                            backups.backUp(data, from.settings(data).catalog(), Backups.Options.USUAL)
                                    .name(),
                            seen);
                }
            }
            stop.set(true);
            load.join();
        }
        MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);

        assertThat(backups.names()).hasSize(3).containsExactlyElementsOf(atLeast.keySet());
        atLeast.forEach((name, least) -> {
            Path elsewhere = folder.resolve(name);
            backups.restore(elsewhere, to.settings(elsewhere).catalog(), name);
            try (Warehouse restored = Warehouse.open(elsewhere, to.settings(elsewhere))) {
                int last = Integer.parseInt(
                        rows(restored, "SELECT max(v) FROM log").get(0));
                assertThat(last).isGreaterThanOrEqualTo(least);
                assertThat(rows(restored, "SELECT v, count(*) FROM t GROUP BY v"))
                        .containsExactly(last + "|3000");
                assertThat(rows(restored, LOAD.formatted(-1), "SELECT sum(v) FROM t"))
                        .containsExactly("-3000");
            }
        });
    }

    @Test
    void onlyNewFilesAreCopiedAndOldBackupsTakeTheirOwnWithThem() {
        run(data, CREATE, LOAD.formatted(1));
        Backups.Report first = backUp(Backups.Options.USUAL);
        run(data, "CREATE TABLE u AS SELECT * FROM t");
        Backups.Report second = backUp(Backups.Options.USUAL);
        assertThat(second.copied()).hasSize(1).doesNotContainAnyElementsOf(first.files());

        put(place.resolve("tables/notes.txt"), "not Tarn's");
        run(data, "DROP TABLE t FORCE");
        Backups.Report third = backUp(new Backups.Options(1, false));
        assertThat(third.copied()).isEmpty();
        assertThat(backups.names()).containsExactly(third.name());
        assertThat(tree(place))
                .filteredOn(path -> path.matches(".*(parquet|txt)"))
                .containsExactlyInAnyOrder(second.copied().get(0).path(), "tables/notes.txt");
    }

    @Test
    void damageInAnyFileFailsTheRestoreAndVerifyMendsData() throws IOException {
        run(data, CREATE, LOAD.formatted(1));
        Backups.Report backup = backUp(Backups.Options.USUAL);
        Path elsewhere = folder.resolve("elsewhere");
        String file = backup.files().get(0).path();
        for (String path :
                List.of(file, "backups/" + backup.name() + ".catalog", "backups/" + backup.name() + ".manifest")) {
            Fixtures.flipABit(place.resolve(path));
            assertThatThrownBy(() -> backups.restore(elsewhere, null, null))
                    .hasMessageContaining(path + " does not match its checksum");
        }
        assertThatThrownBy(() -> Warehouse.open(elsewhere)).hasMessageContaining("do not belong to this catalog");

        assertThat(backUp(new Backups.Options(5, true)).copied()).isEqualTo(backup.files());
        backups.restore(elsewhere, null, null);
        assertThat(run(elsewhere, "SELECT sum(v) FROM t")).containsExactly("3000");
    }

    @Test
    void aWarehouseWithReplicasHistoryAndUsersComesBackFromS3AndSharesNothing() {
        run(
                data,
                "ALTER SYSTEM ADD BACKEND '" + folder.resolve("second") + "'",
                "CREATE USER ann IDENTIFIED BY 'secret'",
                "CREATE TABLE t (k INT, v INT) UNIQUE KEY (k) PROPERTIES ('replication_num' = '2')",
                LOAD.formatted(1),
                "CREATE TABLE binned AS SELECT * FROM t",
                "DROP TABLE binned",
                LOAD.formatted(2));
        List<String> second = tree(folder.resolve("second"));
        Path elsewhere = folder.resolve("elsewhere");
        try (S3Server s3 = new S3Server()) {
            Backups remote = new Backups(Store.inS3("s3://bucket/nightly", s3.properties()));
            assertThat(remote.backUp(data, null, Backups.Options.USUAL).copied())
                    .hasSize(3);
            assertThat(remote.backUp(data, null, Backups.Options.USUAL).copied())
                    .isEmpty();
            remote.restore(elsewhere, null, null);
        }

        assertThat(run(elsewhere, "RECOVER TABLE binned", "SELECT sum(v) FROM binned"))
                .containsExactly("3000");
        assertThat(run(elsewhere, "SHOW GRANTS FOR ann")).hasSize(1);
        assertThat(run(elsewhere, "SHOW BACKENDS")).hasSize(1);
        assertThat(run(elsewhere, LOAD.formatted(3), "SELECT sum(v) FROM t")).containsExactly("9000");
        run(elsewhere, "DROP TABLE t FORCE");
        assertThat(tree(folder.resolve("second"))).isEqualTo(second);
    }

    @Test
    void nothingThatExistsIsOverwritten() {
        assertThatThrownBy(() -> backUp(Backups.Options.USUAL)).hasMessageContaining("There is no warehouse in");
        assertThat(data).doesNotExist();
        assertThatThrownBy(() -> backups.restore(data, null, null)).hasMessageContaining("holds no finished backup");
        run(data, CREATE);
        backUp(Backups.Options.USUAL);
        assertThatThrownBy(() -> backups.restore(data, null, null)).hasMessageContaining("already holds a warehouse");
        assertThatThrownBy(() -> backups.restore(data, null, "x")).hasMessageContaining("has no backup 'x'");

        Path other = folder.resolve("other");
        run(other, "SELECT 1");
        assertThatThrownBy(() -> backups.restore(other, null, null)).hasMessageContaining("another warehouse");
        assertThatThrownBy(() -> backups.backUp(other, null, Backups.Options.USUAL))
                .hasMessageContaining("holds other things");
        assertThatThrownBy(() -> new Backups(new LocalStore(other)).backUp(data, null, Backups.Options.USUAL))
                .hasMessageContaining("holds other things");
    }

    @Test
    void aSecondCatalogIsNotPutOverTheFilesOfARunningWarehouse() {
        Settings settings = CatalogKind.POSTGRES.settings(data);
        CatalogUrl second =
                CatalogKind.POSTGRES.settings(folder.resolve("second")).catalog();
        try (Warehouse running = Warehouse.open(data, settings)) {
            rows(running, CREATE);
            backups.backUp(data, settings.catalog(), Backups.Options.USUAL);
            assertThatThrownBy(() -> backups.restore(data, second, null))
                    .hasMessageContaining("goes with another catalog");
        }
    }

    @Test
    void sqlCannotReachABackupThroughALakeAroundIt() {
        run(data, CREATE, LOAD.formatted(1));
        new Backups(new LocalStore(data.resolve("files/nightly"))).backUp(data, null, Backups.Options.USUAL);
        assertThatThrownBy(() -> run(data, "SELECT * FROM files.nightly.`tables`"))
                .hasMessageContaining("among the warehouse's own files");
    }

    private Backups.Report backUp(Backups.Options options) {
        return backups.backUp(data, null, options);
    }

    private static List<String> run(Path directory, String... statements) {
        try (Warehouse warehouse = Warehouse.open(directory)) {
            return rows(warehouse, statements);
        }
    }
}

package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.rows;
import static dev.tarn.catalog.Fixtures.sqlite;
import static dev.tarn.catalog.Fixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.scenario.S3Server;
import dev.tarn.scenario.Scenario;
import dev.tarn.scenario.Step;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.Store;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The other backends bring back a catalog that was lost with the first. */
class JournalTest {
    private static final String COUNT = "SELECT count(*) FROM t";

    @TempDir
    Path folder;

    private Path data;
    private Path recovered;
    private Warehouse warehouse;

    @BeforeEach
    void open() {
        data = folder.resolve("data");
        recovered = folder.resolve("recovered");
        warehouse = Warehouse.open(data);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"docs/altering.md", "docs/history.md", "docs/models.md", "docs/users.md"})
    void theJournalRebuildsEveryRowOfTheCatalog(String page) throws IOException {
        replayAndCompare(Path.of("..", page));
    }

    @Tag("full")
    @ParameterizedTest
    @MethodSource("scenarios")
    void andSoItDoesForEveryScenario(Path file) throws IOException {
        replayAndCompare(file);
    }

    static List<Path> scenarios() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/sql"))) {
            // That one drops the backend with the journal.
            return files.filter(file -> Files.isRegularFile(file) && !file.endsWith("backends/system.sql"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void aBackendThatMissedWritesCatchesUpAndRecoveryAsksThemAll() throws IOException {
        start("b", "c");
        unplug("b");
        insert(1);
        plug("b");
        unplug("c");
        insert(2);
        warehouse.close();
        plug("c");

        unplug("b");
        assertThatThrownBy(() -> recover("c")).hasMessageContaining("backend 2").hasMessageContaining("--accept-loss");
        plug("b");
        assertThat(recover("c").doubts()).isEmpty();
        assertThat(rows(warehouse, COUNT)).containsExactly("2");
    }

    @Test
    void replicatedRowsNeedAnotherBackendAndTheRestGoesOnAlone() throws IOException {
        start("b", "c");
        insert(1);
        unplug("b");
        unplug("c");
        assertThatThrownBy(() -> rows(warehouse, "DELETE FROM t WHERE k = 1"))
                .hasMessageContaining("No backend can take");
        rows(warehouse, "CREATE DATABASE one");
        add("d");
        rows(warehouse, "CREATE DATABASE two");
        warehouse.close();

        assertThat(Recovery.run(recovered, List.of(new LocalStore(folder.resolve("d"))), true)
                        .doubts())
                .hasSize(2);
        warehouse = Warehouse.open(recovered);
        assertThat(rows(warehouse, "SHOW DATABASES")).contains("one", "two");
        assertThat(rows(warehouse, COUNT)).containsExactly("1");
    }

    @Test
    void aCommitThatNoBackendTakesIsNotAcknowledged() throws IOException {
        start("b", "c");
        for (String name : List.of("b", "c")) {
            MoreFiles.deleteRecursively(folder.resolve(name + "/catalog"), RecursiveDeleteOption.ALLOW_INSECURE);
            put(folder.resolve(name + "/catalog"), "in the way");
        }
        assertThatThrownBy(() -> insert(1)).hasMessageContaining("would not survive the loss");
    }

    @Test
    void damageOnOneBackendIsMadeUpByAnotherAndMendedByACheck() throws IOException {
        start("b", "c");
        insert(1);
        damage("b");
        try (Catalog catalog = Catalog.open(data)) {
            catalog.journal().check();
        }
        damage("c");
        warehouse.close();

        assertThatThrownBy(() -> recover("c")).hasMessageContaining("No whole copy");
        recover("c", "b");
        assertThat(rows(warehouse, COUNT)).containsExactly("1");
    }

    @Test
    void aDamagedEndIsNotPassedOverInSilence() throws IOException {
        start("b");
        warehouse.close();
        Store store = new LocalStore(folder.resolve("b"));
        Fixtures.flipABit(
                store.localPath(Iterables.getLast(MirrorFile.list(store)).path())
                        .orElseThrow());

        assertThatThrownBy(() -> recover("b")).hasMessageContaining(".journal is damaged");
    }

    @Test
    void aLongJournalGivesWayToACopy() throws IOException {
        start("b");
        String filler = "WITH RECURSIVE n(v) AS (SELECT -1 UNION ALL SELECT v - 1 FROM n WHERE v > -2000)";
        sqlite(data, filler + " INSERT INTO TARN_JOURNAL SELECT v, x'' FROM n");
        insert(1);
        warehouse.close();

        assertThat(sqlite(data, "SELECT count(*) FROM TARN_JOURNAL")).containsExactly("1");
        assertThat(tree(folder.resolve("b/catalog"))).hasSize(2);
        recover("b");
        assertThat(rows(warehouse, COUNT)).containsExactly("1");
    }

    @Test
    void theOldCatalogCannotWriteOnceAnotherHasTakenOver() {
        start("b");
        warehouse.close();
        recover("b");
        try (Warehouse old = Warehouse.open(data)) {
            assertThatThrownBy(() -> rows(old, "DROP TABLE t FORCE")).hasMessageContaining("holds a newer state");
        }
        assertThatThrownBy(() -> recover("b")).hasMessageContaining("already holds a warehouse");
    }

    @Test
    void norCanOneThatWasLeftRunning() {
        start("b");
        try (Warehouse old = warehouse) {
            recover("b");
            assertThatThrownBy(() -> rows(old, "CREATE DATABASE lost")).hasMessageContaining("holds a newer state");
        }
    }

    @Test
    void aJournalThatWasDeletedIsWholeAgainWithTheNextWrite() throws IOException {
        start("b");
        new LocalStore(folder.resolve("b")).deleteFolder("catalog");
        insert(1);
        warehouse.close();

        recover("b");
        assertThat(rows(warehouse, COUNT)).containsExactly("1");
    }

    @Test
    void changesMadeWhileEveryOtherBackendIsDownAreNotRecovered() throws IOException {
        start("b");
        unplug("b");
        rows(warehouse, "DROP TABLE t", "CREATE DATABASE alone");
        warehouse.close();
        plug("b");

        assertThat(recover("b").doubts()).isEmpty();
        assertThat(rows(warehouse, "SHOW DATABASES")).doesNotContain("alone");
        assertThat(rows(warehouse, "SHOW TABLES")).containsExactly("t");
    }

    @Test
    void aBackendThatIsBackGetsThemWithoutAnotherWrite() throws IOException {
        start("b");
        unplug("b");
        rows(warehouse, "CREATE DATABASE alone");
        warehouse.close();
        plug("b");
        try (Catalog catalog = Catalog.open(data)) {
            unplug("b");
            catalog.journal().check();
            plug("b");
            catalog.journal().catchUp();
        }

        recover("b");
        assertThat(rows(warehouse, "SHOW DATABASES")).contains("alone");
    }

    @Test
    void theDataDirectorysFolderIsTheFirstBackendWhenItIsAddedAgain() throws IOException {
        start("b");
        insert(1);
        new LocalStore(data).deleteFolder("warehouse");
        rows(warehouse, "ALTER SYSTEM DROP BACKEND '1'");
        add("data/warehouse");
        rows(warehouse, "ADMIN REPAIR TABLE t");
        assertThat(tree(data.resolve("warehouse"))).anyMatch(file -> file.endsWith(".parquet"));
        warehouse.close();
        new LocalStore(folder).deleteFolder("data");

        assertThat(recover("b").doubts()).isEmpty();
        assertThat(rows(warehouse, "SELECT sum(k) FROM t")).containsExactly("1");
    }

    @Test
    void aFreshFileSystemBecomesPrivate() throws IOException {
        Files.createDirectories(folder.resolve("b/lost+found"));
        add("b");
        assertThat(Files.getPosixFilePermissions(folder.resolve("b")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void tablesWithFilesOnTheLostBackendAloneAreNamed() {
        rows(warehouse, "CREATE TABLE early AS SELECT number FROM numbers('number' = '5000')");
        addSpare();
        warehouse.close();

        assertThat(recover("b").tablesWithLostFiles()).containsExactly("default.early");
        assertThatThrownBy(() -> rows(warehouse, "SELECT sum(number) FROM early"))
                .hasMessageContaining("is missing");
    }

    @Test
    void aBackendInS3HoldsTheJournalToo() {
        try (S3Server s3 = new S3Server()) {
            rows(warehouse, "ALTER SYSTEM ADD BACKEND 's3://bucket/b' PROPERTIES (" + s3.propertiesSql() + ")");
            start();
            insert(1);
            warehouse.close();
            Recovery.run(recovered, List.of(Store.inS3("s3://bucket/b", s3.properties())), false);
            try (Warehouse again = Warehouse.open(recovered)) {
                assertThat(rows(again, COUNT)).containsExactly("1");
            }
        }
    }

    /** One that takes no replicas. */
    private void addSpare() {
        rows(warehouse, "ALTER SYSTEM ADD BACKEND '" + folder.resolve("b") + "' PROPERTIES ('tag.location' = 'spare')");
    }

    private void replayAndCompare(Path file) throws IOException {
        addSpare();
        Map<String, String> variables = Map.of(
                "DATA", Path.of("src/test/data").toAbsolutePath().toString(),
                "TMP", Files.createDirectory(folder.resolve("tmp")).toString());
        try (Session session = warehouse.session()) {
            for (Step step : Scenario.read(file, variables).steps()) {
                try {
                    session.execute(step.sql()).close();
                } catch (TarnException someAreMeantToFail) {
                    assertThat(someAreMeantToFail.code()).isNotEqualTo(ErrorCode.INTERNAL);
                }
            }
        }
        warehouse.close();
        Map<String, List<String>> before = catalogRows();
        for (String name : List.of("catalog.db", "catalog.db-wal", "catalog.db-shm")) {
            Files.deleteIfExists(data.resolve(name));
        }
        Recovery.run(data, List.of(new LocalStore(folder.resolve("b"))), false);
        assertThat(catalogRows()).isEqualTo(before);
    }

    private Map<String, List<String>> catalogRows() {
        Map<String, List<String>> tables = new TreeMap<>();
        for (String table : MigrationScripts.tables()) {
            String cells = sqlite(
                            data,
                            "SELECT group_concat('quote(\"' || name || '\")', ' || ') FROM pragma_table_info('" + table
                                    + "') WHERE name <> 'GENERATION'")
                    .get(0);
            tables.put(table, sqlite(data, "SELECT " + cells + " FROM " + table + " ORDER BY 1"));
        }
        tables.remove(Journal.TABLE);
        return tables;
    }

    private void start(String... backends) {
        Stream.of(backends).forEach(this::add);
        rows(warehouse, "CREATE TABLE t (k INT)");
    }

    private void add(String backend) {
        rows(warehouse, "ALTER SYSTEM ADD BACKEND '" + folder.resolve(backend) + "'");
    }

    private void insert(int key) {
        rows(warehouse, "INSERT INTO t VALUES (" + key + ")");
    }

    private void unplug(String backend) throws IOException {
        Files.move(folder.resolve(backend), folder.resolve(backend + "-away"));
    }

    private void plug(String backend) throws IOException {
        Files.move(folder.resolve(backend + "-away"), folder.resolve(backend));
    }

    private void damage(String backend) throws IOException {
        for (String file : tree(folder.resolve(backend + "/catalog"))) {
            Fixtures.flipABit(folder.resolve(backend + "/catalog/" + file));
        }
    }

    private Recovery.Report recover(String... backends) {
        List<Store> stores = Stream.of(backends)
                .<Store>map(name -> new LocalStore(folder.resolve(name)))
                .toList();
        Recovery.Report report = Recovery.run(recovered, stores, false);
        warehouse = Warehouse.open(recovered);
        return report;
    }
}

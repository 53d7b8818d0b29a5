package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.createTable;
import static dev.tarn.catalog.Fixtures.database;
import static dev.tarn.catalog.Fixtures.load;
import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.table;
import static dev.tarn.catalog.Fixtures.tree;
import static dev.tarn.catalog.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.scenario.PostgresServer;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.LocalStore;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a catalog in PostgreSQL meets: other data directories, and connections that end. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PostgresTest {
    @TempDir
    Path folder;

    private String url;
    private Catalog mine;
    private Catalog other;
    private Table table;

    @BeforeEach
    void open() {
        url = PostgresServer.shared().urlFor(folder);
        mine = open("mine", url + "&ApplicationName=mine");
        other = open("other", url);
        table = createTable(mine, "t", 1);
    }

    @AfterEach
    void close() {
        mine.close();
        other.close();
    }

    @Test
    void anotherDataDirectoryUsesTheFirstOnesFilesOrIsRefused() throws IOException {
        load(other, table, table.partitions());
        assertThat(table(mine, "t").rows()).isEqualTo(3);
        assertThat(tree(folder.resolve("other"))).containsExactly("catalog.url", "processes.lock");

        Files.move(folder.resolve("mine"), folder.resolve("mounted"));
        assertThatThrownBy(() -> open("third", url))
                .hasMessageContaining("mine/warehouse, and this process cannot see them");
        Files.createDirectories(folder.resolve("mine/warehouse"));
        assertThatThrownBy(() -> open("mine", url)).hasMessageContaining("cannot see them");
        try (Catalog moved = open("mounted", url)) {
            assertThat(moved.storage().readable(files(moved).get(0).stored())).hasContent("rows of p0");
        }
    }

    @Test
    void aBackendThatOthersSeeMustBeVisibleButOneThatHasFailedNeedNotBe() throws IOException {
        Path second = folder.resolve("second");
        try (Warehouse warehouse =
                Warehouse.open(folder.resolve("mine"), Settings.defaults().withCatalog(url))) {
            Fixtures.rows(warehouse, "ALTER SYSTEM ADD BACKEND '" + second + "'");
        }
        Files.move(second, folder.resolve("failed"));
        open("third", url).close();

        // The lock of a process on a machine that still has it.
        Locks.Held elsewhere = other.access().locks().await(Locks.sightOf(2), true);
        try (elsewhere) {
            assertThatThrownBy(() -> open("third", url)).hasMessageContaining("cannot see the backend 2");
        }
        Files.move(folder.resolve("failed"), second);
        while (!holdsLock(Locks.sightOf(2))) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        }
    }

    @Test
    void aDirectoryIsNotOpenedWithTheWrongCatalog() {
        assertThatThrownBy(() -> Catalog.open(folder.resolve("other"))).hasMessageContaining("is in PostgreSQL");
        Catalog.open(folder.resolve("sqlite")).close();
        assertThatThrownBy(() -> open("sqlite", url)).hasMessageContaining("has a catalog of its own");
        String empty = PostgresServer.shared().urlFor(folder.resolve("empty"));
        assertThatThrownBy(() -> open("mine", empty)).hasMessageContaining("is missing or empty");
        PostgresServer.query(empty, "CREATE TABLE \"TBLS\" (x int)");
        assertThatThrownBy(() -> open("new", empty)).hasMessageContaining("empty or Tarn's own");
        assertThatThrownBy(() -> open("new", url + "&currentSchema=nowhere")).hasMessageContaining("has no schema");
    }

    @Test
    void noFailureShowsThePassword() {
        for (String wrong : List.of(
                url + "&password=hunter2",
                url + "&password=hunter2%",
                url + "&password=hunter2&sslmode=verify-full",
                url.replace("//", "//tarn:hunter2@"),
                url.replace("?", ";password=hunter2?"),
                url.replace("jdbc:", "") + "&password=hunter2")) {
            assertThatThrownBy(() -> open("other", wrong))
                    .isInstanceOf(TarnException.class)
                    .satisfies(failure -> assertThat(Throwables.getStackTraceAsString(failure))
                            .doesNotContain("hunter2"));
        }
        assertThat(Settings.defaults().withCatalog(url).toString()).doesNotContain("password");
        assertThat(folder.resolve("mine/catalog.url")).content().doesNotContain("password");
    }

    @Test
    void pinsOfOtherProcessesKeepFilesAndComeBackAfterALostConnection() {
        load(mine, table, table.partitions());
        Path file = mine.storage().readable(files(mine).get(0).stored());
        Snapshot reading = mine.snapshot();
        try (reading) {
            other.commit(change -> change.truncate(table, table.partitions()));
            disconnect();
            while (!holdsLock(reading.version())) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
            }
            new CleanUp(other).tidy();
            assertThat(file).exists();
        }
        while (Files.exists(file)) {
            new CleanUp(other).tidy();
        }
    }

    @Test
    void aSnapshotWhoseFilesWereForgottenIsStaleNotEmpty() {
        load(other, table, table.partitions());
        Database unpinned = database(mine);
        TableEdit edit = new TableEdit(table(other, "t"));
        edit.replace(files(other), new NewRun(List.of(), List.of()));
        other.commit(change -> change.edit(edit));
        try (Catalog later = Catalog.open(
                folder.resolve("other"),
                CatalogUrl.parse(url),
                Clock.offset(Clock.systemUTC(), Duration.ofDays(30)),
                LocalStore::new)) {
            while (!PostgresServer.query(url, "SELECT 1 FROM \"TARN_FILES\"").isEmpty()) {
                new CleanUp(later).tidy();
            }
        }
        assertThatThrownBy(() -> unpinned.table("t")).isInstanceOf(StaleSnapshotException.class);
    }

    @Test
    void aWriterThatLostItsTurnCannotCommit() {
        WriteQueues.Hold turn = mine.writes().hold(table.id(), () -> {});
        try (turn) {
            assertThatThrownBy(() -> other.writes().hold(table.id(), () -> {
                        throw new IllegalStateException("waits");
                    }))
                    .hasMessage("waits");
            disconnect();
            other.writes().hold(table.id(), () -> {}).close();
            assertThatThrownBy(() -> load(mine, table, table.partitions())).hasMessageContaining("was lost");
        }
        load(mine, table, table.partitions());
        assertThat(table(other, "t").rows()).isEqualTo(3);
    }

    @Test
    void filesWhoseClaimWasLostAreNotCommittedAndHoldUpNoOtherWrite() {
        try (Staging staging = mine.stage(table)) {
            TableEdit edit = write(staging, table, table.partitions());
            disconnect();
            assertThatThrownBy(() -> mine.commit(change -> change.edit(edit))).hasMessageContaining("was lost");
            load(mine, table, table.partitions());
        }
        assertThat(table(other, "t").rows()).isEqualTo(3);
    }

    @Test
    void filesOfACommitInDoubtStayUntilTheCatalogWorksAgainAndNoLonger() {
        Path files;
        try (Staging staging = mine.stage(table)) {
            files = staging.path();
            TableEdit edit = write(staging, table, table.partitions());
            PostgresServer.query(url, """
                    CREATE FUNCTION refuse() RETURNS trigger AS 'BEGIN RAISE ''broken''; END' LANGUAGE plpgsql;
                    CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON "TARN_WAREHOUSE" INITIALLY DEFERRED
                        FOR EACH ROW EXECUTE FUNCTION refuse()""");
            assertThatThrownBy(() -> mine.commit(change -> change.edit(edit))).hasMessageContaining("may or may not");
        }
        PostgresServer.query(url, "DROP FUNCTION refuse CASCADE");
        other.garbage().collectFolders();
        assertThat(files).exists();

        mine.commit(change -> {});
        other.garbage().collectFolders();
        assertThat(files).doesNotExist();
    }

    @Test
    void aReservationThatWasLostAndClearedLeavesNoFolder() {
        Path target = folder.resolve("lake/t");
        try (Reservation reservation = mine.lakeFolders()
                .reserve(new LocalPlace(target), Reservation.Kind.NEW, () -> folder)
                .orElseThrow()) {
            disconnect();
            other.lakeFolders().clearAbandoned();
            put(reservation.path().resolve("1.csv"), "only the last file");
            WrittenFolder written = new WrittenFolder(List.of(), Map.of(), List.of());
            assertThatThrownBy(() -> reservation.publish(written, List.of(), null))
                    .hasMessageContaining("was lost");
        }
        assertThat(target).doesNotExist();
    }

    @Test
    void aCatalogThatWentBackIsRefused() {
        load(mine, table, table.partitions());
        database(mine);
        PostgresServer.query(url, "UPDATE \"TARN_WAREHOUSE\" SET \"VERSION\" = 2");
        assertThatThrownBy(mine::snapshot).hasMessageContaining("went back from version");
    }

    @Test
    void textWithNulIsRefusedByName() {
        assertThatThrownBy(() -> mine.commit(change -> change.createDatabase("d", Map.of("k", "a\0b"))))
                .hasMessageContaining("cannot hold the character NUL");
        mine.commit(change -> change.createDatabase("d", Map.of("k", "long".repeat(5000))));
    }

    private Catalog open(String directory, String address) {
        return Catalog.open(folder.resolve(directory), CatalogUrl.parse(address));
    }

    private static List<DataFile> files(Catalog catalog) {
        return table(catalog, "t").partitions().get(0).files();
    }

    /** Ends the connections of {@link #mine}, and returns once they are gone. */
    private void disconnect() {
        String processes = String.join(
                ",", PostgresServer.query(url, "SELECT pid FROM pg_stat_activity WHERE application_name = 'mine'"));
        PostgresServer.query(url, "SELECT pg_terminate_backend(pid) FROM unnest(ARRAY[" + processes + "]) pid");
        while (count("pg_stat_activity WHERE pid IN (" + processes + ") AND") > 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        }
    }

    private boolean holdsLock(long position) {
        String key = "((classid::bigint << 32) | objid::bigint) # hashtextextended(current_schema(), 0)";
        return count("pg_locks JOIN pg_stat_activity USING (pid) WHERE " + key + " = " + position + " AND") > 0;
    }

    private int count(String fromWhere) {
        return PostgresServer.query(url, "SELECT 1 FROM " + fromWhere + " application_name = 'mine'")
                .size();
    }
}

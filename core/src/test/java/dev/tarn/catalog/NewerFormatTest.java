package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.rows;
import static dev.tarn.catalog.Fixtures.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.StorageFormat;
import dev.tarn.storage.Store;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a later release has written is refused wherever it is met, and stays as it was. */
class NewerFormatTest {
    private static final int NEWER = StorageFormat.CURRENT + 1;
    private static final String UPGRADE = "UPDATE `TARN_WAREHOUSE` SET `FORMAT` = " + NEWER;
    private static final String CREATE = "CREATE TABLE t AS SELECT number FROM numbers('number' = '3000')";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aWarehouseIsNotOpenedOrBackedUp(CatalogKind kind) throws IOException {
        Path data = folder.resolve("data");
        Settings settings = kind.settings(data);
        run(data, settings, CREATE);
        kind.query(data, UPGRADE);
        List<String> catalog = state(kind, data);
        Map<String, String> files = contents();

        assertRefused(() -> Warehouse.open(data, settings));
        assertRefused(() -> backups().backUp(data, settings.catalog(), Backups.Options.USUAL));

        assertThat(contents()).isEqualTo(files);
        assertThat(state(kind, data)).isEqualTo(catalog);
    }

    @Test
    void aNewServerIsNotTiedToTheCatalog() {
        Path data = folder.resolve("data");
        Settings settings = CatalogKind.POSTGRES.settings(data);
        run(data, settings, "SELECT 1");
        CatalogKind.POSTGRES.query(data, UPGRADE);

        assertRefused(() -> Warehouse.open(folder.resolve("second"), settings));

        assertThat(tree(folder.resolve("second"))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aProcessThatWasRunningNeitherReadsNorWritesNorCleansUp(CatalogKind kind) {
        try (Catalog catalog = kind.open(folder)) {
            Table table = Fixtures.createTable(catalog, "t", 1);
            Fixtures.load(catalog, table, table.partitions());
            catalog.stage(table).close();
            kind.query(folder, UPGRADE);
            List<String> rows = state(kind, folder);
            List<String> files = tree(folder.resolve("warehouse"));

            assertRefused(catalog::snapshot);
            assertRefused(() -> catalog.commit(change -> change.createDatabase("other", Map.of())));
            new CleanUp(catalog).tidy();

            assertThat(state(kind, folder)).isEqualTo(rows);
            assertThat(tree(folder.resolve("warehouse"))).isEqualTo(files);
        }
    }

    @Test
    void aBackupIsNeitherRestoredNorPruned() throws IOException {
        Path data = folder.resolve("data");
        run(data, Settings.defaults(), CREATE);
        Backups.Report newer = backups().backUp(data, null, Backups.Options.USUAL);
        Path manifest = folder.resolve("backups/backups/" + newer.name() + ".manifest");
        String lines = "format " + NEWER + "\nwhatever it has then\n";
        Files.writeString(manifest, Hashing.crc32c().hashString(lines, UTF_8).padToLong() + "\n" + lines);
        Map<String, String> files = contents();

        assertRefused(() -> backups().restore(folder.resolve("restored"), null, null));
        assertThat(contents()).isEqualTo(files);

        run(data, Settings.defaults(), "DROP TABLE t FORCE");
        assertRefused(() -> backups().backUp(data, null, new Backups.Options(1, false)));
        assertThat(manifest).exists();
        assertThat(folder.resolve("backups").resolve(newer.files().get(0).path()))
                .exists();
    }

    @Test
    void aJournalIsNotReplayedEvenOnAnOlderCopy() throws IOException {
        Path data = folder.resolve("data");
        Path second = folder.resolve("second");
        run(data, Settings.defaults(), "ALTER SYSTEM ADD BACKEND '" + second + "'", CREATE);
        Store store = new LocalStore(second);
        String last = Iterables.getLast(MirrorFile.list(store)).path();
        Files.move(
                second.resolve(last),
                second.resolve(last.replace("-f" + StorageFormat.CURRENT + ".journal", "-f" + NEWER + ".journal")));
        Map<String, String> files = contents();

        assertRefused(() -> Recovery.run(folder.resolve("recovered"), List.of(store), true));

        assertThat(contents()).isEqualTo(files);
    }

    private static void assertRefused(ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining("has format " + NEWER + ", and this Tarn reads up to " + StorageFormat.CURRENT);
    }

    private Backups backups() {
        return new Backups(new LocalStore(folder.resolve("backups")));
    }

    private static void run(Path data, Settings settings, String... statements) {
        try (Warehouse warehouse = Warehouse.open(data, settings)) {
            rows(warehouse, statements);
        }
    }

    /** Every write raises the version. */
    private static List<String> state(CatalogKind kind, Path data) {
        List<String> state = new ArrayList<>(kind.rowCounts(data));
        state.addAll(kind.query(data, "SELECT `VERSION` FROM `TARN_WAREHOUSE`"));
        return state;
    }

    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (String name : tree(folder)) {
            Path path = folder.resolve(name);
            contents.put(
                    name,
                    Files.isDirectory(path)
                            ? ""
                            : MoreFiles.asByteSource(path)
                                    .hash(Hashing.crc32c())
                                    .toString());
        }
        return contents;
    }
}

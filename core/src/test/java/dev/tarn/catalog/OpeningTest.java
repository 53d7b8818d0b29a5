package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.createTable;
import static dev.tarn.catalog.Fixtures.load;
import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.sqlite;
import static dev.tarn.catalog.Fixtures.table;
import static dev.tarn.catalog.Fixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpeningTest {
    @TempDir
    Path folder;

    @Test
    void failuresNeverCloseTheLastConnectionWhichAFullDiskCouldNotOpenAgain(@TempDir Path own) {
        try (Catalog catalog = Catalog.open(own)) {
            for (int failure = 0; failure < 10; failure++) {
                assertThatThrownBy(() -> catalog.access().metastore().update(sql -> sql.update("no SQL")))
                        .hasMessageContaining("syntax error");
                assertThat(own.resolve("catalog.db-shm")).exists();
            }
        }
    }

    @Test
    void aNewWarehouseIsPrivateLoggedAndCanMove() throws IOException {
        Path data = folder.resolve("a b?mode=ro#%41/data");
        try (Catalog catalog = Catalog.open(data)) {
            Table table = createTable(catalog, "t", 1);
            load(catalog, table, table.partitions());
        }
        assertThat(permissions(data)).isEqualTo("rwx------");

        Path moved = Files.move(data, folder.resolve("moved"));
        assertThat(sqlite(moved, "PRAGMA journal_mode")).containsExactly("wal");
        try (Catalog catalog = Catalog.open(moved)) {
            StoredFile file =
                    table(catalog, "t").partitions().get(0).files().get(0).stored();
            assertThat(catalog.storage().readable(file)).startsWith(moved).hasContent("rows of p0");
        }
    }

    @Test
    void aDirectoryWithOtherThingsKeepsItsPermissions() throws IOException {
        put(folder.resolve("notes.txt"), "mine");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Catalog.open(folder).close();

        assertThat(permissions(folder)).isEqualTo("rwxr-xr-x");
        assertThat(permissions(folder.resolve("catalog.db"))).isEqualTo("rw-------");
        assertThat(permissions(folder.resolve("warehouse"))).isEqualTo("rwx------");
    }

    @Test
    void aFirstStartThatWasCutShortIsFinished() throws IOException {
        Catalog.open(folder).close();
        Files.writeString(folder.resolve("warehouse/WAREHOUSE_ID"), "");

        try (Catalog catalog = Catalog.open(folder)) {
            assertThat(createTable(catalog, "t", 1).partitions()).hasSize(1);
        }
    }

    @Test
    void aMissingForeignOrBrokenCatalogIsRefusedAndTheFilesStay() throws IOException {
        Path data = folder.resolve("data");
        try (Catalog catalog = Catalog.open(data)) {
            Table table = createTable(catalog, "t", 1);
            load(catalog, table, table.partitions());
        }
        Catalog.open(folder.resolve("foreign")).close();
        List<String> files = tree(data.resolve("warehouse"));

        Files.delete(data.resolve("catalog.db"));
        assertThatThrownBy(() -> Catalog.open(data)).hasMessageContaining("is missing or empty");
        Files.copy(
                folder.resolve("foreign/catalog.db"), data.resolve("catalog.db"), StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(() -> Catalog.open(data)).hasMessageContaining("do not belong to this catalog");
        put(data.resolve("catalog.db"), "not a database ".repeat(100));
        assertThatThrownBy(() -> Catalog.open(data)).hasMessageContaining("Restore the data directory");
        assertThat(tree(data.resolve("warehouse"))).isEqualTo(files);
    }

    @Test
    void aFileIsNoDataDirectory() {
        put(folder.resolve("file"), "");

        assertThatThrownBy(() -> Catalog.open(folder.resolve("file"))).hasMessageContaining("as the data directory");
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}

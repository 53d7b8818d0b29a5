package dev.tarn.catalog.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Recycled;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.hive.HiveException.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveDirectoriesTest extends HiveFixture {
    private static final HiveColumn YEAR = new HiveColumn("y", "int");
    private static final HiveColumn CITY = new HiveColumn("c", "string");

    @Test
    void followManagedObjects() throws IOException {
        hive.databases().create(HiveDatabase.named(DatabaseName.of("Shop")));
        HiveTable table = create("shop.t", null, Map.of(), YEAR, CITY);
        add("shop.t", "1,a/b", "2,x");
        write(root.resolve("shop.db/t/y=1/c=a%2Fb/rows"));

        hive.tables().alter(table.name(), table.withName(name("u")), HiveTables.Alter.PLAIN);
        hive.partitions().rename(name("u"), List.of("1", "a/b"), HivePartition.of(List.of("3", "é")));
        assertThat(root.resolve("shop.db")).isEmptyDirectory();
        assertThat(hive.partitions().list(name("u"), Selection.ALL, -1))
                .extracting(HivePartition::location)
                .containsExactly("file:" + root + "/u/y=2/c=x", "file:" + root + "/u/y=3/c=é");
        assertThat(hive.partitions()
                        .find(name("u"), List.of("3", "é"))
                        .orElseThrow()
                        .parameters())
                .containsEntry("totalSize", "4");

        hive.tables().truncate(name("u"), Selection.ALL);
        assertThat(root.resolve("u/y=3/c=é")).isEmptyDirectory();
        hive.partitions().drop(name("u"), new Selection.Partial(List.of("3")), true, false);
        assertThat(root.resolve("u/y=3")).doesNotExist();
        hive.tables().drop(name("u"), true);
        hive.databases().drop(DatabaseName.of("shop"), true, false);
        assertThat(root.toFile().list()).containsExactly(".tarn-dropped");
        assertThat(root.resolve(".tarn-dropped")).isEmptyDirectory();
    }

    @Test
    void aMoveIsUndoneOnlyIfItsRenameNeverCommitted() throws IOException {
        HiveTable table = create("t", null, Map.of());
        Path file = write(root.resolve("t/rows"));
        new Directories(() -> root, new MoveNote(catalog.directory()))
                .move("file:" + root + "/t", "file:" + root + "/u");
        assertThat(file).doesNotExist();
        close();
        open();
        assertThat(file).exists();

        hive.tables().alter(table.name(), table.withName(name("u")), HiveTables.Alter.PLAIN);
        create("t", null, Map.of());
        close();
        open();
        assertThat(root.resolve("u/rows")).exists();
        assertThat(root.resolve("t")).isEmptyDirectory();
    }

    @Test
    void externalFilesSurviveEveryDrop() throws IOException {
        hive.databases().create(HiveDatabase.named(DatabaseName.of("d")));
        create("d.earlier", null, Map.of("EXTERNAL", "TRUE", "external.table.purge", "true"));
        create("d.with_it", null, EXTERNAL);
        create("d.loose", root.resolve("d.db"), EXTERNAL);
        hive.tables().drop(name("d.loose"), true);
        create("d.managed", null, Map.of());
        create("nested", root.resolve("d.db/managed/inner"), EXTERNAL);
        create("d.guest", root.resolve("d.db/with_it/guest"), Map.of());
        create("d.nested_too", root.resolve("d.db/managed/mine"), EXTERNAL);
        List<Path> kept = new ArrayList<>();
        for (String folder : List.of(".", "earlier", "with_it", "with_it/guest", "managed/inner", "managed/mine")) {
            kept.add(write(root.resolve("d.db/" + folder + "/rows")));
        }
        Path managed = write(root.resolve("d.db/managed/rows"));

        assertRefused(
                Kind.OTHER, "not a managed table", () -> hive.tables().truncate(name("d.earlier"), Selection.ALL));
        assertRefused(
                Kind.INVALID_OPERATION,
                "Another table",
                () -> hive.tables().truncate(name("d.managed"), Selection.ALL));
        hive.tables().drop(name("d.earlier"), true);
        hive.databases().drop(DatabaseName.of("d"), true, true);

        assertThat(kept).allMatch(Files::exists);
        assertThat(managed).doesNotExist();
    }

    @Test
    void nothingOutsideTheHiveDirectoryIsTouched(@TempDir Path outside) throws IOException {
        Path file = write(outside.resolve("t/rows"));
        Files.createSymbolicLink(Files.createDirectories(root).resolve("link"), outside);
        List<Path> locations =
                List.of(outside.resolve("t"), root.resolve("link/t"), root.resolve("../warehouse"), root, data);
        for (Path location : locations) {
            create("t", location, Map.of());
            assertRefused(
                    Kind.INVALID_OPERATION,
                    "outside its Hive directory",
                    () -> hive.tables().truncate(name("t"), Selection.ALL));
            hive.tables().drop(name("t"), true);
        }
        create("unmade", root.resolve("link/new"), Map.of());
        create("linking", null, Map.of());
        Files.createSymbolicLink(root.resolve("linking/out"), outside);
        hive.tables().drop(name("linking"), true);

        assertThat(outside.toFile().list()).containsExactly("t");
        assertThat(file).exists();
        assertThat(root.resolve("link")).isSymbolicLink();
        assertThat(data.resolve("warehouse")).isNotEmptyDirectory();
        assertThat(create("default.a/../..", null, Map.of()).storage().location())
                .isEqualTo("file:" + root + "/a-47--46--46--47--46--46-");
        assertRefused(
                Kind.OTHER,
                "would hold the data directory",
                () -> hive.locations().setRoot(data));
    }

    @Test
    void aRefusedBatchLeavesNothing() throws IOException {
        create("t", null, Map.of(), YEAR, CITY);
        write(root.resolve("t/y=2"));
        assertThatThrownBy(() -> add("t", "1,a", "2,b")).hasMessageContaining("y=2");
        assertThat(hive.partitions().names(name("t"), Selection.ALL, -1)).isEmpty();
        assertThat(root.resolve("t").toFile().list()).containsExactly("y=2");
    }

    @Test
    void tarnsDropDatabaseKeepsThemUntilTheRecycleBinLetsGo() throws IOException {
        List<String> rowsBefore = kind.query(
                data,
                "SELECT count(*) FROM `SDS` UNION ALL SELECT count(*) FROM `CDS` UNION ALL SELECT count(*) FROM `SERDES`");
        catalog.commit(change -> change.createDatabase("d", Map.of()));
        create("d.t", null, Map.of(), YEAR);
        add("d.t", "1");
        Path file = write(root.resolve("d.db/t/y=1/rows"));
        try (Snapshot snapshot = catalog.snapshot()) {
            Database database = snapshot.database("d").orElseThrow();
            assertThat(database.entries()).containsExactly(new Database.Entry("t", false, true));
            catalog.commit(change -> change.recycleBin().addDatabase(database));
        }
        catalog.commit(change -> change.createDatabase("d", Map.of()));
        assertThat(create("d.t", null, Map.of()).storage().location()).endsWith("/d-2.db/t");
        hive.tables().drop(name("d.t"), true);
        assertThat(file).exists();

        Recycled dropped = catalog.recycled().get(0);
        catalog.commit(change -> change.recycleBin().purge(dropped));
        hive.deleteDropped();
        assertThat(file).doesNotExist();
        assertThat(
                        kind.query(
                                data,
                                "SELECT count(*) FROM `SDS` UNION ALL SELECT count(*) FROM `CDS` UNION ALL SELECT count(*) FROM `SERDES`"))
                .isEqualTo(rowsBefore);
    }
}

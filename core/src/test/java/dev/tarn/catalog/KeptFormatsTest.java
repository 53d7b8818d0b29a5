package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.sqlite;
import static dev.tarn.catalog.Fixtures.tree;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.scenario.CatalogKind;
import dev.tarn.scenario.Scenario;
import dev.tarn.scenario.ScenarioRunner;
import dev.tarn.scenario.SessionClient;
import dev.tarn.session.Credential;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.StorageFormat;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every release opens the warehouses of all formats so far, and restores their backups. {@code -Dformat.update} makes the
 * current format's anew from its script, which is allowed only until that format is released.
 */
class KeptFormatsTest {
    private static final Path FORMATS = Path.of("src/test/formats");
    private static final String ARCHIVE = "warehouse.zip";
    private static final String DATA = "data";
    private static final String BACKUP = "backup";
    private static final String SCHEMA = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name";

    @TempDir
    Path folder;

    @BeforeAll
    static void update(@TempDir Path made) throws IOException {
        if (!Boolean.getBoolean("format.update")) {
            return;
        }
        Path data = made.resolve(DATA);
        try (Warehouse warehouse = Warehouse.open(data)) {
            run(warehouse, fileOf(StorageFormat.CURRENT, "make.sql"));
        }
        new Backups(new LocalStore(made.resolve(BACKUP))).backUp(data, null, Backups.Options.USUAL);
        // Free pages still have the absolute paths of finished work.
        sqlite(data, "VACUUM");
        pack(made, fileOf(StorageFormat.CURRENT, ARCHIVE));
    }

    static IntStream formats() {
        return IntStream.rangeClosed(1, StorageFormat.CURRENT);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aWarehouseOpensAndHasTheTablesOfANewOne(int format, @TempDir Path fresh) throws IOException {
        unpack(format);
        Catalog.open(fresh).close();
        Catalog.open(folder.resolve(DATA)).close();

        assertThat(schemaOf(folder.resolve(DATA)))
                .as("The catalog's tables need a migration, or -Dformat.update if this format is not released yet")
                .isEqualTo(schemaOf(fresh));
        assertAnswers(format, folder.resolve(DATA), Settings.defaults());
    }

    @ParameterizedTest
    @MethodSource("formats")
    void itsBackupComesBackInPostgres(int format) throws IOException {
        unpack(format);
        Path restored = folder.resolve("restored");
        Settings settings = CatalogKind.POSTGRES.settings(restored);

        new Backups(new LocalStore(folder.resolve(BACKUP))).restore(restored, settings.catalog(), null);
        // A backup leaves lakes to their owner.
        Files.move(folder.resolve(DATA).resolve(LakeCatalog.BUILT_IN), restored.resolve(LakeCatalog.BUILT_IN));

        assertAnswers(format, restored, settings);
    }

    private static void assertAnswers(int format, Path data, Settings settings) throws IOException {
        try (Warehouse warehouse = Warehouse.open(data, settings)) {
            warehouse.login("ann", "127.0.0.1", Credential.password("a phrase")).close();
            run(warehouse, fileOf(format, "answers.sql"));
        }
    }

    private static void run(Warehouse warehouse, Path script) throws IOException {
        try (Session session = warehouse.session()) {
            new ScenarioRunner(new SessionClient(session)).assertPasses(Scenario.read(script, Map.of()));
        }
    }

    private static List<String> schemaOf(Path data) {
        return sqlite(data, SCHEMA).stream()
                .map(statement -> statement.replaceAll("(\\s|--.*)+", " "))
                .toList();
    }

    private static Path fileOf(int format, String name) {
        return FORMATS.resolve(Integer.toString(format)).resolve(name);
    }

    private static void pack(Path made, Path archive) throws IOException {
        List<String> files = tree(made).stream()
                .filter(name -> Files.isRegularFile(made.resolve(name)))
                .toList();
        for (String name : files) {
            assertThat(Files.readString(made.resolve(name), ISO_8859_1)
                            .contains(made.getFileName().toString()))
                    .as("%s has a path of this machine", name)
                    .isFalse();
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (String name : files) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(made.resolve(name), zip);
            }
        }
    }

    private void unpack(int format) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(fileOf(format, ARCHIVE))) {
            Path root = zip.getPath("/");
            for (String name : tree(root)) {
                Files.copy(root.resolve(name), folder.resolve(name));
            }
        }
    }
}

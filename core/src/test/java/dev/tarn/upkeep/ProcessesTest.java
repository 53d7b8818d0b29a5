package dev.tarn.upkeep;

import static dev.tarn.catalog.Fixtures.createTable;
import static dev.tarn.catalog.Fixtures.load;
import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.table;
import static dev.tarn.catalog.Fixtures.tree;
import static dev.tarn.catalog.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.storage.LocalPlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on one warehouse. */
@Timeout(120)
class ProcessesTest {
    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    /** Creates and loads a table, then stops in the middle of a read, a load and a CTAS, until it is killed. */
    static final class Worker {
        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            Catalog catalog = Catalog.open(folder.resolve("data"));
            Table table = createTable(catalog, arguments[1], 1);
            load(catalog, table, table.partitions());
            Snapshot reading = catalog.snapshot();
            write(catalog.stage(table), table, table.partitions());
            Reservation export =
                    reserve(catalog, folder.resolve("lake/" + table.name())).orElseThrow();
            put(export.path().resolve("0.csv"), "half");
            System.out.println("waiting at version " + reading.version());
            System.in.read();
        }

        private Worker() {}
    }

    @AfterEach
    void killAll() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void twoStartAtOnceAndWhatTheyHoldIsKeptExactlyAsLongAsTheyLive() throws Exception {
        Path lake = Files.createDirectory(folder.resolve("lake"));
        start("a");
        start("b");
        for (Process process : started) {
            assertThat(process.inputReader()
                            .lines()
                            .filter(line -> line.startsWith("waiting"))
                            .findFirst())
                    .isPresent();
        }
        Path tables = folder.resolve("data/warehouse/tables");
        List<String> held = tree(tables);

        try (Catalog catalog = Catalog.open(folder.resolve("data"))) {
            catalog.commit(change -> change.drop(table(catalog, "a")));
            new CleanUp(catalog).tidy();
            assertThat(tree(tables)).isEqualTo(held);
            assertThat(reserve(catalog, lake.resolve("a"))).isEmpty();

            killAll();
            reserve(catalog, lake.resolve("a")).orElseThrow().close();
            new CleanUp(catalog).tidy();
            assertThat(tree(lake)).isEmpty();
            assertThat(tree(tables))
                    .filteredOn(path -> path.endsWith(".parquet"))
                    .hasSize(1);
            assertThat(catalog.storage()
                            .readable(table(catalog, "b")
                                    .partitions()
                                    .get(0)
                                    .files()
                                    .get(0)
                                    .stored()))
                    .exists();
        }
    }

    private void start(String table) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        started.add(new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.sqlite.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Worker.class.getName(),
                        folder.toString(),
                        table)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start());
    }

    private static Optional<Reservation> reserve(Catalog catalog, Path folder) {
        return catalog.lakeFolders().reserve(new LocalPlace(folder), Reservation.Kind.NEW, catalog::directory);
    }
}

package dev.tarn.backends;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** A warehouse whose backends are directories of one folder, and ways to look at them and to break them. */
final class Cluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Path folder;
    private final Settings settings;
    private Warehouse warehouse;
    private Session session;
    private int backends = 1;

    Cluster(Path folder, int backends) throws IOException {
        this(folder, backends, CatalogKind.SQLITE);
    }

    Cluster(Path folder, int backends, CatalogKind kind) throws IOException {
        this.folder = folder.toRealPath();
        this.settings = kind.settings(data());
        this.warehouse = Warehouse.open(data(), settings);
        this.session = newSession();
        while (this.backends < backends) {
            addBackend();
        }
    }

    Path data() {
        return folder.resolve("data");
    }

    /** The directory of the backend with this id. */
    Path disk(int id) {
        return id == 1 ? data().resolve("warehouse") : folder.resolve("disk" + id);
    }

    void addBackend() {
        run("ALTER SYSTEM ADD BACKEND '" + disk(++backends) + "'");
    }

    /** Its queries read the files, and no hot copy. */
    Session newSession() {
        Session opened = warehouse.session();
        opened.execute("SET enable_shortcuts = false");
        return opened;
    }

    Catalog openCatalog() {
        return Catalog.open(data(), settings.catalog());
    }

    void reopen() {
        warehouse.close();
        warehouse = Warehouse.open(data(), settings);
        session = newSession();
    }

    void run(String sql) {
        session.execute(sql).close();
    }

    /** Each row by the names of its columns. */
    List<Map<String, String>> rows(String sql) {
        try (Result result = session.execute(sql)) {
            List<Map<String, String>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int i = 0; i < result.fields().size(); i++) {
                    row.put(result.fields().get(i).name(), String.valueOf(result.text(i)));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    List<String> column(String name, String sql) {
        return rows(sql).stream()
                .map(row -> Objects.requireNonNull(row.get(name)))
                .toList();
    }

    /** The only row, with bars between its values. */
    String value(String sql) {
        return String.join("|", Iterables.getOnlyElement(rows(sql)).values());
    }

    /** The paths of all files within a backend. */
    List<String> files(int id) {
        try {
            return new LocalStore(disk(id)).list("");
        } catch (IOException deletedMeanwhile) {
            return files(id);
        }
    }

    List<String> dataFiles(int id) {
        return files(id).stream().filter(path -> path.endsWith(".parquet")).toList();
    }

    /** The backends on whose disks each live file of the table lies, whole. */
    Map<DataFile, Set<Integer>> copiesOnDisk(String table) throws IOException {
        Map<DataFile, Set<Integer>> copies = new LinkedHashMap<>();
        try (Catalog catalog = openCatalog();
                Snapshot snapshot = catalog.snapshot()) {
            for (Partition partition : snapshot.database("default")
                    .orElseThrow()
                    .table(table)
                    .orElseThrow()
                    .partitions()) {
                for (DataFile file : partition.allFiles()) {
                    Set<Integer> holders = new TreeSet<>();
                    for (int id = 1; id <= backends; id++) {
                        if (isWhole(disk(id).resolve(file.stored().path()), file.stored())) {
                            holders.add(id);
                        }
                    }
                    copies.put(file, holders);
                }
            }
        }
        assertThat(copies).isNotEmpty();
        return copies;
    }

    /** Flips bits all through each data file, in place, and sets its time back. */
    void corrupt(int id) throws IOException {
        for (String path : dataFiles(id)) {
            Path file = disk(id).resolve(path);
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                FileTime modified = Files.getLastModifiedTime(file);
                ByteBuffer one = ByteBuffer.allocate(1);
                for (long at = 40; at < channel.size() * 3 / 4; at += 1 + channel.size() / 50) {
                    channel.read(one.clear(), at);
                    channel.write(one.put(0, (byte) (one.get(0) + 1)).clear(), at);
                }
                Files.setLastModifiedTime(file, modified);
            } catch (NoSuchFileException cleanedUp) {
                // There is nothing left to damage.
            }
        }
    }

    /** As {@code rm -rf} does, again until nothing is written in between. */
    void delete(int id) {
        while (Files.exists(disk(id))) {
            try {
                MoreFiles.deleteRecursively(disk(id), RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException writtenMeanwhile) {
                Thread.onSpinWait();
            }
        }
    }

    /** Permissions do not stop root, so a plain file takes the place of the folder that all writes go to. */
    void blockWrites(int id) throws IOException {
        Path tables = disk(id).resolve("tables");
        for (int attempt = 0; !Files.isRegularFile(tables); attempt++) {
            if (Files.exists(tables)) {
                Files.move(tables, folder.resolve("aside" + id + "-" + attempt));
            }
            tables.toFile().createNewFile();
        }
    }

    void unblockWrites(int id) throws IOException {
        Files.delete(disk(id).resolve("tables"));
        if (Files.exists(folder.resolve("aside" + id + "-0"))) {
            Files.move(folder.resolve("aside" + id + "-0"), disk(id).resolve("tables"));
        }
    }

    /** Waits for upkeep, or for other threads. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            assertThat(Instant.now()).as(what).isBefore(deadline);
            Thread.sleep(20);
        }
    }

    @Override
    public void close() {
        warehouse.close();
    }

    private static boolean isWhole(Path path, StoredFile file) throws IOException {
        return Files.isRegularFile(path)
                && Hashing.crc32c().hashBytes(Files.readAllBytes(path)).padToLong() == file.checksum();
    }
}

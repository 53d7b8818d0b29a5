package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A warehouse, with a second view of its catalog and its disk. */
final class TestWarehouse implements AutoCloseable {
    private final Path directory;
    private final Warehouse warehouse;
    private final Session session;
    private final Catalog catalog;

    TestWarehouse(Path directory) {
        this(directory, Settings.defaults());
    }

    TestWarehouse(Path directory, Settings settings) {
        this.directory = directory;
        this.warehouse = Warehouse.open(directory, settings);
        this.session = warehouse.session();
        this.catalog = Catalog.open(directory);
    }

    Session newSession() {
        return warehouse.session();
    }

    Catalog catalog() {
        return catalog;
    }

    /** Gives the affected rows. */
    long run(String sql) {
        try (Result result = session.execute(sql)) {
            return result.affectedRows();
        }
    }

    /** Each row as its values with bars between them. */
    List<String> rows(String sql) {
        try (Result result = session.execute(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(IntStream.range(0, result.fields().size())
                        .mapToObj(result::text)
                        .collect(Collectors.joining("|")));
            }
            return rows;
        }
    }

    Table table(String name) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.database("default").orElseThrow().table(name).orElseThrow();
        }
    }

    List<DataFile> files(String table) {
        return table(table).partitions().stream()
                .flatMap(partition -> partition.files().stream())
                .toList();
    }

    Path path(DataFile file) {
        return catalog.storage().readable(file.stored());
    }

    List<Path> parquetFiles() throws IOException {
        try (Stream<Path> paths = Files.walk(directory.toRealPath())) {
            return paths.filter(path -> path.toString().endsWith(".parquet")).toList();
        }
    }

    void assertDiskHoldsOnly(String table) throws IOException {
        assertThat(parquetFiles())
                .containsExactlyInAnyOrderElementsOf(files(table).stream()
                        .filter(file -> !file.isInline())
                        .map(this::path)
                        .toList());
    }

    @Override
    public void close() {
        catalog.close();
        warehouse.close();
    }
}

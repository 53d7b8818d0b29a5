package dev.tarn.catalog;

import com.google.common.base.Joiner;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.schema.Column;
import dev.tarn.schema.Distribution;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.PartitionBounds;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.Partitioning;
import dev.tarn.schema.RangeBound;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Small tables and writes for the catalog's tests. The files hold a few bytes, since only the engine parses them. */
public final class Fixtures {
    public static final TableDefinition DEFINITION = new TableDefinition(
            List.of(new Column(1, "k", DataType.INT, false)),
            KeyModel.DUPLICATE,
            1,
            1,
            new Partitioning(Partitioning.Kind.RANGE, List.of(1)),
            new Distribution(List.of(1), 2),
            List.of(),
            "",
            Map.of());
    public static final FileStatistics THREE_ROWS = new FileStatistics(Map.of(0, 3L), List.of(), List.of(), Map.of());

    private Fixtures() {}

    public static PartitionDefinition partition(long n) {
        return new PartitionDefinition(
                "p" + n, new PartitionBounds.Range(RangeBound.of(n), RangeBound.of(n + 1)), 2, Map.of());
    }

    public static List<PartitionDefinition> partitions(int count) {
        return LongStream.range(0, count).mapToObj(Fixtures::partition).toList();
    }

    public static Database database(Snapshot snapshot) {
        return snapshot.database(Database.DEFAULT).orElseThrow();
    }

    public static Database database(Catalog catalog) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return database(snapshot);
        }
    }

    public static Table table(Catalog catalog, String name) {
        return database(catalog).table(name).orElseThrow();
    }

    public static Table createTable(Catalog catalog, String name, int partitions) {
        Database database = database(catalog);
        catalog.commit(change -> change.createTable(database, name, DEFINITION, partitions(partitions)));
        return table(catalog, name);
    }

    /** One file of three rows for each of the partitions. */
    public static TableEdit write(Staging staging, Table table, List<Partition> partitions) {
        List<NewFile> files = new ArrayList<>();
        for (Partition partition : partitions) {
            Path file = staging.path().resolve(partition.name()).resolve("data.parquet");
            put(file, "rows of " + partition.name());
            files.add(new NewFile(partition, file, THREE_ROWS));
        }
        TableEdit edit = new TableEdit(table);
        edit.add(staging.seal(files, table.definition().columns()));
        return edit;
    }

    public static void load(Catalog catalog, Table table, List<Partition> partitions) {
        try (Staging staging = catalog.stage(table)) {
            TableEdit files = write(staging, table, partitions);
            catalog.commit(change -> change.edit(files));
        }
    }

    public static void put(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static void flipABit(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
    }

    /** Runs the statements in one session, and gives the last one's rows with bars between their values. */
    public static List<String> rows(Warehouse warehouse, String... statements) {
        try (Session session = warehouse.session()) {
            List<List<Object>> rows = List.of();
            for (String statement : statements) {
                rows = session.execute(statement).toList();
            }
            return rows.stream().map(Joiner.on('|').useForNull("NULL")::join).toList();
        }
    }

    /** Everything below the directory, as relative paths in order. */
    public static List<String> tree(Path directory) {
        if (!Files.exists(directory)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.skip(1)
                    .map(path -> directory.relativize(path).toString())
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Runs SQL on the catalog's file from outside, and returns the first column of its rows. */
    public static List<String> sqlite(Path data, String sql) {
        return CatalogKind.SQLITE.query(data, sql);
    }
}

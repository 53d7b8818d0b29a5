package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the runs of one statement. Closing it leaves to clean-up whatever no commit has taken. */
final class RunWriter implements AutoCloseable {
    private final Catalog catalog;
    private final EngineConnection engine;
    private final List<Staging> folders = new ArrayList<>();

    /** A load's files, how many rows went into them, and how many had no place. */
    record Loaded(NewRun run, long rows, long leftOut) {}

    RunWriter(Catalog catalog, EngineConnection engine) {
        this.catalog = catalog;
        this.engine = engine;
    }

    EngineConnection engine() {
        return engine;
    }

    FileReader reader() {
        return new FileReader(catalog.storage(), engine);
    }

    Defaults defaults(Table table, ZonedDateTime now) {
        return new Defaults(table, catalog.rowNumbers(), now, engine);
    }

    Loaded load(Table table, Load load, NewPartitions rule) {
        // Only a load with a sieve has counted its rows. An estimate could be far too low.
        boolean few = load.sieve() != null && InlineFiles.suit(load.rows().estimatedRows(), load.partitions());
        return (few ? loadInline(table, load) : Optional.<Loaded>empty()).orElseGet(() -> loadFiles(table, load, rule));
    }

    /** Empty if a row is large, does not fit, has no partition or must be merged. Files deal with all those. */
    private Optional<Loaded> loadInline(Table table, Load load) {
        List<Column> columns = load.columns().written();
        List<Field> fields = new ArrayList<>(columns.stream().map(Column::field).toList());
        fields.add(new Field("fits", DataType.BOOLEAN));
        RoutedRows routed =
                new RoutedRows(load, load.rows(), defaults(table, load.fitting().now()));
        String sql = "SELECT %s, %s = %d FROM (%s)"
                .formatted(ColumnSql.names(columns), RoutedRows.FAULT, RoutedRows.NO_FAULT, routed.checkedSql());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Rows found = engine.query(sql, fields)) {
            while (found.next()) {
                @Nullable Object[] row = new Object[columns.size()];
                Arrays.setAll(row, found::get);
                rows.add(Arrays.asList(row));
                if (!Boolean.TRUE.equals(found.get(row.length)) || !InlineFiles.areSmall(rows)) {
                    return Optional.empty();
                }
            }
        }
        return new InlineFiles(table, columns)
                .route(rows, load.partitions())
                .map(run -> new Loaded(run, rows.size(), 0));
    }

    private Loaded loadFiles(Table table, Load load, NewPartitions rule) {
        List<Column> columns = load.columns().written();
        Staging folder = newFolder(table);
        DataFiles.Loaded loaded = new DataFiles(table, columns, folder, engine)
                .write(
                        load,
                        defaults(table, load.fitting().now()),
                        new PartitionMaker(catalog, table, load.partitions(), rule));
        NewRun run = folder.seal(loaded.files(), columns);
        boolean later = load.columns().coverage().isPartial()
                || TableProperty.SKIP_INDEX_ON_LOAD.valueIn(table.definition().properties());
        return new Loaded(later ? run : filtered(table, run), loaded.rows(), loaded.leftOut());
    }

    /** The columns that {@link #derive} and {@link #rewrite} need. */
    static List<Column> placedColumns(Table index) {
        return ColumnSql.with(index.definition().model().storedColumns(), Address.PARTITION);
    }

    /** As {@link #rewrite}, but very few rows go into the catalog. */
    NewRun derive(Table index, String rows, List<DataFile> sources) {
        List<Column> columns = index.definition().model().storedColumns();
        List<Partition> partitions = partitionsOf(index, sources);
        if (!InlineFiles.suit(sources.stream().mapToLong(DataFile::rows).sum(), partitions)) {
            return rewrite(index, rows, sources);
        }
        List<Column> placed = placedColumns(index);
        List<List<@Nullable Object>> fetched = engine.query(
                        "SELECT " + ColumnSql.names(placed) + " FROM (" + rows + ")",
                        placed.stream().map(Column::field).toList())
                .toList();
        if (!InlineFiles.areSmall(fetched)) {
            return rewrite(index, reader().given(fetched, placed), sources);
        }
        List<DataFile> files = new ArrayList<>();
        for (Partition partition : partitions) {
            List<List<@Nullable Object>> own = fetched.stream()
                    .filter(row -> Objects.equals(row.get(columns.size()), partition.id()))
                    .map(row -> row.subList(0, columns.size()))
                    .toList();
            if (!own.isEmpty()) {
                files.add(new InlineFiles(index, columns).file(partition, own));
            }
        }
        return new NewRun(partitions, files);
    }

    /** Writes merged rows that come from these files, which bound their number and name their partitions. */
    NewRun rewrite(Table index, String rows, List<DataFile> sources) {
        List<Column> columns = index.definition().model().storedColumns();
        List<Partition> partitions = partitionsOf(index, sources);
        Map<Long, Long> expected = sources.stream()
                .collect(Collectors.groupingBy(DataFile::partitionId, Collectors.summingLong(DataFile::rows)));
        Staging folder = newFolder(index);
        return filtered(
                index,
                folder.seal(
                        new DataFiles(index, columns, folder, engine)
                                .write(
                                        rows,
                                        partitions,
                                        i -> expected.getOrDefault(
                                                partitions.get(i).id(), 0L)),
                        columns));
    }

    private NewRun filtered(Table index, NewRun run) {
        new FilterWriter(catalog, engine).addTo(index, run.files());
        return run;
    }

    @Override
    public void close() {
        folders.forEach(Staging::close);
        folders.clear();
    }

    Staging newFolder(Table index) {
        Staging folder = catalog.stage(index);
        folders.add(folder);
        return folder;
    }

    private static List<Partition> partitionsOf(Table index, List<DataFile> files) {
        Set<Long> ids = files.stream().map(DataFile::partitionId).collect(Collectors.toSet());
        return index.partitions().stream()
                .filter(partition -> ids.contains(partition.id()))
                .toList();
    }
}

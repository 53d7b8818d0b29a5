package dev.tarn.write;

import com.google.common.collect.Maps;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.catalog.NewFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.formats.RowSource;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.MergeRule;
import dev.tarn.schema.Column;
import dev.tarn.storage.Disk;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.SortedFiles.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/** Turns a load into sorted files in one folder, each with what the catalog keeps about it. */
final class DataFiles {
    /** Files this small, where a partition has several, show that the load's estimate was far too high. */
    private static final long TINY_FILE_ROWS = FileLayout.ROWS_PER_FILE / 8;

    private static final int LIKELY_NEW_PARTITIONS = 30;

    /** One run of the engine over a load. */
    private record Pass(TabletRouter router, List<Written> files) {
        long rows() {
            return files.stream().mapToLong(Written::rows).sum();
        }

        boolean isFragmented() {
            long groups = files.stream()
                    .map(file -> router.layout().groupOf(file.number()))
                    .distinct()
                    .count();
            return files.size() > groups && rows() < files.size() * TINY_FILE_ROWS;
        }
    }

    /** {@code rows} counts those that had a place, before any were merged. */
    record Loaded(List<NewFile> files, long rows, long leftOut) {}

    private final Table table;
    private final List<Column> columns;
    private final Staging folder;
    private final EngineConnection engine;
    private final SortedFiles sortedFiles;

    DataFiles(Table table, List<Column> columns, Staging folder, EngineConnection engine) {
        this.table = table;
        this.columns = columns;
        this.folder = folder;
        this.engine = engine;
        this.sortedFiles = new SortedFiles(table.definition(), columns, engine);
    }

    Loaded write(Load load, Defaults defaults, PartitionMaker maker) {
        List<Partition> partitions = maker.partitions();
        double evenShare = (double) load.rows().estimatedRows()
                / Math.max(partitions.size(), maker.grows() ? LIKELY_NEW_PARTITIONS : 1);
        TabletRouter router = new TabletRouter(
                table.definition(),
                new FileLayout(partitions, partition -> evenShare, folder::layout),
                maker.routing());
        try (Callbacks callbacks = engine.callbacks()) {
            Rejections rejections = new Rejections(load, defaults, callbacks);
            try {
                String rows = checked(load, defaults, router, rejections, callbacks);
                Pass pass = load.columns().merges()
                        ? run(merged(rows, partitions, callbacks), partitions, partition -> evenShare)
                        : new Pass(router, writeSorted(rows));
                return new Loaded(finish(pass, partitions), router.rows(), rejections.leftOut());
            } catch (TarnException failure) {
                throw rejections.locate(router).orElse(failure);
            }
        }
    }

    /** Writes rows that fit their columns, are merged, and know their {@link Address#PARTITION}. */
    List<NewFile> write(String rows, List<Partition> partitions, IntToDoubleFunction expectedRows) {
        return finish(run(rows, partitions, expectedRows), partitions);
    }

    /** The rows that have a place, with their {@link RoutedRows#FILE} and, if they will merge, their order. */
    private String checked(
            Load load, Defaults defaults, TabletRouter router, Rejections rejections, Callbacks callbacks) {
        RowSource source = load.rows();
        List<Column> kept = columns;
        if (load.columns().merges()) {
            kept = ColumnSql.with(columns, Address.ORDER);
            source = new RowSource(
                    "SELECT *, row_number() OVER () AS " + Address.ORDER.physicalName() + " FROM (" + source.sql()
                            + ")",
                    source.fields(),
                    source.estimatedRows());
        }
        RoutedRows routed = new RoutedRows(load, source, defaults);
        boolean stops = load.fitting().strict() && load.sieve() == null;
        return "SELECT %s, %s AS %s FROM (%s)%s"
                .formatted(
                        ColumnSql.names(kept),
                        stops ? rejections.fileOrFailure(routed) : RoutedRows.FILE,
                        RoutedRows.FILE,
                        routed.sql(router, callbacks),
                        stops ? "" : " WHERE " + rejections.hasFile(routed));
    }

    private String merged(String checked, List<Partition> partitions, Callbacks callbacks) {
        JavaFunction.Body partitionId = (files, rows, ids) -> {
            for (int row = 0; row < rows; row++) {
                ids.setLong(
                        row,
                        partitions
                                .get(FileLayout.partitionOf(files.get(0).getLong(row)))
                                .id());
            }
        };
        String placed = "SELECT *, %s AS %s FROM (%s)"
                .formatted(
                        callbacks.call(
                                partitionId, List.of(DataType.BIGINT), List.of(RoutedRows.FILE), DataType.BIGINT),
                        Address.PARTITION.physicalName(),
                        checked);
        return new MergeRule(table.definition(), engine)
                .merge(placed, columns, ColumnSql.with(columns, Address.PARTITION));
    }

    private Pass run(String rows, List<Partition> partitions, IntToDoubleFunction expectedRows) {
        TabletRouter router =
                new TabletRouter(table.definition(), new FileLayout(partitions, expectedRows, folder::layout));
        try (Callbacks callbacks = engine.callbacks()) {
            return new Pass(
                    router,
                    writeSorted("SELECT *, %s AS %s FROM (%s)"
                            .formatted(router.placedFileSql(callbacks), RoutedRows.FILE, rows)));
        }
    }

    private List<Written> writeSorted(String routed) {
        return sortedFiles.write(
                "SELECT %s, %s FROM (%s)".formatted(sortedFiles.storedColumns(), RoutedRows.FILE, routed),
                folder.path());
    }

    private List<NewFile> finish(Pass pass, List<Partition> partitions) {
        return describe(pass.isFragmented() ? repack(pass, partitions) : pass, partitions);
    }

    /** Writes the same rows again, now that their number in each partition is known. */
    private Pass repack(Pass first, List<Partition> partitions) {
        List<Long> ids = first.files().stream()
                .map(file ->
                        partitions.get(FileLayout.partitionOf(file.number())).id())
                .toList();
        String rows = "SELECT %s, %s AS %s FROM %s"
                .formatted(
                        ColumnSql.select(columns, SortedFiles::loaded),
                        EngineSql.perFile(ids),
                        Address.PARTITION.physicalName(),
                        SortedFiles.scan(first.files()));
        Pass second = run(rows, partitions, first.router()::rowsOf);
        for (Written file : first.files()) {
            try {
                Files.delete(file.path());
            } catch (IOException failure) {
                throw Disk.failure("delete " + file.path(), failure);
            }
        }
        return second;
    }

    private List<NewFile> describe(Pass pass, List<Partition> partitions) {
        List<Written> written = pass.files().stream()
                .sorted(Comparator.comparingLong(Written::number))
                .toList();
        Map<Long, Map<Integer, Long>> routed = pass.router().rowsByFile();
        Map<Long, Long> writtenRows =
                written.stream().collect(Collectors.groupingBy(Written::number, Collectors.summingLong(Written::rows)));
        requireAgreement(writtenRows.equals(Maps.transformValues(
                routed,
                buckets -> buckets.values().stream().mapToLong(Long::longValue).sum())));
        KeyRanges keys = new KeyRanges(table.definition().shortKeyColumns(), written, engine);
        List<NewFile> files = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            Written file = written.get(i);
            Partition partition = partitions.get(FileLayout.partitionOf(file.number()));
            Map<Integer, Long> buckets = Objects.equals(writtenRows.get(file.number()), file.rows())
                    ? routed.getOrDefault(file.number(), Map.of())
                    : recount(file, partition);
            FileStatistics statistics = new FileStatistics(buckets, keys.least(i), keys.greatest(i), file.bounds());
            requireAgreement(statistics.rows() == file.rows());
            files.add(new NewFile(partition, file.path(), statistics));
        }
        return files;
    }

    /**
     * The rows by bucket of one of several files with the same number. The engine begins another after about a million
     * rows; sorting all of them as one would take a sixth longer.
     */
    private Map<Integer, Long> recount(Written file, Partition partition) {
        TabletRouter router = new TabletRouter(table.definition(), new FileLayout(List.of(partition), any -> 0));
        try (Callbacks callbacks = engine.callbacks()) {
            engine.execute("SELECT count(%s) FROM (SELECT %s, %s AS %s FROM %s)"
                    .formatted(
                            router.placedFileSql(callbacks),
                            ColumnSql.select(columns, SortedFiles::loaded),
                            EngineSql.literal(partition.id(), DataType.BIGINT),
                            Address.PARTITION.physicalName(),
                            SortedFiles.scan(List.of(file))));
        }
        return router.rowsByFile().getOrDefault(0L, Map.of());
    }

    /** The router's counts become the catalog's, and hold only if the engine showed it every row once. */
    private static void requireAgreement(boolean agreed) {
        if (!agreed) {
            throw new TarnException(
                    ErrorCode.INTERNAL,
                    "The files that the engine wrote do not match the rows that were routed",
                    "No row was written. This is a fault in Tarn; please report the statement.");
        }
    }
}

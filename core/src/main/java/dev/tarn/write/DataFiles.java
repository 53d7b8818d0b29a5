package dev.tarn.write;

import dev.tarn.catalog.FileStatistics;
import dev.tarn.catalog.NewFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.SortedFiles.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntToDoubleFunction;

/** Turns a load into sorted files in one folder, each with what the catalog keeps about it. */
final class DataFiles {
    /** Files this small, where a partition has several, show that the load's estimate was far too high. */
    private static final long TINY_FILE_ROWS = FileLayout.ROWS_PER_FILE / 8;

    /** One run of the engine over a load. */
    private record Pass(TabletRouter router, List<Written> files) {
        long rows() {
            return files.stream().mapToLong(Written::rows).sum();
        }

        boolean isFragmented() {
            long partitions = files.stream()
                    .map(file -> FileLayout.partitionOf(file.number()))
                    .distinct()
                    .count();
            return files.size() > partitions && rows() < files.size() * TINY_FILE_ROWS;
        }
    }

    private final Table table;
    private final Path folder;
    private final EngineConnection engine;
    private final SortedFiles sortedFiles;

    DataFiles(Table table, Path folder, EngineConnection engine) {
        this.table = table;
        this.folder = folder;
        this.engine = engine;
        this.sortedFiles = new SortedFiles(table.definition(), engine);
    }

    List<NewFile> write(Load load) {
        double evenShare =
                (double) load.rows().estimatedRows() / load.partitions().size();
        Pass pass = run(load, partition -> evenShare);
        return describe(pass.isFragmented() ? repack(pass, load) : pass, load.partitions());
    }

    private Pass run(Load load, IntToDoubleFunction expectedRows) {
        TabletRouter router = new TabletRouter(table.definition(), new FileLayout(load.partitions(), expectedRows));
        try (Callbacks callbacks = engine.callbacks()) {
            Rejections rejections = new Rejections(table, load, engine, callbacks);
            RoutedRows routed = new RoutedRows(table, load, load.rows(), engine);
            boolean strict = load.fitting().strict();
            String rows = "SELECT %s, %s AS %s FROM (%s)%s"
                    .formatted(
                            sortedFiles.storedColumns(),
                            strict ? rejections.fileOrFailure(routed) : RoutedRows.FILE,
                            RoutedRows.FILE,
                            routed.sql(router, callbacks),
                            strict ? "" : " WHERE " + RoutedRows.FILE + " IS NOT NULL");
            try {
                return new Pass(router, sortedFiles.write(rows, folder));
            } catch (TarnException failure) {
                throw rejections.locate(router).orElse(failure);
            }
        }
    }

    /** Writes the same rows again, now that their number in each partition is known. */
    private Pass repack(Pass first, Load load) {
        List<Column> columns = table.definition().columns();
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            values.add(SortedFiles.loaded(columns.get(i)) + " AS " + RowSource.column(i));
        }
        RowSource rows = new RowSource(
                "SELECT " + values + " FROM " + SortedFiles.scan(first.files()),
                columns.stream().map(Column::field).toList(),
                first.rows());
        Fitting exact = new Fitting(true, load.fitting().now(), null);
        Pass second = run(
                new Load(rows, ColumnMapping.inOrder(table, columns), load.partitions(), exact),
                first.router()::rowsOf);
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
        requireAgreement(written.size() == routed.size());
        KeyRanges keys = new KeyRanges(table.definition().shortKeyColumns(), written, engine);
        List<NewFile> files = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            Written file = written.get(i);
            FileStatistics statistics = new FileStatistics(
                    routed.getOrDefault(file.number(), Map.of()), keys.least(i), keys.greatest(i), file.bounds());
            requireAgreement(statistics.rows() == file.rows());
            files.add(new NewFile(partitions.get(FileLayout.partitionOf(file.number())), file.path(), statistics));
        }
        return files;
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

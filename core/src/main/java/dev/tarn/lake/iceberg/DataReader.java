package dev.tarn.lake.iceberg;

import com.google.common.collect.Lists;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/** The live rows of a table's data files, in stored form. It numbers the files that it is asked about. */
final class DataReader {
    static final String FILE = "file_number";
    static final String POSITION = "row_position";

    private final Table table;
    private final TableIo io;
    private final EngineConnection engine;
    private final List<FileScanTask> numbered = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    DataReader(Table table, TableIo io, EngineConnection engine) {
        this.table = table;
        this.io = io;
        this.engine = engine;
    }

    /** The snapshot's files that may hold rows that meet the filter, each with the delete files that apply to it. */
    List<FileScanTask> plan(@Nullable Snapshot snapshot, Expression filter) {
        if (snapshot == null) {
            return List.of();
        }
        try (CloseableIterable<FileScanTask> tasks = table.newScan()
                .useSnapshot(snapshot.snapshotId())
                .filter(filter)
                .planFiles()) {
            // Manifests are read in parallel; this order keeps rows in the order in which they were written.
            return Lists.newArrayList(tasks).stream()
                    .sorted(Comparator.<FileScanTask>comparingLong(
                                    task -> task.file().dataSequenceNumber())
                            .thenComparing(task -> task.file().location()))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The file that a row's {@link #FILE} names. */
    FileScanTask task(long number) {
        return numbered.get((int) number);
    }

    /** A SELECT of the columns, named by {@link IcebergTypes#column}, and of each row's file and position if asked. */
    String rows(List<FileScanTask> tasks, List<NestedField> columns, boolean addressed) {
        if (tasks.isEmpty()) {
            return columns.stream()
                    .map(column ->
                            ValueSql.constant(null, column.type()) + " AS " + IcebergTypes.column(column.fieldId()))
                    .collect(Collectors.joining(
                            ", ", "SELECT ", ", 0::BIGINT AS " + FILE + ", 0::BIGINT AS " + POSITION + " WHERE false"));
        }
        FileGroups groups = new FileGroups(table, io, engine);
        List<DataFile> files = tasks.stream().map(FileScanTask::file).toList();
        List<Roaring64Bitmap> deleted = DeletedPositions.of(tasks, groups, io, engine);
        EqualityDeletes equality = new EqualityDeletes(table, tasks);
        String rows = groups.select(
                files,
                equality.withKeys(columns),
                file -> !deleted.get(file).isEmpty(),
                (members, from) -> (addressed ? address(tasks, members) : "")
                        + equality.scope(files, members)
                        + from
                        + withoutDeleted(members.stream().map(deleted::get).toList()));
        return equality.apply(rows, groups);
    }

    private String address(List<FileScanTask> tasks, List<Integer> members) {
        return ", %s AS %s, file_row_number AS %s"
                .formatted(FileGroups.perFile(members, i -> number(tasks.get(i))), FILE, POSITION);
    }

    private int number(FileScanTask task) {
        return numbers.computeIfAbsent(task.file().location(), location -> {
            numbered.add(task);
            return numbered.size() - 1;
        });
    }

    private String withoutDeleted(List<Roaring64Bitmap> deleted) {
        if (deleted.get(0).isEmpty()) {
            return "";
        }
        JavaFunction.Body isLive = (arguments, rows, results) -> {
            InputVector file = arguments.get(0);
            InputVector position = arguments.get(1);
            for (int row = 0; row < rows; row++) {
                results.set(row, !deleted.get((int) file.getLong(row)).contains(position.getLong(row)));
            }
        };
        return " WHERE "
                + engine.statementCallbacks()
                        .callPure(
                                isLive,
                                List.of(DataType.BIGINT, DataType.BIGINT),
                                List.of("CAST(file_index AS BIGINT)", "file_row_number"),
                                DataType.BOOLEAN);
    }
}

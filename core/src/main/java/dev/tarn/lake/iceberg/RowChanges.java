package dev.tarn.lake.iceberg;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** UPDATE and DELETE. They write each file that holds a changed row again, so readers need no delete files. */
final class RowChanges {
    private final IcebergTable owner;
    private final Table table;
    private final String branch;
    private final RowSource changes;
    private final EngineConnection engine;
    private final List<String> updated;

    RowChanges(IcebergTable owner, String branch, RowSource changes) {
        this.owner = owner;
        this.table = owner.table();
        this.branch = branch;
        this.changes = changes;
        engine = owner.workspace().engine();
        updated = changes.fields().stream()
                .skip(IcebergTable.ADDRESS.size())
                .map(Field::name)
                .toList();
    }

    long run() {
        DataWriter writer = owner.writer(DataWriter.targetBytes(table.properties()));
        return owner.workspace().withScratch(scratch -> {
            // The conditions and the new values are computed once, and kept.
            engine.execute(
                    "COPY (" + storedChanges() + ") TO " + EngineSql.text(scratch.toString()) + " (FORMAT parquet)");
            String kept = "read_parquet(" + EngineSql.fileList(List.of(scratch)) + ", hive_partitioning = false)";
            Map<FileScanTask, Long> counts = countByFile(kept);
            if (!counts.isEmpty()) {
                long base = table.snapshot(branch).snapshotId();
                List<FileScanTask> remaining = counts.entrySet().stream()
                        .filter(count -> !updated.isEmpty()
                                || count.getValue() < count.getKey().file().recordCount())
                        .map(Map.Entry::getKey)
                        .toList();
                writer.write(changedRows(remaining, kept), () -> {}, files -> commit(base, counts.keySet(), files));
            }
            return counts.values().stream().mapToLong(count -> count).sum();
        });
    }

    private String storedChanges() {
        ValueSql values = new ValueSql(owner.workspace());
        StringJoiner items = new StringJoiner(", ")
                .add(RowSource.column(0) + " AS " + DataReader.FILE)
                .add(RowSource.column(1) + " AS " + DataReader.POSITION);
        for (int i = IcebergTable.ADDRESS.size(); i < changes.fields().size(); i++) {
            Field field = changes.fields().get(i);
            NestedField column = table.schema().asStruct().field(field.name());
            items.add(values.stored(RowSource.column(i), field.type(), column) + " AS "
                    + IcebergTypes.column(column.fieldId()));
        }
        return "SELECT " + items + " FROM (" + changes.sql() + ")";
    }

    private Map<FileScanTask, Long> countByFile(String kept) {
        Map<FileScanTask, Long> counts = new LinkedHashMap<>();
        for (List<@Nullable Object> file :
                engine.execute("SELECT %1$s, count(DISTINCT %2$s), count(*) FROM %3$s GROUP BY %1$s ORDER BY %1$s"
                        .formatted(DataReader.FILE, DataReader.POSITION, kept))) {
            if (!updated.isEmpty() && !Objects.equals(file.get(1), file.get(2))) {
                throw new TarnException(
                        ErrorCode.SUBQUERY_ROWS,
                        "A row of '" + owner.name() + "' matches more than one row of FROM",
                        "Make the condition match each row at most once.");
            }
            counts.put(owner.reader().task((Long) Objects.requireNonNull(file.get(0))), (Long)
                    Objects.requireNonNull(file.get(1)));
        }
        return counts;
    }

    private String changedRows(List<FileScanTask> tasks, String kept) {
        List<NestedField> columns = table.schema().columns();
        String items = columns.stream()
                .map(column -> (updated.contains(column.name())
                                ? "CASE WHEN changed.%2$s IS NULL THEN live.%1$s ELSE changed.%1$s END AS %1$s"
                                : "live.%1$s")
                        .formatted(IcebergTypes.column(column.fieldId()), DataReader.FILE))
                .collect(Collectors.joining(", "));
        return "SELECT %1$s FROM (%2$s) AS live %3$s JOIN %4$s AS changed ON live.%5$s = changed.%5$s AND live.%6$s = changed.%6$s"
                .formatted(
                        items,
                        owner.reader().rows(tasks, columns, true),
                        updated.isEmpty() ? "ANTI" : "LEFT",
                        kept,
                        DataReader.FILE,
                        DataReader.POSITION);
    }

    private void commit(long base, Set<FileScanTask> replaced, List<DataFile> files) {
        OverwriteFiles overwrite =
                table.newOverwrite().toBranch(branch).validateFromSnapshot(base).validateNoConflictingDeletes();
        replaced.forEach(task -> overwrite.deleteFile(task.file()));
        files.forEach(overwrite::addFile);
        try {
            overwrite.commit();
        } catch (ValidationException changedMeanwhile) {
            throw Failures.conflict(owner.name(), changedMeanwhile);
        }
    }
}

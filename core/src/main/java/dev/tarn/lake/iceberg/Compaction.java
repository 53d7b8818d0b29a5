package dev.tarn.lake.iceberg;

import dev.tarn.formats.RowSource;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.DeleteFileSet;
import org.jspecify.annotations.Nullable;

/** OPTIMIZE: writes the main branch's files of the wrong size, and those with deleted rows, again. */
final class Compaction {
    private static final long MIN_INPUT_FILES = 5;

    private final IcebergTable owner;
    private final Table table;
    private final long target;
    private final long least;
    private final long most;
    private final long minInputFiles;

    Compaction(IcebergTable owner, Statement.Rewrite statement) {
        this.owner = owner;
        this.table = owner.table();
        Map<Statement.Rewrite.Option, Long> options = statement.options();
        target = options.getOrDefault(
                Statement.Rewrite.Option.TARGET_FILE_SIZE, DataWriter.targetBytes(table.properties()));
        least = options.getOrDefault(Statement.Rewrite.Option.MIN_FILE_SIZE, (long) (target * 0.75));
        most = options.getOrDefault(Statement.Rewrite.Option.MAX_FILE_SIZE, (long) (target * 1.8));
        minInputFiles = options.getOrDefault(Statement.Rewrite.Option.MIN_INPUT_FILES, MIN_INPUT_FILES);
        if (target < 1 || least > target || most < target || minInputFiles < 1) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The options of OPTIMIZE contradict each other",
                    statement.position(),
                    "The target size must be positive and lie between the least and the greatest, and MIN_INPUT_FILES must be at least 1.");
        }
    }

    static Rows manifests(Table table) {
        if (table.currentSnapshot() != null) {
            table.rewriteManifests().clusterBy(file -> 0).commit();
        }
        return Rows.of(List.of(new Field("summary", DataType.VARCHAR)), List.of(List.of("Optimize table successful")));
    }

    Rows run(@Nullable RowSource inPartitions) {
        Snapshot base = table.currentSnapshot();
        List<FileScanTask> all = owner.reader().plan(base, Expressions.alwaysTrue());
        Map<List<Object>, List<FileScanTask>> candidates = all.stream()
                .filter(task -> task.file().fileSizeInBytes() < least || isUrgent(task))
                .collect(Collectors.groupingBy(
                        task -> FileGroups.partitionOf(task.file()), LinkedHashMap::new, Collectors.toList()));
        if (inPartitions != null) {
            candidates.keySet().retainAll(partitions(inPartitions));
        }
        List<FileScanTask> chosen = candidates.values().stream()
                .filter(this::isWorthIt)
                .flatMap(List::stream)
                .toList();
        Set<DeleteFile> spent = spentDeletes(all, chosen);
        List<DataFile> written = chosen.isEmpty()
                ? List.of()
                : owner.writer(target)
                        .write(
                                owner.reader().rows(chosen, table.schema().columns(), false),
                                () -> {},
                                files -> commit(base, chosen, spent, files));
        return Rows.of(
                Stream.of("rewritten_data_files_count", "rewritten_delete_files_count", "new_data_files_count")
                        .map(name -> new Field(name, DataType.BIGINT))
                        .toList(),
                List.of(List.of((long) chosen.size(), (long) spent.size(), (long) written.size())));
    }

    private boolean isUrgent(FileScanTask task) {
        return task.file().fileSizeInBytes() > most
                || !task.deletes().isEmpty()
                || task.file().specId() != table.spec().specId();
    }

    private boolean isWorthIt(List<FileScanTask> partition) {
        long bytes = partition.stream()
                .mapToLong(task -> task.file().fileSizeInBytes())
                .sum();
        return partition.stream().anyMatch(this::isUrgent)
                || (partition.size() > 1 && (partition.size() >= minInputFiles || bytes > target));
    }

    private Set<List<Object>> partitions(RowSource addresses) {
        return owner
                .workspace()
                .engine()
                .execute("SELECT DISTINCT " + RowSource.column(0) + " FROM (" + addresses.sql() + ")")
                .stream()
                .map(file -> FileGroups.partitionOf(owner.reader()
                        .task((Long) Objects.requireNonNull(file.get(0)))
                        .file()))
                .collect(Collectors.toSet());
    }

    /** The delete files that apply to no file that stays. */
    private static Set<DeleteFile> spentDeletes(List<FileScanTask> all, List<FileScanTask> chosen) {
        Set<DeleteFile> spent = DeleteFileSet.create();
        chosen.forEach(task -> spent.addAll(task.deletes()));
        Set<FileScanTask> leaving = new HashSet<>(chosen);
        all.stream()
                .filter(task -> !leaving.contains(task))
                .forEach(task -> task.deletes().forEach(spent::remove));
        return spent;
    }

    private void commit(Snapshot base, List<FileScanTask> replaced, Set<DeleteFile> spent, List<DataFile> files) {
        RewriteFiles rewrite = table.newRewrite().validateFromSnapshot(base.snapshotId());
        replaced.forEach(task -> rewrite.deleteFile(task.file()));
        spent.forEach(rewrite::deleteFile);
        files.forEach(rewrite::addFile);
        try {
            rewrite.commit();
        } catch (ValidationException changedMeanwhile) {
            throw Failures.conflict(owner.name(), changedMeanwhile);
        }
    }
}

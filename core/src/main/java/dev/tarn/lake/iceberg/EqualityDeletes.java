package dev.tarn.lake.iceberg;

import dev.tarn.types.TarnException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DeleteFileSet;

/** Takes out the rows that equality delete files name: those of older files, in the same partition or in any. */
final class EqualityDeletes {
    private static final long ANY_PARTITION = -1;

    private final Table table;
    private final Map<Set<Integer>, Set<DeleteFile>> byColumns = new LinkedHashMap<>();
    private final Map<List<Object>, Integer> partitions = new HashMap<>();

    EqualityDeletes(Table table, List<FileScanTask> tasks) {
        this.table = table;
        for (FileScanTask task : tasks) {
            for (DeleteFile file : task.deletes()) {
                if (file.content() == FileContent.EQUALITY_DELETES) {
                    byColumns
                            .computeIfAbsent(new TreeSet<>(file.equalityFieldIds()), ids -> DeleteFileSet.create())
                            .add(file);
                }
            }
        }
    }

    /** These columns, and those that rows are matched by, which may have been dropped since. */
    List<NestedField> withKeys(List<NestedField> columns) {
        Map<Integer, NestedField> all = new LinkedHashMap<>();
        columns.forEach(column -> all.put(column.fieldId(), column));
        byColumns.keySet().forEach(ids -> ids.forEach(id -> all.computeIfAbsent(id, this::column)));
        return List.copyOf(all.values());
    }

    /** What a scan of data files must select for {@link #apply}, each with a comma before it. */
    String scope(List<? extends ContentFile<?>> files, List<Integer> members) {
        return byColumns.isEmpty()
                ? ""
                : ", %s AS sequence, %s AS part"
                        .formatted(
                                FileGroups.perFile(members, i -> files.get(i).dataSequenceNumber()),
                                FileGroups.perFile(members, i -> partition(files.get(i))));
    }

    String apply(String rows, FileGroups groups) {
        String live = rows;
        for (Map.Entry<Set<Integer>, Set<DeleteFile>> entry : byColumns.entrySet()) {
            List<DeleteFile> files = List.copyOf(entry.getValue());
            List<NestedField> keys = entry.getKey().stream().map(this::column).toList();
            String deletes = groups.select(files, keys, file -> false, (members, from) -> scope(files, members) + from);
            String same = entry.getKey().stream()
                    .map(id -> "(live.%1$s IS NOT DISTINCT FROM gone.%1$s)".formatted(IcebergTypes.column(id)))
                    .collect(Collectors.joining(" AND "));
            // Two joins rather than one with OR, which the engine could not hash.
            for (boolean global : files.stream()
                    .map(file -> partition(file) == ANY_PARTITION)
                    .distinct()
                    .toList()) {
                live =
                        "SELECT live.* FROM (%s) AS live ANTI JOIN (SELECT * FROM (%s) WHERE part %s %s) AS gone ON %s AND gone.sequence > live.sequence%s"
                                .formatted(
                                        live,
                                        deletes,
                                        global ? "=" : "<>",
                                        ANY_PARTITION,
                                        same,
                                        global ? "" : " AND gone.part = live.part");
            }
        }
        return live;
    }

    private long partition(ContentFile<?> file) {
        return Objects.requireNonNull(table.specs().get(file.specId())).isUnpartitioned()
                ? ANY_PARTITION
                : partitions.computeIfAbsent(FileGroups.partitionOf(file), values -> partitions.size());
    }

    /** The newest form of the column, which is the widest. */
    private NestedField column(int id) {
        return table.schemas().values().stream()
                .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
                .map(schema -> schema.asStruct().field(id))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> TarnException.unsupported(
                        "An Iceberg equality delete on a member of a struct",
                        null,
                        "Compact the table with the engine that wrote it."));
    }
}

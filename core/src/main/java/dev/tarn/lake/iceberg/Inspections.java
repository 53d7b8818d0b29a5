package dev.tarn.lake.iceberg;

import dev.tarn.formats.RowSource;
import dev.tarn.types.DataType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Dremio's functions that show a table's metadata. Maps and lists are text. */
public final class Inspections {
    public static final List<String> NAMES =
            List.of("table_history", "table_snapshot", "table_files", "table_partitions", "table_manifests");

    private final Table table;
    private final Workspace workspace;

    Inspections(IcebergTable owner) {
        table = owner.table();
        workspace = owner.workspace();
    }

    RowSource rows(String function) {
        return switch (function) {
            case "table_history" -> history();
            case "table_snapshot" -> snapshots();
            case "table_files" -> files();
            case "table_partitions" -> partitions();
            default -> manifests();
        };
    }

    private RowSource history() {
        Set<Long> ancestors = new HashSet<>(SnapshotUtil.currentAncestorIds(table));
        return new Sheet<HistoryEntry>(workspace)
                .moment("made_current_at", HistoryEntry::timestampMillis)
                .number("snapshot_id", HistoryEntry::snapshotId)
                .number(
                        "parent_id",
                        entry -> Optional.ofNullable(table.snapshot(entry.snapshotId()))
                                .map(Snapshot::parentId)
                                .orElse(null))
                .add("is_current_ancestor", DataType.BOOLEAN, entry -> ancestors.contains(entry.snapshotId()))
                .of(table.history());
    }

    private RowSource snapshots() {
        return new Sheet<Snapshot>(workspace)
                .moment("committed_at", Snapshot::timestampMillis)
                .number("snapshot_id", Snapshot::snapshotId)
                .number("parent_id", Snapshot::parentId)
                .text("operation", Snapshot::operation)
                .text("manifest_list", Snapshot::manifestListLocation)
                .text("summary", snapshot -> json(snapshot.summary()))
                .of(table.snapshots());
    }

    private RowSource files() {
        return new Sheet<ContentFile<?>>(workspace)
                .text("content", ContentFile::content)
                .text("file_path", ContentFile::location)
                .text("file_format", ContentFile::format)
                .text("partition", this::partition)
                .number("record_count", ContentFile::recordCount)
                .number("file_size_in_bytes", ContentFile::fileSizeInBytes)
                .text("column_sizes", file -> json(file.columnSizes()))
                .text("value_counts", file -> json(file.valueCounts()))
                .text("null_value_counts", file -> json(file.nullValueCounts()))
                .text("nan_value_counts", file -> json(file.nanValueCounts()))
                .text("lower_bounds", file -> bounds(file.lowerBounds()))
                .text("upper_bounds", file -> bounds(file.upperBounds()))
                .text("split_offsets", ContentFile::splitOffsets)
                .text("equality_ids", ContentFile::equalityFieldIds)
                .number("sort_order_id", ContentFile::sortOrderId)
                .number("spec_id", ContentFile::specId)
                .of(currentFiles());
    }

    private RowSource partitions() {
        return new Sheet<List<ContentFile<?>>>(workspace)
                .text("partition", files -> partition(files.get(0)))
                .number(
                        "record_count",
                        files -> files.stream()
                                .mapToLong(ContentFile::recordCount)
                                .sum())
                .number("file_count", List::size)
                .number("spec_id", files -> files.get(0).specId())
                .of(currentFiles().stream()
                        .filter(file -> file.content() == FileContent.DATA)
                        .collect(
                                Collectors.groupingBy(FileGroups::partitionOf, LinkedHashMap::new, Collectors.toList()))
                        .values());
    }

    private RowSource manifests() {
        return new Sheet<ManifestFile>(workspace)
                .text("content", ManifestFile::content)
                .text("path", ManifestFile::path)
                .number("length", ManifestFile::length)
                .number("partition_spec_id", ManifestFile::partitionSpecId)
                .number("added_snapshot_id", ManifestFile::snapshotId)
                .number(
                        "added_data_files_count",
                        manifest -> count(manifest, ManifestContent.DATA, manifest.addedFilesCount()))
                .number(
                        "existing_data_files_count",
                        manifest -> count(manifest, ManifestContent.DATA, manifest.existingFilesCount()))
                .number(
                        "deleted_data_files_count",
                        manifest -> count(manifest, ManifestContent.DATA, manifest.deletedFilesCount()))
                .number(
                        "added_delete_files_count",
                        manifest -> count(manifest, ManifestContent.DELETES, manifest.addedFilesCount()))
                .number(
                        "existing_delete_files_count",
                        manifest -> count(manifest, ManifestContent.DELETES, manifest.existingFilesCount()))
                .number(
                        "deleted_delete_files_count",
                        manifest -> count(manifest, ManifestContent.DELETES, manifest.deletedFilesCount()))
                .text("partition_summaries", this::summaries)
                .of(currentManifests());
    }

    private static @Nullable Integer count(ManifestFile manifest, ManifestContent content, @Nullable Integer files) {
        return manifest.content() == content ? files : Integer.valueOf(0);
    }

    private List<ManifestFile> currentManifests() {
        return table.currentSnapshot() == null
                ? List.of()
                : table.currentSnapshot().allManifests(table.io());
    }

    private List<ContentFile<?>> currentFiles() {
        List<ContentFile<?>> files = new ArrayList<>();
        currentManifests()
                .forEach(manifest ->
                        Reachable.forEachIn(manifest, table, file -> files.add((ContentFile<?>) file.copy())));
        return files;
    }

    private String partition(ContentFile<?> file) {
        PartitionSpec spec = Objects.requireNonNull(table.specs().get(file.specId()));
        return IntStream.range(0, spec.fields().size())
                .mapToObj(i -> spec.fields().get(i).name() + "="
                        + partitionValue(spec, i, file.partition().get(i, Object.class)))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private String summaries(ManifestFile manifest) {
        PartitionSpec spec = Objects.requireNonNull(table.specs().get(manifest.partitionSpecId()));
        StringJoiner all = new StringJoiner(", ", "[", "]");
        List<ManifestFile.PartitionFieldSummary> summaries =
                Objects.requireNonNullElse(manifest.partitions(), List.of());
        for (int i = 0; i < summaries.size(); i++) {
            ManifestFile.PartitionFieldSummary summary = summaries.get(i);
            Type type = spec.partitionType().fields().get(i).type();
            all.add("{contains_null=%s, contains_nan=%s, lower_bound=%s, upper_bound=%s}"
                    .formatted(
                            summary.containsNull(),
                            summary.containsNaN(),
                            partitionValue(spec, i, Conversions.fromByteBuffer(type, summary.lowerBound())),
                            partitionValue(spec, i, Conversions.fromByteBuffer(type, summary.upperBound()))));
        }
        return all.toString();
    }

    @SuppressWarnings("unchecked")
    private static String partitionValue(PartitionSpec spec, int index, @Nullable Object value) {
        return ((Transform<?, Object>) spec.fields().get(index).transform())
                .toHumanString(spec.partitionType().fields().get(index).type(), value);
    }

    private @Nullable String bounds(@Nullable Map<Integer, ByteBuffer> bounds) {
        if (bounds == null) {
            return null;
        }
        Map<Integer, String> texts = new HashMap<>();
        bounds.forEach((id, bytes) -> {
            Type type = table.schema().findType(id);
            if (type != null && type.isPrimitiveType() && IcebergTypes.isReadable(type)) {
                texts.put(id, Transforms.identity().toHumanString(type, Conversions.fromByteBuffer(type, bytes)));
            }
        });
        return json(texts);
    }

    private static @Nullable String json(@Nullable Map<?, ?> map) {
        return map == null
                ? null
                : JsonUtil.mapper().valueToTree(new TreeMap<>(map)).toString();
    }
}

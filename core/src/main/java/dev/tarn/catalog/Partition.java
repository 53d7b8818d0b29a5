package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition and its files, oldest first. Its visible version starts at 1, and each write to it adds 1.
 *
 * @param own those of the index that its {@link Table} stands for
 * @param indexes those of all indexes that have any
 */
public record Partition(
        long id,
        PartitionDefinition definition,
        long visibleVersion,
        Instant visibleTime,
        IndexFiles own,
        List<IndexFiles> indexes) {
    static final long FIRST_VERSION = 1;

    static Partition empty(long id, PartitionDefinition definition, Instant time) {
        return new Partition(id, definition, FIRST_VERSION, time, IndexFiles.none(Table.BASE_INDEX), List.of());
    }

    public static List<Partition> regular(List<Partition> partitions) {
        return partitions.stream()
                .filter(partition -> !partition.definition.isTemporary())
                .toList();
    }

    public String name() {
        return definition.name();
    }

    public List<DataFile> files() {
        return own.files();
    }

    public long rows() {
        return own.rows();
    }

    public long bytes() {
        return files().stream().mapToLong(DataFile::bytes).sum();
    }

    /** The files of all indexes, in a list that the caller may change. */
    public List<DataFile> allFiles() {
        List<DataFile> all = new ArrayList<>();
        indexes.forEach(index -> all.addAll(index.files()));
        return all;
    }

    /** The same partition with these files of all indexes, as one index sees it. */
    Partition holding(List<DataFile> all, long indexId) {
        return seenBy(indexId, IndexFiles.group(all));
    }

    Partition seenBy(long indexId) {
        return seenBy(indexId, indexes);
    }

    Partition definedAs(PartitionDefinition other) {
        return new Partition(id, other, visibleVersion, visibleTime, own, indexes);
    }

    Partition visibleAs(long version, Instant time) {
        return new Partition(id, definition, version, time, own, indexes);
    }

    private Partition seenBy(long indexId, List<IndexFiles> all) {
        IndexFiles found = IndexFiles.none(indexId);
        for (IndexFiles index : all) {
            found = index.indexId() == indexId ? index : found;
        }
        return new Partition(id, definition, visibleVersion, visibleTime, found, all);
    }
}

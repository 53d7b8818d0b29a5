package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition and its files, oldest first. Its visible version starts at 1, and each write to it adds 1.
 *
 * @param files those of the index that its {@link Table} stands for
 * @param otherFiles those of the table's other indexes
 */
public record Partition(
        long id,
        PartitionDefinition definition,
        long visibleVersion,
        Instant visibleTime,
        List<DataFile> files,
        List<DataFile> otherFiles) {
    static final long FIRST_VERSION = 1;

    public Partition {
        files = List.copyOf(files);
        otherFiles = List.copyOf(otherFiles);
    }

    static Partition empty(long id, PartitionDefinition definition, Instant time) {
        return new Partition(id, definition, FIRST_VERSION, time, List.of(), List.of());
    }

    public static List<Partition> regular(List<Partition> partitions) {
        return partitions.stream()
                .filter(partition -> !partition.definition.isTemporary())
                .toList();
    }

    public String name() {
        return definition.name();
    }

    public long rows() {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    public long bytes() {
        return files.stream().mapToLong(DataFile::bytes).sum();
    }

    /** The files of all indexes, in a list that the caller may change. */
    public List<DataFile> allFiles() {
        List<DataFile> all = new ArrayList<>(files);
        all.addAll(otherFiles);
        return all;
    }

    /** The same partition with these files of all indexes, as one index sees it. */
    Partition holding(List<DataFile> all, long indexId) {
        List<DataFile> own = new ArrayList<>(all.size());
        List<DataFile> others = new ArrayList<>();
        all.forEach(file -> (file.indexId() == indexId ? own : others).add(file));
        own.sort(DataFile.OLDEST_FIRST);
        others.sort(DataFile.OLDEST_FIRST);
        return new Partition(id, definition, visibleVersion, visibleTime, own, others);
    }

    Partition definedAs(PartitionDefinition other) {
        return new Partition(id, other, visibleVersion, visibleTime, files, otherFiles);
    }

    Partition visibleAs(long version, Instant time) {
        return new Partition(id, definition, version, time, files, otherFiles);
    }
}

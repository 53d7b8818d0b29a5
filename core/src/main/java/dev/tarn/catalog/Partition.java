package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import java.time.Instant;
import java.util.List;

/** A partition and its files, oldest first. Its visible version starts at 1, and each write to it adds 1. */
public record Partition(
        long id, PartitionDefinition definition, long visibleVersion, Instant visibleTime, List<DataFile> files) {
    static final long FIRST_VERSION = 1;

    public Partition {
        files = List.copyOf(files);
    }

    static Partition empty(long id, PartitionDefinition definition, Instant time) {
        return new Partition(id, definition, FIRST_VERSION, time, List.of());
    }

    public String name() {
        return definition.name();
    }

    public long rows() {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    public long bytes() {
        return files.stream().mapToLong(file -> file.stored().bytes()).sum();
    }
}

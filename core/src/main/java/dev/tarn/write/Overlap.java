package dev.tarn.write;

import com.google.common.collect.Maps;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the files that can share a key with others, without opening any. */
final class Overlap {
    private Overlap() {}

    /** The index's files, other than the probes, in which a key of the probes may occur. */
    static List<DataFile> with(List<DataFile> probes, Table index) {
        Map<Long, List<DataFile>> byPartition = probes.stream().collect(Collectors.groupingBy(DataFile::partitionId));
        Map<Long, DataFile> probesById = Maps.uniqueIndex(probes, DataFile::id);
        List<DataFile> found = new ArrayList<>();
        for (Partition partition : index.partitions()) {
            List<DataFile> own = byPartition.getOrDefault(partition.id(), List.of());
            for (DataFile file : own.isEmpty() ? own : partition.files()) {
                if (!isProbe(file, probesById.get(file.id()))
                        && own.stream().anyMatch(probe -> mayShareKey(file, probe, index.definition()))) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    /** A probe may show only some rows of a file, and then the file's other rows are searched. */
    private static boolean isProbe(DataFile file, @Nullable DataFile probe) {
        return probe != null && probe.deleted().equals(file.deleted());
    }

    private static boolean mayShareKey(DataFile one, DataFile other, TableDefinition table) {
        for (Column key : table.keyColumns()) {
            Optional<ColumnBounds> first = one.bounds(key);
            Optional<ColumnBounds> second = other.bounds(key);
            if (first.isPresent() && second.isPresent() && areApart(first.get(), second.get())) {
                return false;
            }
        }
        return table.distribution().isRandom()
                || !Collections.disjoint(
                        one.statistics().rowsByBucket().keySet(),
                        other.statistics().rowsByBucket().keySet());
    }

    private static boolean areApart(ColumnBounds one, ColumnBounds other) {
        return (one.nulls() == 0 || other.nulls() == 0) && (endsBefore(one, other) || endsBefore(other, one));
    }

    private static boolean endsBefore(ColumnBounds one, ColumnBounds other) {
        return one.greatest() != null && other.least() != null && Values.compare(one.greatest(), other.least()) < 0;
    }
}

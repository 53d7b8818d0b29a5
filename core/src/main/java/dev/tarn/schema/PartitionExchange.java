package dev.tarn.schema;

import dev.tarn.schema.PartitionBounds.Range;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rule for REPLACE PARTITION. */
public final class PartitionExchange {
    private PartitionExchange() {}

    /** Whether the two sets of partitions take exactly the same rows. */
    public static boolean coverAlike(List<PartitionDefinition> some, List<PartitionDefinition> others) {
        return cover(some).equals(cover(others));
    }

    /** Listed tuples, and the ends of ranges but for those at which one range goes on from another. */
    private static Set<Object> cover(List<PartitionDefinition> partitions) {
        Set<Object> cover = new HashSet<>();
        for (PartitionDefinition partition : partitions) {
            if (partition.bounds() instanceof Range range) {
                Stream.of(range.lower(), range.upper())
                        .filter(end -> !cover.add(end))
                        .forEach(cover::remove);
            } else if (partition.bounds() instanceof PartitionBounds.Listed listed) {
                cover.addAll(listed.isDefault() ? List.of(listed) : listed.tuples());
            }
        }
        return cover;
    }
}

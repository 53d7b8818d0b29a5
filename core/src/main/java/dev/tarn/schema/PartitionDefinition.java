package dev.tarn.schema;

import java.util.Comparator;
import java.util.Map;

/** One partition. Its bucket count and properties are fixed when it is made, from the table's unless it states them. */
public record PartitionDefinition(String name, PartitionBounds bounds, int buckets, Map<String, String> properties) {
    /** Puts ranges in rising order, and leaves other partitions in the order they have. */
    public static final Comparator<PartitionDefinition> BY_BOUNDS = Comparator.comparing(partition ->
            partition.bounds() instanceof PartitionBounds.Range range ? range.lower() : RangeBound.MINIMUM);

    public PartitionDefinition {
        properties = Map.copyOf(properties);
    }

    public ReplicaAllocation replicas() {
        return TableProperty.REPLICATION_ALLOCATION.valueIn(properties);
    }
}

package dev.tarn.schema;

import java.util.Map;

/** One partition. Its bucket count and properties are fixed when it is made, from the table's unless it states them. */
public record PartitionDefinition(String name, PartitionBounds bounds, int buckets, Map<String, String> properties) {
    public PartitionDefinition {
        properties = Map.copyOf(properties);
    }

    public ReplicaAllocation replicas() {
        return TableProperty.REPLICATION_ALLOCATION.valueIn(properties);
    }
}

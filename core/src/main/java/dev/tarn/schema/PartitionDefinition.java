package dev.tarn.schema;

import java.io.Serializable;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** One partition. Its bucket count and properties come from its table when it is made, unless it states them. */
public record PartitionDefinition(String name, PartitionBounds bounds, int buckets, Map<String, String> properties)
        implements Serializable {
    /** Puts ranges in rising order, and leaves other partitions in the order they have. */
    public static final Comparator<PartitionDefinition> BY_BOUNDS = Comparator.comparing(partition ->
            partition.bounds() instanceof PartitionBounds.Range range ? range.lower() : RangeBound.MINIMUM);

    private static final String TEMPORARY = "temporary";

    public PartitionDefinition {
        properties = Map.copyOf(properties);
    }

    /** Placed as its table says, with no other property. */
    static PartitionDefinition of(TableDefinition table, String name, PartitionBounds bounds, int buckets) {
        return new PartitionDefinition(name, bounds, buckets, Tiers.inherited(table.properties()));
    }

    /** As it is stored at this moment, from which a time to live on SSD then counts. */
    public PartitionDefinition startedAt(Instant now) {
        return withProperties(Tiers.started(properties, now));
    }

    PartitionDefinition withProperties(Map<String, String> others) {
        return new PartitionDefinition(name, bounds, buckets, others);
    }

    /** A temporary partition is read and written only by name, and may overlap the regular ones. */
    public boolean isTemporary() {
        return properties.containsKey(TEMPORARY);
    }

    PartitionDefinition temporary() {
        Map<String, String> marked = new HashMap<>(properties);
        marked.put(TEMPORARY, "true");
        return new PartitionDefinition(name, bounds, buckets, marked);
    }

    /** As a regular partition of this name. */
    public PartitionDefinition promoted(String newName) {
        Map<String, String> unmarked = new HashMap<>(properties);
        unmarked.remove(TEMPORARY);
        return new PartitionDefinition(newName, bounds, buckets, unmarked);
    }

    public ReplicaAllocation replicas() {
        return TableProperty.REPLICATION_ALLOCATION.valueIn(properties);
    }

    /** Whether it is a LIST partition without values, which takes the rows that no other takes. */
    public boolean isDefault() {
        return bounds instanceof PartitionBounds.Listed listed && listed.isDefault();
    }
}

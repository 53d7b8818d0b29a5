package dev.tarn.schema;

import dev.tarn.types.TarnException;
import java.util.Map;

/**
 * Decides replica allocations from the number of backends with each location tag. A positive {@code forcedCopies}
 * (the variable force_replication_num) replaces whatever a statement asks for.
 */
public record ReplicaPolicy(Map<String, Integer> backendsByTag, int forcedCopies) {
    private static final int MOST_UNSTATED_COPIES = 3;

    public ReplicaPolicy {
        backendsByTag = Map.copyOf(backendsByTag);
    }

    /** What a table gets that states nothing. */
    ReplicaAllocation unstated() {
        return ReplicaAllocation.of(Math.min(MOST_UNSTATED_COPIES, backends(ReplicaAllocation.DEFAULT_TAG)));
    }

    /** The allocation that these properties state, or else the inherited one, if the backends can hold it. */
    ReplicaAllocation decide(DeclaredProperties properties, ReplicaAllocation inherited, Word owner) {
        ReplicaAllocation allocation = inherited;
        Word source = owner;
        if (properties.has(KnownProperties.REPLICATION_NUM)) {
            allocation = ReplicaAllocation.of(
                    properties.value(KnownProperties.REPLICATION_NUM).intValue());
            source = properties.draft(KnownProperties.REPLICATION_NUM).name();
        }
        if (properties.has(TableProperty.REPLICATION_ALLOCATION)) {
            ReplicaAllocation stated = properties.value(TableProperty.REPLICATION_ALLOCATION);
            if (properties.has(KnownProperties.REPLICATION_NUM) && stated.total() != allocation.total()) {
                throw properties.invalid(
                        TableProperty.REPLICATION_ALLOCATION, "it disagrees with replication_num", "Keep one.");
            }
            allocation = stated;
            source = properties.draft(TableProperty.REPLICATION_ALLOCATION).name();
        }
        return placeable(forcedCopies > 0 ? ReplicaAllocation.of(forcedCopies) : allocation, source);
    }

    /** The properties as they are stored: with the allocation in place of whatever was said about replicas. */
    static Map<String, String> stamp(DeclaredProperties properties, ReplicaAllocation allocation) {
        Map<String, String> stored = properties.toMap();
        stored.remove(KnownProperties.REPLICATION_NUM.name());
        stored.put(TableProperty.REPLICATION_ALLOCATION.name(), allocation.toString());
        return stored;
    }

    /** The same for what is said about the replicas of dynamic partitions. */
    void stampDynamic(DeclaredProperties properties, Map<String, String> stored) {
        boolean counted =
                properties.has(KnownProperties.DYNAMIC_COPIES) && !properties.has(KnownProperties.DYNAMIC_ALLOCATION);
        TableProperty<?> source = counted ? KnownProperties.DYNAMIC_COPIES : KnownProperties.DYNAMIC_ALLOCATION;
        stored.remove(KnownProperties.DYNAMIC_COPIES.name());
        if (properties.has(source)) {
            ReplicaAllocation stated = counted
                    ? ReplicaAllocation.of(
                            properties.value(KnownProperties.DYNAMIC_COPIES).intValue())
                    : properties.value(KnownProperties.DYNAMIC_ALLOCATION);
            ReplicaAllocation allocation = forcedCopies > 0 ? ReplicaAllocation.of(forcedCopies) : stated;
            stored.put(
                    KnownProperties.DYNAMIC_ALLOCATION.name(),
                    placeable(allocation, properties.draft(source).name()).toString());
        }
    }

    private ReplicaAllocation placeable(ReplicaAllocation allocation, Word source) {
        allocation.copiesByTag().forEach((tag, copies) -> {
            if (copies > backends(tag)) {
                throw tooFewBackends(tag, copies, source);
            }
        });
        return allocation;
    }

    private TarnException tooFewBackends(String tag, int copies, Word source) {
        String rule = backends(tag) == 0
                ? "Failed to find enough backend"
                : "The replication num should be less than the number of available backends, or equal to it";
        return source.invalid(
                rule + ": the tag '" + tag + "' needs " + copies + " and has " + backends(tag),
                "Add backends with ALTER SYSTEM ADD BACKEND, or run SET GLOBAL force_replication_num = 1"
                        + " to use this statement as it is.");
    }

    private int backends(String tag) {
        return backendsByTag.getOrDefault(tag, 0);
    }
}

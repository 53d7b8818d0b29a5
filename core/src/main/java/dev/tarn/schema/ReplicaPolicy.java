package dev.tarn.schema;

import com.google.common.primitives.Ints;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides what tables and partitions store about their placement, given the backends. A positive {@code forcedCopies}
 * (the variable force_replication_num) replaces whatever a statement asks for.
 */
public record ReplicaPolicy(List<Offer> backends, int forcedCopies) {
    private static final int MOST_UNSTATED_COPIES = 3;

    /** What one backend has to offer. */
    public record Offer(String tag, Medium medium) {}

    public ReplicaPolicy {
        backends = List.copyOf(backends);
    }

    /**
     * The properties as they are stored: the stated ones over the inherited ones, with an allocation that the backends
     * can hold in place of whatever was said about replicas.
     */
    Map<String, String> stamp(DeclaredProperties stated, Map<String, String> inherited, Word owner, ZonedDateTime now) {
        Map<String, String> stored = new HashMap<>(inherited);
        stored.putAll(stated.toMap());
        stored.remove(KnownProperties.REPLICATION_NUM.name());
        Tiers.stampCooldown(stated, stored, now);
        String name = TableProperty.REPLICATION_ALLOCATION.name();
        Word source = Stream.of(Tiers.MEDIUM, TableProperty.REPLICATION_ALLOCATION, KnownProperties.REPLICATION_NUM)
                .filter(stated::has)
                .map(property -> stated.draft(property).name())
                .findFirst()
                .orElse(owner);
        if (forcedCopies > 0) {
            stored.put(name, ReplicaAllocation.of(forcedCopies).toString());
            if (count(ReplicaAllocation.DEFAULT_TAG, Demand.of(stored, now.toInstant())) < forcedCopies) {
                stored.remove(Tiers.MEDIUM.name());
            }
        } else {
            stated(stated).ifPresent(allocation -> stored.put(name, allocation.toString()));
            stored.putIfAbsent(
                    name, unstated(Demand.of(stored, now.toInstant())).toString());
        }
        requirePlaceable(Demand.of(stored, now.toInstant()), source);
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
            requirePlaceable(
                    new Demand(allocation, Medium.HDD, false),
                    properties.draft(source).name());
            stored.put(KnownProperties.DYNAMIC_ALLOCATION.name(), allocation.toString());
        }
    }

    private static Optional<ReplicaAllocation> stated(DeclaredProperties properties) {
        int copies = properties.value(KnownProperties.REPLICATION_NUM).intValue();
        boolean counted = properties.has(KnownProperties.REPLICATION_NUM);
        if (!properties.has(TableProperty.REPLICATION_ALLOCATION)) {
            return counted ? Optional.of(ReplicaAllocation.of(copies)) : Optional.empty();
        }
        ReplicaAllocation allocation = properties.value(TableProperty.REPLICATION_ALLOCATION);
        if (counted && allocation.total() != copies) {
            throw properties.invalid(
                    TableProperty.REPLICATION_ALLOCATION, "it disagrees with replication_num", "Keep one.");
        }
        return Optional.of(allocation);
    }

    private ReplicaAllocation unstated(Demand demand) {
        return ReplicaAllocation.of(
                Ints.constrainToRange(count(ReplicaAllocation.DEFAULT_TAG, demand), 1, MOST_UNSTATED_COPIES));
    }

    private void requirePlaceable(Demand demand, Word source) {
        demand.replicas().copiesByTag().forEach((tag, copies) -> {
            int found = count(tag, demand);
            if (copies > found) {
                String rule = found == 0 || demand.binding()
                        ? "Failed to find enough backend"
                        : "The replication num should be less than the number of available backends, or equal to it";
                throw source.invalid(
                        rule + ": the tag '" + tag + "' needs " + copies
                                + (demand.binding() ? " on " + demand.medium() : "") + " and has " + found,
                        "Add backends with ALTER SYSTEM ADD BACKEND, or run SET GLOBAL force_replication_num = 1"
                                + " to use this statement as it is.");
            }
        });
    }

    private int count(String tag, Demand demand) {
        return (int) backends.stream()
                .filter(backend -> backend.tag().equals(tag) && demand.takes(backend.medium()))
                .count();
    }
}

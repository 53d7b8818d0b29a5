package dev.tarn.schema;

import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rules for changing where the partitions that exist are placed. */
final class PlacementChanges {
    private PlacementChanges() {}

    /** MODIFY PARTITION ... SET. */
    static PartitionDefinition modify(
            Word name,
            TableDefinition table,
            PartitionDefinition partition,
            List<PropertyDraft> given,
            ReplicaPolicy replicas,
            ZonedDateTime now) {
        DeclaredProperties stated = new DeclaredProperties(given, KnownProperties.OF_PARTITION);
        for (TableProperty<?> fixed : List.of(KnownProperties.BUCKETS, TableProperty.VERSION_INFO)) {
            if (stated.has(fixed)) {
                throw stated.invalid(
                        fixed, "it cannot change once the partition exists", "Copy the rows into a new partition.");
            }
        }
        checkPolicy(table, stated, Tiers.POLICY);
        stated.refuseUnsupported();
        return partition.withProperties(replicas.stamp(stated, partition.properties(), name, now));
    }

    /**
     * A partition after ALTER TABLE ... SET has named these properties. It follows in those that it had from its table,
     * and keeps its own. A table's only partition has none of its own.
     */
    static PartitionDefinition follow(
            PartitionDefinition partition, TableDefinition before, TableDefinition after, List<PropertyDraft> given) {
        Map<String, String> properties = new HashMap<>(partition.properties());
        boolean sole = !after.partitioning().isPartitioned();
        for (PropertyDraft property : given) {
            String named = (sole ? PropertyChanges.withoutPrefix(property) : property)
                    .name()
                    .text();
            String name = named.equals(KnownProperties.REPLICATION_NUM.name())
                    ? TableProperty.REPLICATION_ALLOCATION.name()
                    : named;
            if (Tiers.INHERITED.contains(name)
                    && (sole
                            || Objects.equals(
                                    properties.get(name), before.properties().get(name)))) {
                properties.compute(name, (same, old) -> after.properties().get(name));
            }
        }
        return partition.withProperties(properties);
    }

    /** Every load would fetch the cold files to look for its keys. */
    static void checkPolicy(TableDefinition table, DeclaredProperties properties, TableProperty<String> policy) {
        if (table.model().mergesOnWrite() && !properties.value(policy).isEmpty()) {
            throw properties.invalid(policy, "it does not go with merge-on-write", "Remove it.");
        }
    }
}

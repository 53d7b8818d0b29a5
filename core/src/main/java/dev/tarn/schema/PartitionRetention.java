package dev.tarn.schema;

import java.time.LocalDateTime;
import java.util.List;

/** Keeps only the latest of an AUTO RANGE table's past partitions. */
public final class PartitionRetention {
    public static final TableProperty<Long> COUNT = TableProperty.any(
                    "partition.retention_count", PropertyParsers.integer(1, Integer.MAX_VALUE), Long.MAX_VALUE)
            .byDefault("All")
            .means("How many past partitions an [AUTO RANGE](partitions.md#automatic-partitions) table keeps");

    private PartitionRetention() {}

    public static boolean isSet(TableDefinition table) {
        return table.properties().containsKey(COUNT.name());
    }

    /** Those to drop, of the partitions whose ranges have ended by this time. */
    public static List<PartitionDefinition> expired(
            TableDefinition table, List<PartitionDefinition> partitions, LocalDateTime now) {
        RangeBound present = RangeBound.at(now, table.partitionColumns().get(0).type());
        return partitions.stream()
                .filter(partition -> !partition.isTemporary()
                        && partition.bounds() instanceof PartitionBounds.Range range
                        && range.upper().compareTo(present) <= 0)
                .sorted(PartitionDefinition.BY_BOUNDS.reversed())
                .skip(COUNT.valueIn(table.properties()))
                .toList();
    }

    static void check(TableDefinition table, DeclaredProperties properties) {
        if (isSet(table) && (table.partitioning().autoUnit() == null || DynamicPartitions.isEnabled(table))) {
            throw properties.invalid(COUNT, "it is only for AUTO RANGE partitions, without dynamic ones", "Remove it.");
        }
    }
}

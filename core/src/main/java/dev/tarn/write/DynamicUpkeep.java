package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.schema.AutoBuckets;
import dev.tarn.schema.DynamicPartitions;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionRetention;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes and drops a table's dynamic partitions as time passes, and drops the automatic ones past their retention. */
public final class DynamicUpkeep {
    private final Catalog catalog;

    public DynamicUpkeep(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Says whether it changed anything. What it drops can be recovered, as after DROP PARTITION. */
    public boolean maintain(Table table, Instant now) {
        DynamicPartitions rules = DynamicPartitions.of(table.definition(), now).orElse(null);
        if (rules != null) {
            return change(
                    table,
                    rules.missing(table.partitionDefinitions(), () -> nextBuckets(table, catalog)),
                    rules::hasExpired);
        }
        if (!PartitionRetention.isSet(table.definition())) {
            return false;
        }
        LocalDateTime present = LocalDateTime.ofInstant(now, ZoneId.systemDefault());
        return change(
                table,
                List.of(),
                Set.copyOf(PartitionRetention.expired(table.definition(), table.partitionDefinitions(), present))
                        ::contains);
    }

    private boolean change(Table table, List<PartitionDefinition> missing, Predicate<PartitionDefinition> hasExpired) {
        List<Partition> expired = table.partitions().stream()
                .filter(partition -> hasExpired.test(partition.definition()))
                .toList();
        if (missing.isEmpty() && expired.isEmpty()) {
            return false;
        }
        catalog.commit(change -> {
            change.recycleBin().addPartitions(table, expired);
            change.addPartitions(table, missing);
        });
        return true;
    }

    /** Does so for every table that has them. */
    public void maintainAll(Instant now) {
        List<List<String>> names = Stream.of(TableProperty.DYNAMIC_UNIT_NAME, PartitionRetention.COUNT.name())
                .flatMap(property -> catalog.tablesWithProperty(property, value -> true).stream())
                .toList();
        for (List<String> name : names) {
            try {
                maintainNewest(name.get(0), name.get(1), now);
            } catch (TarnException failure) {
                // One table must not keep the others from their partitions.
                catalog.upkeepLog()
                        .failed(
                                Job.DYNAMIC_PARTITIONS,
                                "The dynamic partitions of " + String.join(".", name) + " will be tried again later. "
                                        + failure.getMessage());
            }
        }
    }

    public void maintainNewest(String databaseName, String tableName, Instant now) {
        try (Snapshot snapshot = catalog.snapshot()) {
            snapshot.database(databaseName)
                    .flatMap(database -> database.table(tableName))
                    .ifPresent(table -> maintain(table, now));
        } catch (StaleSnapshotException changedMeanwhile) {
            // Its next write or the next round sees to it.
        }
    }

    /** The bucket count of a partition that Tarn adds by itself. */
    static int nextBuckets(Table table, Catalog catalog) {
        List<Long> sizes = table.regularPartitions().stream()
                .sorted(Comparator.comparing(Partition::definition, PartitionDefinition.BY_BOUNDS))
                .map(Partition::bytes)
                .toList();
        return new AutoBuckets(catalog.storage().freeBytes()).forNext(table.definition(), sizes);
    }
}

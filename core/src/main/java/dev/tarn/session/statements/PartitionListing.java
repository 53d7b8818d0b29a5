package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.schema.Column;
import dev.tarn.schema.Demand;
import dev.tarn.schema.PartitionText;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.Tiers;
import dev.tarn.types.DataType;
import dev.tarn.types.ValueText;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Collectors;

/** Doris's columns of SHOW PARTITIONS. */
final class PartitionListing {
    private static final String NEVER = "9999-12-31 23:59:59";

    private PartitionListing() {}

    static Listing<Partition> of(TableDefinition table, ZonedDateTime now) {
        ZoneId zone = now.getZone();
        PartitionText bounds = new PartitionText(table.partitionColumns());
        String partitionKey = names(table.partitionColumns());
        String distributionKey = table.distribution().isRandom() ? "RANDOM" : names(table.hashColumns());
        return new Listing<Partition>()
                .number("PartitionId", Partition::id)
                .text("PartitionName", Partition::name)
                .number("VisibleVersion", Partition::visibleVersion)
                .time("VisibleVersionTime", Partition::visibleTime, zone)
                .fixed("NORMAL", "State")
                .fixed(partitionKey, "PartitionKey")
                .text(
                        "Range",
                        partition -> bounds.describe(partition.definition().bounds()))
                .fixed(distributionKey, "DistributionKey")
                .number("Buckets", partition -> partition.definition().buckets())
                .number(
                        "ReplicationNum",
                        partition -> partition.definition().replicas().total())
                .text(
                        "StorageMedium",
                        partition -> Demand.of(partition.definition().properties(), now.toInstant())
                                .medium()
                                .name())
                .text("CooldownTime", partition -> cooldownTime(partition, now))
                .text(
                        "RemoteStoragePolicy",
                        partition -> Tiers.policy(partition.definition().properties())
                                .orElse(""))
                .fixed(null, "LastConsistencyCheckTime")
                .number("DataSize", Partition::bytes)
                .fixed("false", "IsInMemory")
                .text(
                        "ReplicaAllocation",
                        partition -> partition.definition().replicas().toString())
                .fixed("true", "IsMutable", "SyncWithBaseTables")
                .fixed(null, "UnsyncTables")
                .number("CommittedVersion", Partition::visibleVersion)
                .number("RowCount", Partition::rows);
    }

    private static String cooldownTime(Partition partition, ZonedDateTime now) {
        return Tiers.cooldown(partition.definition().properties())
                .filter(time -> time.isAfter(now.toInstant()))
                .map(time -> ValueText.of(
                        LocalDateTime.ofInstant(time, now.getZone()).withNano(0), DataType.DATETIME))
                .orElse(NEVER);
    }

    private static String names(List<Column> columns) {
        return columns.stream().map(Column::name).collect(Collectors.joining(", "));
    }
}

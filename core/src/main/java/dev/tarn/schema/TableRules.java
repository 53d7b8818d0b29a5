package dev.tarn.schema;

import dev.tarn.schema.TableDraft.PartitionBy;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The way in to the rules: turns what a statement declares into checked definitions, or says what is wrong. */
public final class TableRules {
    private final ReplicaPolicy replicas;
    private final AutoBuckets autoBuckets;
    private final ZonedDateTime now;

    /** {@code now} is in the session's time zone. */
    public TableRules(ReplicaPolicy replicas, AutoBuckets autoBuckets, ZonedDateTime now) {
        this.autoBuckets = autoBuckets;
        this.replicas = replicas;
        this.now = now;
    }

    public NewTable create(TableDraft draft) {
        NameRules.checkTable(draft.name());
        DeclaredProperties properties = new DeclaredProperties(draft.properties(), KnownProperties.OF_TABLE);
        TableDefinition table = RollupRules.addAll(draft, definitionOf(draft, properties));
        new PropertyRules(table, properties).check(draft.distributedBy());
        SequenceGroups.check(table, draft.name().position());
        PartitionBy partitionBy = draft.partitionBy();
        PartitionPlan plan = new PartitionPlan(table, replicas, now);
        if (partitionBy != null) {
            partitionBy.partitions().forEach(partition -> plan.add(partition, null, false));
        }
        properties.refuseUnsupported();
        if (partitionBy == null) {
            return new NewTable(
                    table,
                    List.of(PartitionDefinition.of(
                            table,
                            draft.name().text(),
                            PartitionBounds.WHOLE_TABLE,
                            table.distribution().buckets())));
        }
        List<PartitionDefinition> partitions = new ArrayList<>(plan.finish());
        DynamicPartitions.of(table, now.toInstant())
                .ifPresent(dynamic -> partitions.addAll(dynamic.missing(partitions, table.distribution()::buckets)));
        return new NewTable(table, partitions);
    }

    /** A plan for changing the partitions of a table that has these already. */
    public PartitionPlan alter(Word tableName, TableDefinition table, List<PartitionDefinition> existing) {
        if (!table.partitioning().isPartitioned()) {
            throw tableName.invalid(
                    "Table " + tableName + " is not partitioned",
                    "Only a table with PARTITION BY can gain or lose partitions.");
        }
        PartitionPlan plan = new PartitionPlan(table, replicas, now);
        existing.forEach(partition -> plan.keep(partition, tableName.position()));
        return plan;
    }

    /** The table with these properties in place of its own of the same names. */
    public TableDefinition setProperties(Word tableName, TableDefinition table, List<PropertyDraft> properties) {
        return PropertyChanges.set(tableName, table, properties, replicas, now);
    }

    /** One of the table's partitions with these properties in place of its own of the same names. */
    public PartitionDefinition setProperties(
            Word tableName, TableDefinition table, PartitionDefinition partition, List<PropertyDraft> properties) {
        return PlacementChanges.modify(tableName, table, partition, properties, replicas, now);
    }

    /** A partition of a table on which these properties have been set. */
    public static PartitionDefinition follow(
            PartitionDefinition partition,
            TableDefinition before,
            TableDefinition after,
            List<PropertyDraft> properties) {
        return PlacementChanges.follow(partition, before, after, properties);
    }

    /** The table with another number of buckets for the partitions to come. */
    public TableDefinition distribute(TableDefinition table, TableDraft.DistributedBy clause) {
        if (!table.partitioning().isPartitioned()
                || !TableProperty.COLOCATE_WITH.valueIn(table.properties()).isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "Only a partitioned table that is not colocated can change its number of buckets",
                    clause.position(),
                    "Copy the rows into a new table.");
        }
        Map<String, String> properties = new HashMap<>(table.properties());
        if (clause.autoBuckets()) {
            properties.put(TableProperty.AUTO_BUCKET.name(), "true");
        } else {
            properties.remove(TableProperty.AUTO_BUCKET.name());
            properties.remove(KnownProperties.PARTITION_SIZE.name());
        }
        return table.withProperties(properties).withBuckets(DistributionRules.bucketsOfPartition(clause, table));
    }

    private TableDefinition definitionOf(TableDraft draft, DeclaredProperties properties) {
        if (draft.columns().isEmpty()) {
            throw draft.name().invalid("Table " + draft.name() + " has no columns", "Declare at least one.");
        }
        ColumnFinder columns = new ColumnFinder(ColumnRules.columnsOf(draft.columns(), now));
        KeyLayout keys = KeyRules.keysOf(draft, columns, properties);
        boolean mergeOnWrite = keys.model() == KeyModel.UNIQUE && properties.value(TableProperty.MERGE_ON_WRITE);
        ColumnRules.checkRoles(draft.columns(), keys, mergeOnWrite);
        List<Column> cluster = KeyRules.clusterOf(draft, columns, keys, mergeOnWrite);
        IndexRules indexes = new IndexRules(columns, keys);
        indexes.checkBloomFilter(properties);
        return new TableDefinition(
                columns.all(),
                keys.model(),
                keys.columns().size(),
                KeyRules.shortKeyCount(cluster.isEmpty() ? keys.columns() : cluster, properties),
                PartitioningRules.partitioningOf(draft.partitionBy(), columns, keys),
                DistributionRules.distributionOf(draft, columns, keys, estimatedBuckets(properties)),
                indexes.indexesOf(draft.indexes()),
                draft.comment(),
                storedProperties(draft, properties),
                List.of(),
                0,
                Column.idsOf(cluster));
    }

    private int estimatedBuckets(DeclaredProperties properties) {
        return properties.has(KnownProperties.PARTITION_SIZE)
                ? autoBuckets.forEstimate(properties.value(KnownProperties.PARTITION_SIZE))
                : Distribution.DEFAULT_BUCKETS;
    }

    /** With what the statement left to the moment, the session and the backends filled in. */
    private Map<String, String> storedProperties(TableDraft draft, DeclaredProperties properties) {
        Map<String, String> stored = replicas.stamp(properties, Map.of(), draft.name(), now);
        if (properties.has(KnownProperties.PARTITION_SIZE)
                || (draft.distributedBy() != null && draft.distributedBy().autoBuckets())) {
            stored.put(TableProperty.AUTO_BUCKET.name(), "true");
        }
        DynamicPartitions.stampZone(stored, now.getZone());
        replicas.stampDynamic(properties, stored);
        return stored;
    }
}

package dev.tarn.schema;

import dev.tarn.schema.TableDraft.PartitionBy;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** The way in to the rules: turns what a statement declares into checked definitions, or says what is wrong. */
public final class TableRules {
    private final ReplicaPolicy replicas;
    private final ZonedDateTime now;

    /** {@code now} is in the session's time zone. */
    public TableRules(ReplicaPolicy replicas, ZonedDateTime now) {
        this.replicas = replicas;
        this.now = now;
    }

    public NewTable create(TableDraft draft) {
        NameRules.checkTable(draft.name());
        DeclaredProperties properties = new DeclaredProperties(draft.properties(), KnownProperties.OF_TABLE);
        TableDefinition table = RollupRules.addAll(draft, definitionOf(draft, properties));
        new PropertyRules(table, properties).check(draft.distributedBy(), now);
        PartitionBy partitionBy = draft.partitionBy();
        PartitionPlan plan = new PartitionPlan(table, replicas, now.getZone());
        if (partitionBy != null) {
            partitionBy.partitions().forEach(partition -> plan.add(partition, null));
        }
        Unsupported.refuse(draft);
        properties.refuseUnsupported();
        return new NewTable(table, partitionBy == null ? List.of(wholeTable(draft.name(), table)) : plan.finish());
    }

    /** A plan for changing the partitions of a table that has these already. */
    public PartitionPlan alter(Word tableName, TableDefinition table, List<PartitionDefinition> existing) {
        if (!table.partitioning().isPartitioned()) {
            throw tableName.invalid(
                    "Table " + tableName + " is not partitioned",
                    "Only a table with PARTITION BY can gain or lose partitions.");
        }
        PartitionPlan plan = new PartitionPlan(table, replicas, now.getZone());
        existing.forEach(partition -> plan.keep(new Word(partition.name(), tableName.position()), partition.bounds()));
        return plan;
    }

    /** The table with these properties in place of its own of the same names. */
    public TableDefinition setProperties(Word tableName, TableDefinition table, List<PropertyDraft> properties) {
        return PropertyChanges.set(tableName, table, properties, replicas, now);
    }

    private TableDefinition definitionOf(TableDraft draft, DeclaredProperties properties) {
        if (draft.columns().isEmpty()) {
            throw draft.name().invalid("Table " + draft.name() + " has no columns", "Declare at least one.");
        }
        ColumnFinder columns = new ColumnFinder(ColumnRules.columnsOf(draft.columns(), now));
        KeyLayout keys = KeyRules.keysOf(draft, columns, properties);
        boolean mergeOnWrite = keys.model() == KeyModel.UNIQUE && properties.value(TableProperty.MERGE_ON_WRITE);
        ColumnRules.checkRoles(draft.columns(), keys, mergeOnWrite);
        IndexRules indexes = new IndexRules(columns, keys);
        indexes.checkBloomFilter(properties);
        return new TableDefinition(
                columns.all(),
                keys.model(),
                keys.columns().size(),
                KeyRules.shortKeyCount(keys.columns(), properties),
                PartitioningRules.partitioningOf(draft.partitionBy(), columns, keys),
                DistributionRules.distributionOf(draft, columns, keys),
                indexes.indexesOf(draft.indexes()),
                draft.comment(),
                ReplicaPolicy.stamp(properties, replicas.decide(properties, replicas.unstated(), draft.name())));
    }

    private static PartitionDefinition wholeTable(Word name, TableDefinition table) {
        return new PartitionDefinition(
                name.text(),
                PartitionBounds.WHOLE_TABLE,
                table.distribution().buckets(),
                Map.of(
                        TableProperty.REPLICATION_ALLOCATION.name(),
                        table.replicas().toString()));
    }
}

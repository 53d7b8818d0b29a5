package dev.tarn.schema;

import static dev.tarn.schema.KnownProperties.DYNAMIC_ENABLE;
import static dev.tarn.schema.KnownProperties.DYNAMIC_END;
import static dev.tarn.schema.KnownProperties.DYNAMIC_HISTORY;
import static dev.tarn.schema.KnownProperties.DYNAMIC_HISTORY_COUNT;
import static dev.tarn.schema.KnownProperties.DYNAMIC_START;
import static dev.tarn.schema.KnownProperties.DYNAMIC_UNIT;
import static dev.tarn.schema.KnownProperties.PARTITION_SIZE;
import static dev.tarn.schema.TableProperty.COLOCATE_WITH;
import static dev.tarn.schema.TableProperty.MERGE_ON_WRITE;
import static dev.tarn.schema.TableProperty.SEQUENCE_COLUMN;
import static dev.tarn.schema.TableProperty.SEQUENCE_TYPE;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that tie a table's properties to each other and to its clauses. */
final class PropertyRules {
    private static final int MOST_DYNAMIC_PARTITIONS = 500;

    private final TableDefinition table;
    private final DeclaredProperties properties;

    PropertyRules(TableDefinition table, DeclaredProperties properties) {
        this.table = table;
        this.properties = properties;
    }

    void check(TableDraft.@Nullable DistributedBy clause) {
        if (clause != null
                && clause.autoBuckets()
                && table.partitioning().auto()
                && table.partitioning().autoUnit() == null) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "BUCKETS AUTO does not go with AUTO LIST partitions",
                    clause.position(),
                    "Give a number.");
        }
        checkBuckets(clause == null || clause.autoBuckets());
        checkModel();
        checkRowStoreColumns(properties);
    }

    /** For a table that exists, of whose properties these are new. */
    void checkChange(DeclaredProperties changed) {
        checkBuckets(TableProperty.AUTO_BUCKET.valueIn(table.properties()));
        checkRowStoreColumns(changed);
        checkModel();
    }

    private void checkModel() {
        checkUniqueKey();
        checkSequenceColumn();
        PartitionRetention.check(table, properties);
        if (properties.has(DYNAMIC_ENABLE) && !properties.value(DYNAMIC_ENABLE)) {
            return;
        }
        properties.all().stream()
                .filter(property -> property.name().text().startsWith(KnownProperties.DYNAMIC))
                .findFirst()
                .ifPresent(this::checkDynamicPartitions);
    }

    private void checkUniqueKey() {
        boolean unique = table.keyModel() == KeyModel.UNIQUE;
        for (TableProperty<?> property : List.of(MERGE_ON_WRITE, SEQUENCE_COLUMN, SEQUENCE_TYPE)) {
            if (properties.has(property) && !unique) {
                throw properties.invalid(property, "it is only for tables with UNIQUE KEY", "Remove it.");
            }
        }
        if (properties.value(TableProperty.FLEXIBLE_UPDATES) && !table.model().mergesOnWrite()) {
            throw properties.invalid(
                    TableProperty.FLEXIBLE_UPDATES, "it is only for UNIQUE tables with merge-on-write", "Remove it.");
        }
        PlacementChanges.checkPolicy(table, properties, Tiers.POLICY);
        PlacementChanges.checkPolicy(table, properties, KnownProperties.DYNAMIC_POLICY);
    }

    private void checkSequenceColumn() {
        if (!properties.has(SEQUENCE_COLUMN)) {
            return;
        }
        if (properties.has(SEQUENCE_TYPE)) {
            throw properties.invalid(SEQUENCE_COLUMN, "it excludes " + SEQUENCE_TYPE.name(), "Keep one.");
        }
        Word name = properties.draft(SEQUENCE_COLUMN).word(properties.value(SEQUENCE_COLUMN));
        DataType type = new ColumnFinder(table.columns())
                .find(name, SEQUENCE_COLUMN.name())
                .type();
        if (!type.isInteger() && !type.isMoment()) {
            throw properties.invalid(SEQUENCE_COLUMN, name + " is " + type, "Name an integer or date column.");
        }
    }

    private void checkRowStoreColumns(DeclaredProperties stated) {
        TableProperty<List<String>> property = KnownProperties.ROW_STORE_COLUMNS;
        ColumnFinder columns = new ColumnFinder(table.columns());
        stated.value(property)
                .forEach(name -> columns.find(stated.draft(property).word(name), property.name()));
    }

    private void checkBuckets(boolean auto) {
        if (properties.has(PARTITION_SIZE) && !auto) {
            throw properties.invalid(PARTITION_SIZE, "it is only for BUCKETS AUTO", "Remove it.");
        }
        if (isSet(COLOCATE_WITH) && (auto || table.distribution().isRandom())) {
            throw properties.invalid(
                    COLOCATE_WITH,
                    "colocation needs hash distribution and a fixed number of buckets",
                    "Write DISTRIBUTED BY HASH(column) BUCKETS n.");
        }
    }

    private void checkDynamicPartitions(PropertyDraft first) {
        if (table.partitioning().kind() != Partitioning.Kind.RANGE
                || table.partitionColumns().size() != 1) {
            throw first.invalid("dynamic partitions need RANGE partitions on one column", "Add PARTITION BY RANGE.");
        }
        for (TableProperty<?> required : List.of(DYNAMIC_UNIT, DYNAMIC_END, KnownProperties.DYNAMIC_PREFIX)) {
            if (!properties.has(required)) {
                throw first.invalid(required.name() + " is missing", "Add it.");
            }
        }
        Word unit = properties.draft(DYNAMIC_UNIT).word(properties.value(DYNAMIC_UNIT));
        DataType type = table.partitionColumns().get(0).type();
        if (type.is(DataType.Kind.TIMESTAMPTZ)) {
            throw TarnException.unsupported("Dynamic partitioning by a TIMESTAMPTZ", null, "Use a DATETIME column.");
        }
        if (type.isInteger() && (PeriodUnit.of(unit, type) == PeriodUnit.HOUR || type.bits() < Integer.SIZE)) {
            throw properties.invalid(
                    DYNAMIC_UNIT,
                    "a " + type + " column cannot hold such a period as 20250301 does a day",
                    "Use a date column.");
        }
        PeriodUnit.of(unit, type);
        CalendarUnit automatic = table.partitioning().autoUnit();
        if (automatic != null
                && DynamicPartitions.isEnabled(table)
                && !Names.same(automatic.name(), properties.value(DYNAMIC_UNIT))) {
            throw properties.invalid(
                    DYNAMIC_UNIT,
                    "automatic and dynamic partitions must have the same interval unit",
                    "Write '" + Names.fold(automatic.name()) + "'.");
        }
        if (properties.value(DYNAMIC_END) + historyPartitions() > MOST_DYNAMIC_PARTITIONS) {
            throw properties.invalid(
                    DYNAMIC_END,
                    "more than " + MOST_DYNAMIC_PARTITIONS + " dynamic partitions would be made",
                    "Bring start and end closer together.");
        }
    }

    private long historyPartitions() {
        if (!properties.value(DYNAMIC_HISTORY)) {
            return 0;
        }
        long count = properties.value(DYNAMIC_HISTORY_COUNT);
        if (count < 0 && !properties.has(DYNAMIC_START)) {
            throw properties.invalid(
                    DYNAMIC_HISTORY,
                    "the history has no start",
                    "Add " + DYNAMIC_START.name() + " or " + DYNAMIC_HISTORY_COUNT.name() + ".");
        }
        return DynamicPartitions.historyCount(properties.toMap());
    }

    private boolean isSet(TableProperty<String> property) {
        return !properties.value(property).isEmpty();
    }
}

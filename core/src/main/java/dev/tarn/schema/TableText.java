package dev.tarn.schema;

import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the CREATE TABLE statement that makes a table again. */
public final class TableText {
    private TableText() {}

    public static String createTable(
            String name,
            TableDefinition table,
            List<PartitionDefinition> partitions,
            UnaryOperator<String> memberName) {
        List<String> lines = new ArrayList<>();
        lines.add("CREATE TABLE " + Names.quote(name) + " (");
        lines.add(Stream.concat(
                        table.columns().stream().map(column -> column(column, memberName)),
                        table.indexes().stream().map(index -> index(index, table)))
                .collect(Collectors.joining(",\n  ", "  ", "")));
        lines.add(") ENGINE=OLAP");
        if (table.keyCount() > 0) {
            lines.add(table.keyModel() + " KEY" + names(table.keyColumns()));
        }
        if (table.isClustered()) {
            lines.add("CLUSTER BY " + names(table.sortColumns()));
        }
        if (!table.comment().isEmpty()) {
            lines.add(comment(table.comment()).strip());
        }
        if (table.partitioning().isPartitioned()) {
            lines.add(partitionBy(table));
            lines.add(partitions(table, partitions));
        }
        lines.add(distribution(table));
        List<String> rollups = table.rollups().stream()
                .filter(rollup -> rollup.view() == null)
                .map(rollup -> rollup(rollup, table))
                .toList();
        if (!rollups.isEmpty()) {
            lines.add("ROLLUP (\n  " + String.join(",\n  ", rollups) + "\n)");
        }
        lines.add("PROPERTIES (\n" + properties(table.properties(), ",\n") + "\n);");
        return String.join("\n", lines);
    }

    static String distribution(TableDefinition table) {
        return "DISTRIBUTED BY " + (table.distribution().isRandom() ? "RANDOM" : "HASH" + names(table.hashColumns()))
                + " BUCKETS "
                + (TableProperty.AUTO_BUCKET.valueIn(table.properties())
                        ? "AUTO"
                        : table.distribution().buckets());
    }

    /** In parentheses, or empty text if there are none. */
    public static String propertyList(Map<String, String> properties) {
        return properties.isEmpty() ? "" : "(" + properties(properties, ", ") + ")";
    }

    private static String column(Column column, UnaryOperator<String> memberName) {
        ColumnDefault value = column.defaultValue();
        String clauses = value == null ? "" : " " + value.toClauses();
        String nullability = column.nullable() ? " NULL" : " NOT NULL";
        return Names.quote(column.name()) + " " + column.type().toSql(memberName)
                + (column.aggregation() == Aggregation.NONE ? "" : " " + column.aggregation())
                + (column.isGenerated() ? clauses + nullability : nullability + clauses)
                + comment(column.comment());
    }

    private static String index(IndexDefinition index, TableDefinition table) {
        return "INDEX " + Names.quote(index.name()) + " " + names(List.of(table.column(index.columnId())))
                + " USING " + index.kind()
                + (index.properties().isEmpty() ? "" : " PROPERTIES" + propertyList(index.properties()))
                + comment(index.comment());
    }

    private static String rollup(RollupDefinition rollup, TableDefinition table) {
        List<Column> columns = rollup.columns(table);
        return Names.quote(rollup.name()) + " " + names(columns)
                + (table.model().merges() ? "" : " DUPLICATE KEY" + names(columns.subList(0, rollup.keyCount())));
    }

    private static String partitionBy(TableDefinition table) {
        Partitioning partitioning = table.partitioning();
        String keys = names(table.partitionColumns());
        if (partitioning.autoUnit() != null) {
            keys = "(date_trunc(" + Names.quote(table.partitionColumns().get(0).name()) + ", '"
                    + Names.fold(partitioning.autoUnit().name()) + "'))";
        }
        return (partitioning.auto() ? "AUTO " : "") + "PARTITION BY " + partitioning.kind() + keys;
    }

    private static String partitions(TableDefinition table, List<PartitionDefinition> partitions) {
        PartitionText bounds = new PartitionText(table.partitionColumns());
        return partitions.stream()
                .filter(partition -> !partition.isTemporary())
                .sorted(PartitionDefinition.BY_BOUNDS)
                .map(partition -> ("PARTITION " + Names.quote(partition.name()) + " " + bounds.toSql(partition.bounds())
                                + " " + propertyList(ownProperties(partition, table)))
                        .strip())
                .collect(Collectors.joining(",\n", "(", ")"));
    }

    /** What the partition would not get from its table. */
    private static Map<String, String> ownProperties(PartitionDefinition partition, TableDefinition table) {
        Map<String, String> own = new TreeMap<>(partition.properties());
        Tiers.inherited(table.properties()).forEach(own::remove);
        if (partition.buckets() != table.distribution().buckets()) {
            own.put(KnownProperties.BUCKETS.name(), Integer.toString(partition.buckets()));
        }
        return own;
    }

    private static String properties(Map<String, String> properties, String separator) {
        return properties.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> Names.quoteText(entry.getKey()) + " = " + Names.quoteText(entry.getValue()))
                .collect(Collectors.joining(separator));
    }

    private static String names(List<Column> columns) {
        return columns.stream().map(column -> Names.quote(column.name())).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String comment(String comment) {
        return comment.isEmpty() ? "" : " COMMENT " + Names.quoteText(comment);
    }
}

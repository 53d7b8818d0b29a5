package dev.tarn.bench.oracle;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** Writes a table's CREATE TABLE, choosing its partitions, buckets, indexes and properties. */
final class Layout {
    private final Dice dice;
    private final Table table;

    /** The columns that may place a row. */
    private final List<Column> placing;

    Layout(Dice dice, Table table) {
        this.dice = dice;
        this.table = table;
        this.placing = table.columns(column -> column.key || table.model == Table.Model.DUPLICATE);
    }

    String createTable() {
        List<String> parts = new ArrayList<>();
        table.columns.forEach(column -> parts.add(column.declaration(column.type, false)));
        dice.some(indexable(), 0, 2).forEach(column -> parts.add("INDEX " + table.newName("i") + " " + index(column)));
        return "CREATE TABLE %s (%s) %s KEY(%s)%s%s DISTRIBUTED BY %s BUCKETS %d PROPERTIES (%s)"
                .formatted(
                        table.name,
                        String.join(", ", parts),
                        table.model.isUnique() ? "UNIQUE" : table.model,
                        Column.names(table.keys()),
                        clustering(),
                        partitions(),
                        distribution(),
                        dice.pick(List.of(1, 2, 3, 7, 16)),
                        properties());
    }

    List<Column> indexable() {
        return table.columns(
                column -> (column.key || table.model != Table.Model.AGGREGATE) && column.type != SqlType.JSON);
    }

    /** What follows an index's name. */
    String index(Column column) {
        boolean grams = column.type.family == Family.TEXT && dice.chance(70);
        return "(" + column.name + ") USING "
                + (grams ? "NGRAM_BF PROPERTIES ('gram_size' = '" + dice.between(1, 3) + "')" : "INVERTED");
    }

    private String clustering() {
        List<Column> order = dice.some(table.columns(column -> column.type.canBeKey()), 1, 2);
        return table.model == Table.Model.MERGE_ON_WRITE && dice.chance(20)
                ? " CLUSTER BY (" + Column.names(order) + ")"
                : "";
    }

    private String partitions() {
        List<Column> ranged = dice.some(placing(SqlType::canBoundRanges), 1, 2);
        List<Column> listed = dice.some(placing(SqlType::canBeListed), 1, 1);
        List<Column> days = placing.stream()
                .filter(column -> column.type.family == Family.MOMENT && !column.nullable)
                .toList();
        if (!days.isEmpty() && dice.chance(40)) {
            return " AUTO PARTITION BY RANGE (date_trunc(%s, '%s')) ()"
                    .formatted(dice.pick(days).name, dice.oneOf("year", "month"));
        }
        return switch (dice.below(8)) {
            case 0, 1, 2 -> ranged.isEmpty() ? "" : ranges(ranged);
            case 3, 4 -> listed.isEmpty() ? "" : lists(listed.get(0));
            case 5 -> listed.isEmpty() ? "" : " AUTO PARTITION BY LIST (" + Column.names(listed) + ") ()";
            default -> "";
        };
    }

    private String ranges(List<Column> columns) {
        List<String> bounds = new ArrayList<>();
        for (String first : Iterables.skip(columns.get(0).values, 1)) {
            if (bounds.size() < 3 && dice.chance(50)) {
                boolean both = columns.size() > 1 && dice.chance(70);
                bounds.add(
                        SqlType.quoted(first) + (both ? ", " + SqlType.quoted(dice.pick(columns.get(1).values)) : ""));
            }
        }
        bounds.add("MAXVALUE");
        return declared(
                "RANGE",
                columns,
                bounds.stream()
                        .map(bound -> " VALUES LESS THAN (" + bound + ")")
                        .toList());
    }

    private String lists(Column column) {
        List<String> values =
                new ArrayList<>(column.values.stream().map(SqlType::quoted).toList());
        if (column.nullable) {
            values.add("NULL");
        }
        List<String> entries = new ArrayList<>();
        Lists.partition(dice.shuffled(values), dice.between(2, 3))
                .forEach(some -> entries.add(" VALUES IN (" + String.join(", ", some) + ")"));
        if (dice.chance(30)) {
            // The default partition.
            entries.set(entries.size() - 1, "");
        }
        return declared("LIST", List.of(column), entries);
    }

    private String declared(String kind, List<Column> columns, List<String> entries) {
        StringJoiner clause =
                new StringJoiner(", ", " PARTITION BY " + kind + " (" + Column.names(columns) + ") (", ")");
        for (String entry : entries) {
            table.partitions.add(table.newName("p"));
            clause.add("PARTITION " + Iterables.getLast(table.partitions) + entry);
        }
        return clause.toString();
    }

    private String distribution() {
        boolean replaces = table.model.isUnique()
                || !table.columns(column -> column.aggregation.startsWith("REPLACE"))
                        .isEmpty();
        return !replaces && dice.chance(30)
                ? "RANDOM"
                : "HASH (" + Column.names(dice.some(placing(SqlType::canBeKey), 1, 2)) + ")";
    }

    /** Only statements compact, so that a seed gives the same files each time. */
    private String properties() {
        StringJoiner all = new StringJoiner(", ").add("'disable_auto_compaction' = 'true'");
        List<Column> filtered = indexable().stream()
                .filter(column -> column.type.takesBloomFilter())
                .toList();
        if (!filtered.isEmpty() && dice.chance(70)) {
            all.add("'bloom_filter_columns' = '" + Column.names(dice.some(filtered, 1, 5)) + "'");
        }
        if (table.model == Table.Model.MERGE_ON_READ) {
            all.add("'enable_unique_key_merge_on_write' = 'false'");
        }
        if (table.model.isUnique() && dice.chance(50)) {
            table.sequence = table.columns(column -> !column.key && column.type.canBoundRanges()).stream()
                    .findFirst();
            table.sequence.ifPresent(column -> all.add("'function_column.sequence_col' = '" + column.name + "'"));
        }
        return all.toString();
    }

    private List<Column> placing(Predicate<SqlType> test) {
        return placing.stream().filter(column -> test.test(column.type)).toList();
    }
}

package dev.tarn.bench.oracle;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The tables and views of one trial. Their columns share a few types and values, so that joins find partners. */
final class Schema {
    private static final List<String> REPLACING = List.of("REPLACE", "REPLACE_IF_NOT_NULL");

    final Dice dice;
    final List<Table> tables = new ArrayList<>();

    /** The items of each view, by its name. */
    final Map<String, List<Term>> views = new TreeMap<>();

    /** Checks to make again after writes, which kept plans and results must not outlive. */
    final List<Check> earlierChecks = new ArrayList<>();

    private final Map<SqlType, List<String>> values = new EnumMap<>(SqlType.class);
    private final List<SqlType> types;

    Schema(Dice dice) {
        this.dice = dice;
        this.types = dice.some(SqlType.all(type -> !type.isSketch()), 6, 6);
        types.add(dice.pick(List.of(SqlType.TINYINT, SqlType.SMALLINT, SqlType.INT, SqlType.BIGINT)));
        types.add(dice.pick(SqlType.all(type -> type.family == Family.TEXT || type.family == Family.MOMENT)));
    }

    /** What was made for a table's old columns may not suit its new ones. */
    void noteAlteration() {
        views.clear();
        earlierChecks.clear();
    }

    /** Its columns only. It is not among the tables until it is created. */
    Table newTable(Table.Model model) {
        Table table = new Table("t" + tables.size(), model);
        table.columns.addAll(dice.times(1, 3, () -> newKey(table)));
        table.columns.addAll(dice.times(2, 4, () -> newValue(table)));
        return table;
    }

    Column newKey(Table table) {
        Column key =
                column(table, dice.pick(types.stream().filter(SqlType::canBeKey).toList()));
        key.key = true;
        return key;
    }

    Column newValue(Table table) {
        if (table.model != Table.Model.AGGREGATE) {
            return column(table, dice.pick(types));
        }
        Column value = column(table, dice.pick(dice.chance(15) ? SqlType.all(SqlType::isSketch) : types));
        if (value.type.isSketch()) {
            value.aggregation = value.type.sql + "_UNION";
            value.nullable = false;
        } else if (Family.EXACT.contains(value.type.family) && dice.chance(50)) {
            value = new Column(value.name, value.type, List.of("-1", "0", "1", "2"));
            value.aggregation = "SUM";
            value.nullable = dice.chance(70);
        } else {
            value.aggregation = Family.ORDERED.contains(value.type.family) && dice.chance(65)
                    ? dice.oneOf("MIN", "MAX")
                    : dice.pick(REPLACING);
            value.nullable |= value.aggregation.equals("REPLACE_IF_NOT_NULL");
        }
        return value;
    }

    private Column column(Table table, SqlType type) {
        List<String> held = values.computeIfAbsent(type, first -> {
            List<String> chosen = dice.some(type.edges(), 4, 7);
            return type.edges().stream().filter(chosen::contains).toList();
        });
        Column column = new Column(table.newName("c"), type, held);
        column.nullable = dice.chance(75);
        return column;
    }
}

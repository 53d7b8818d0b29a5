package dev.tarn.bench.oracle;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/** Makes statements that change how a table is defined or stored. Some break a rule, and are refused. */
final class Alterations {
    private final Schema schema;
    private final Dice dice;
    private final Table table;

    Alterations(Schema schema, Table table) {
        this.schema = schema;
        this.dice = schema.dice;
        this.table = table;
    }

    Change any() {
        return switch (dice.below(12)) {
            case 0 -> addColumn();
            case 1 -> dropColumn();
            case 2, 3 -> widenColumn();
            case 4 -> renameColumn();
            case 5 -> addIndex();
            case 6, 7 -> addCopy();
            case 8 -> addView();
            default -> compact();
        };
    }

    /** A rollup or a materialized view. */
    Change addCopy() {
        return dice.chance(45) ? addRollup() : addMaterializedView();
    }

    Change addView() {
        Draft draft = new Draft(schema, 0);
        Query query = new Selects(draft).one(new Sources(draft).table(table));
        String name = table.name + table.newName("v");
        return draft.mayOverflow()
                ? addView()
                : Change.of("CREATE VIEW " + name + " AS " + query.sql(), () -> schema.views.put(name, query.items()));
    }

    private Change compact() {
        return Change.leaving("SELECT * FROM " + table.name, "OPTIMIZE TABLE " + table.name);
    }

    private Change addColumn() {
        boolean key = dice.chance(25);
        Column column = key ? schema.newKey(table) : schema.newValue(table);
        if (Family.ORDERED.contains(column.type.family) && !column.aggregation.equals("SUM") && dice.chance(60)) {
            column.fallback = " DEFAULT " + SqlType.quoted(dice.pick(column.values));
        } else {
            column.nullable = !column.type.isSketch();
        }
        return altered(
                "ADD COLUMN " + column.declaration(column.type, key),
                () -> table.columns.add(key ? table.keys().size() : table.columns.size(), column));
    }

    private Change dropColumn() {
        Column column = dice.pick(table.columns.subList(1, table.columns.size()));
        return table.columns.size() < 4
                ? addColumn()
                : altered("DROP COLUMN " + column.name, () -> table.columns.remove(column));
    }

    private Change widenColumn() {
        List<Column> narrow = table.columns(column -> !column.type.wider().isEmpty());
        if (narrow.isEmpty()) {
            return compact();
        }
        Column column = dice.pick(narrow);
        SqlType wider = dice.pick(column.type.wider());
        return altered("MODIFY COLUMN " + column.declaration(wider, column.key), () -> column.type = wider);
    }

    private Change renameColumn() {
        Column column = dice.pick(table.columns);
        String name = table.newName("c");
        return altered("RENAME COLUMN " + column.name + " " + name, () -> column.name = name);
    }

    private Change addIndex() {
        Layout layout = new Layout(dice, table);
        return dice.chance(40)
                ? Change.of("BUILD INDEX ON " + table.name)
                : Change.of("CREATE INDEX " + table.newName("i") + " ON " + table.name + " "
                        + layout.index(dice.pick(layout.indexable())));
    }

    private Change addRollup() {
        List<Column> columns = switch (table.model) {
            case DUPLICATE -> dice.some(table.columns(column -> column.type.canBeKey()), 1, 2);
            case AGGREGATE -> dice.some(table.keys(), 1, 2);
            default -> Lists.newArrayList(Lists.reverse(table.keys()));
        };
        columns.addAll(dice.some(
                table.columns(column ->
                        !column.key && !columns.contains(column) && !column.aggregation.startsWith("REPLACE")),
                1,
                3));
        return Change.of(
                "ALTER TABLE %s ADD ROLLUP %s (%s)".formatted(table.name, table.newName("r"), Column.names(columns)),
                () -> table.rollups.add(columns));
    }

    private Change addMaterializedView() {
        Draft draft = new Draft(schema, 0);
        boolean groups =
                table.model == Table.Model.AGGREGATE || (table.model == Table.Model.DUPLICATE && dice.chance(65));
        List<Column> settled = table.columns(column ->
                column.key || table.model == Table.Model.DUPLICATE || table.model == Table.Model.MERGE_ON_WRITE);
        List<Term> terms = new ArrayList<>(table.terms(
                table.model.isUnique()
                        ? dice.shuffled(table.keys())
                        : dice.some(
                                settled.stream()
                                        .filter(column -> column.type.canBeKey())
                                        .toList(),
                                1,
                                2)));
        Expressions row = new Expressions(draft, table.terms(groups ? settled : table.columns));
        (dice.chance(50) ? new Expressions(draft, List.copyOf(terms)) : row)
                .call(Template.SCALARS, Family.ORDERED, 0)
                .filter(term -> dice.chance(70))
                .ifPresent(terms::add);
        List<Term> measures = !groups
                ? List.of()
                : table.model == Table.Model.AGGREGATE
                        ? dice.some(table.source(table.columns).measures(), 1, 3)
                        : dice
                                .times(
                                        1,
                                        3,
                                        () -> row.aggregate(Template.PLAIN_AGGREGATES, Family.ORDERED, dice.below(2)))
                                .stream()
                                .distinct()
                                .toList();
        List<Term> filter = dice.chance(35)
                ? List.of(new Expressions(draft, table.terms(settled))
                        .conditions()
                        .simple())
                : List.of();
        Source view = new Source(table.name, terms, measures, filter);
        String query = "SELECT " + Term.list(Term.both(terms, measures)) + " FROM " + table.name
                + (filter.isEmpty() ? "" : " WHERE " + Term.list(filter))
                + (groups ? " GROUP BY " + Term.list(terms) : "");
        return draft.mayOverflow()
                ? addMaterializedView()
                : Change.of(
                        "CREATE MATERIALIZED VIEW " + table.newName("m") + " AS " + query, () -> table.views.add(view));
    }

    private Change altered(String change, Runnable effect) {
        return Change.of("ALTER TABLE " + table.name + " " + change, () -> {
            effect.run();
            schema.noteAlteration();
        });
    }
}

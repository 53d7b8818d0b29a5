package dev.tarn.models;

import dev.tarn.models.ExpectedTable.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The steps that change the table's columns and rollups. They leave a and s, which the other steps rely on. */
final class DefinitionSteps {
    private static final List<String> SPARE_NAMES = List.of("b", "c", "x", "y");
    private static final List<String> AGGREGATIONS = List.of("SUM", "MIN", "MAX", "REPLACE", "REPLACE_IF_NOT_NULL");

    private static final List<Consumer<Actor>> ALL = List.of(
            DefinitionSteps::addOrDropColumn,
            DefinitionSteps::addOrDropColumn,
            DefinitionSteps::renameColumn,
            DefinitionSteps::retypeColumn,
            DefinitionSteps::reorder,
            DefinitionSteps::toggleRollup,
            DefinitionSteps::toggleRollup,
            DefinitionSteps::toggleView,
            DefinitionSteps::toggleView,
            DefinitionSteps::setLight);

    private DefinitionSteps() {}

    static void change(Actor actor) {
        pick(actor, ALL).accept(actor);
    }

    /** Rewrites and builds files while others write, in ways that none of them can tell. */
    static void disturb(Actor actor) {
        String aggregation = actor.expected().shape == Shape.AGGREGATE ? " MAX" : "";
        String columns = actor.expected().shape == Shape.DUPLICATE
                ? "z, " + String.join(", ", actor.expected().columns())
                : otherKeyOrder(actor) + ", a, z";
        actor.run("ALTER TABLE t ADD COLUMN z VARCHAR(4)" + aggregation + " DEFAULT '1', ADD ROLLUP passing (" + columns
                + ")");
        actor.run("ALTER TABLE t MODIFY COLUMN z INT" + aggregation + " DEFAULT '1'");
        actor.run("ALTER TABLE t DROP ROLLUP passing, DROP COLUMN z");
    }

    private static void addOrDropColumn(Actor actor) {
        ExpectedTable expected = actor.expected();
        String name = pick(actor, SPARE_NAMES);
        if (expected.values.removeIf(value -> value.name().equals(name))) {
            actor.run("ALTER TABLE t DROP COLUMN " + name);
            expected.rows.forEach(row -> row.remove(name));
            return;
        }
        String aggregation = pick(actor, AGGREGATIONS);
        Long fallback = actor.random().nextBoolean() ? null : Long.valueOf(aggregation.equals("SUM") ? 0 : 4);
        Value value = new Value(name, aggregation, fallback);
        actor.run("ALTER TABLE t ADD COLUMN " + expected.declaration(value) + pick(actor, List.of("", " AFTER a")));
        expected.values.add(value);
        expected.rows.forEach(row -> row.put(name, fallback));
    }

    private static void renameColumn(Actor actor) {
        ExpectedTable expected = actor.expected();
        String name = pick(actor, SPARE_NAMES);
        spareValue(actor).filter(value -> !expected.columns().contains(name)).ifPresent(value -> {
            actor.run("ALTER TABLE t RENAME COLUMN " + value.name() + " " + name);
            expected.values.set(expected.values.indexOf(value), new Value(name, value.aggregation(), value.fallback()));
            expected.rows.forEach(row -> row.put(name, row.remove(value.name())));
        });
    }

    /** To text and back, which writes every file twice. */
    private static void retypeColumn(Actor actor) {
        spareValue(actor)
                .filter(value -> value.aggregation().startsWith("REPLACE"))
                .ifPresent(value -> {
                    String declaration = actor.expected().declaration(value);
                    actor.run("ALTER TABLE t MODIFY COLUMN " + declaration.replace("BIGINT", "VARCHAR(20)"));
                    actor.run("ALTER TABLE t MODIFY COLUMN " + declaration);
                });
    }

    private static void reorder(Actor actor) {
        ExpectedTable expected = actor.expected();
        List<String> values =
                new ArrayList<>(expected.values.stream().map(Value::name).toList());
        Collections.shuffle(values, actor.random());
        actor.run("ALTER TABLE t ORDER BY (" + otherKeyOrder(actor) + ", " + String.join(", ", values) + ")");
        expected.keysAreSwapped = !expected.keysAreSwapped;
    }

    private static void toggleRollup(Actor actor) {
        String columns = switch (actor.expected().shape) {
            case DUPLICATE -> "a, k, p, s";
            case AGGREGATE -> "k, a, s";
            default -> otherKeyOrder(actor) + ", a";
        };
        toggle(actor, "r", "ALTER TABLE t ADD ROLLUP r (" + columns + ")", List.of(columns.split(", ", -1)));
    }

    private static void toggleView(Actor actor) {
        String query = switch (actor.expected().shape) {
            case DUPLICATE -> "SELECT k, count(*), sum(a), max(s) FROM t GROUP BY k";
            case AGGREGATE -> "SELECT k, sum(a), max(s) FROM t GROUP BY k";
            case MERGE_ON_WRITE, MERGE_ON_WRITE_WITH_SEQUENCE -> "SELECT k, p, a + 1 FROM t WHERE a > 3";
            default -> "SELECT k, p, a + 1, a FROM t WHERE p > 0";
        };
        toggle(actor, "v", "CREATE MATERIALIZED VIEW v AS " + query, List.of("k"));
    }

    private static void toggle(Actor actor, String name, String create, List<String> columns) {
        Map<String, List<String>> rollups = actor.expected().rollups;
        if (rollups.remove(name) != null) {
            actor.run("ALTER TABLE t DROP ROLLUP " + name);
        } else {
            actor.run(create);
            rollups.put(name, columns);
        }
    }

    private static void setLight(Actor actor) {
        actor.run(
                "ALTER TABLE t SET ('light_schema_change' = '" + actor.random().nextBoolean() + "')");
    }

    private static String otherKeyOrder(Actor actor) {
        return actor.expected().keysAreSwapped ? "p, k" : "k, p";
    }

    private static Optional<Value> spareValue(Actor actor) {
        return Optional.of(pick(actor, actor.expected().values)).filter(value -> SPARE_NAMES.contains(value.name()));
    }

    private static <T> T pick(Actor actor, List<T> choices) {
        return choices.get(actor.random().nextInt(choices.size()));
    }
}

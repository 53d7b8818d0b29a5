package dev.tarn.models;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What a trial can do. Each step changes the table and the expected rows alike, or does nothing if it does not apply. */
final class Steps {
    /** Those that several actors may take at once, and that a transaction may hold. */
    static final List<Consumer<Actor>> WRITES = List.of(
            Steps::insert,
            Steps::insert,
            Steps::insert,
            Steps::deleteSigns,
            Steps::partialUpdate,
            Steps::update,
            Steps::delete);

    /** Those that need the trial to themselves. */
    static final List<Consumer<Trial>> SERIAL =
            List.of(Steps::optimize, Steps::transaction, Trial::restart, Trial::writeAtOnce);

    private Steps() {}

    static void write(Actor actor) {
        WRITES.get(actor.random().nextInt(WRITES.size())).accept(actor);
    }

    static void insert(Actor actor) {
        load(actor, someValues(actor, actor.expected().shape.hasSequence()));
    }

    private static void deleteSigns(Actor actor) {
        if (actor.expected().shape.isUnique()) {
            List<String> values = someValues(actor, actor.expected().shape.hasSequence());
            values.add(ExpectedTable.DELETE_SIGN);
            load(actor, values);
        }
    }

    private static void load(Actor actor, List<String> values) {
        List<Map<String, Long>> rows = actor.rows(values);
        actor.insert(rows);
        rows.forEach(actor.expected()::insert);
    }

    private static void partialUpdate(Actor actor) {
        if (actor.expected().shape.mergesOnWrite()) {
            List<Map<String, Long>> rows = actor.rows(someValues(actor, false));
            actor.run("SET enable_unique_key_partial_update = true");
            actor.insert(rows);
            actor.run("SET enable_unique_key_partial_update = false");
            rows.forEach(actor.expected()::updatePartly);
        }
    }

    private static void update(Actor actor) {
        ExpectedTable expected = actor.expected();
        if (expected.shape.isUnique()) {
            Actor.Condition where = actor.condition(expected.columns());
            actor.run("UPDATE t SET a = p + 3 WHERE " + where.sql());
            synchronized (expected) {
                expected.live(where.test()).forEach(row -> row.put("a", row.get("p") + 3));
            }
        }
    }

    private static void delete(Actor actor) {
        ExpectedTable expected = actor.expected();
        Actor.Condition where = actor.condition(expected.deletable());
        actor.run("DELETE FROM t WHERE " + where.sql());
        expected.delete(where.test());
    }

    private static void optimize(Trial trial) {
        trial.actor().run("OPTIMIZE TABLE t");
    }

    private static void transaction(Trial trial) {
        Actor actor = trial.actor();
        List<Map<String, Long>> before = actor.expected().copyOfRows();
        actor.run("BEGIN");
        for (int step = 0; step < 3; step++) {
            write(actor);
            actor.check();
        }
        if (actor.random().nextInt(3) > 0) {
            actor.run("COMMIT");
        } else {
            actor.run("ROLLBACK");
            actor.expected().restore(before);
        }
    }

    static List<String> someValues(Actor actor, boolean withSequence) {
        return actor.expected().values.stream()
                .map(ExpectedTable.Value::name)
                .filter(name -> (withSequence && name.equals(ExpectedTable.SEQUENCE))
                        || actor.random().nextInt(3) > 0)
                .collect(Collectors.toCollection(ArrayList::new));
    }
}

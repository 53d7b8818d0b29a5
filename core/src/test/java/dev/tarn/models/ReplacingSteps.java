package dev.tarn.models;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The steps that take whole partitions' rows away, or bring them back. */
final class ReplacingSteps {
    private static final List<Consumer<Actor>> ALL = List.of(
            ReplacingSteps::overwrite,
            ReplacingSteps::truncate,
            ReplacingSteps::dropAndRecover,
            ReplacingSteps::rollBack);

    private ReplacingSteps() {}

    static void take(Actor actor) {
        ALL.get(actor.random().nextInt(ALL.size())).accept(actor);
    }

    private static void overwrite(Actor actor) {
        ExpectedTable expected = actor.expected();
        List<Map<String, Long>> rows = actor.rows(Steps.someValues(actor, expected.shape.hasSequence()));
        switch (actor.random().nextInt(3)) {
            case 0 -> {
                actor.write("INSERT OVERWRITE TABLE t", rows);
                expected.rows.clear();
            }
            case 1 -> {
                rows.forEach(row -> row.put("p", row.get("p") % 2));
                actor.write("INSERT OVERWRITE TABLE t PARTITION (low)", rows);
                expected.rows.removeIf(ReplacingSteps::isLow);
            }
            default -> {
                actor.write("INSERT OVERWRITE TABLE t PARTITION (*)", rows);
                expected.rows.removeIf(old -> rows.stream().anyMatch(row -> isLow(row) == isLow(old)));
            }
        }
        rows.forEach(expected::insert);
    }

    private static void truncate(Actor actor) {
        truncate(actor, actor.random().nextBoolean() ? " FORCE" : "");
    }

    private static void truncate(Actor actor, String force) {
        boolean whole = actor.random().nextInt(3) == 0;
        actor.run("TRUNCATE TABLE t" + (whole ? "" : " PARTITION (low)") + force);
        actor.expected().rows.removeIf(row -> whole || isLow(row));
    }

    private static void dropAndRecover(Actor actor) {
        if (actor.random().nextBoolean()) {
            actor.run("DROP TABLE t");
            actor.run("RECOVER TABLE t");
            return;
        }
        List<Map<String, Long>> low =
                actor.expected().rows.stream().filter(ReplacingSteps::isLow).toList();
        actor.run("ALTER TABLE t DROP PARTITION low");
        actor.expected().rows.removeIf(ReplacingSteps::isLow);
        actor.check();
        actor.run("OPTIMIZE TABLE t");
        actor.run("RECOVER PARTITION low FROM t");
        actor.expected().rows.addAll(low);
    }

    /** The table keeps a history only for this step. */
    private static void rollBack(Actor actor) {
        actor.run("ALTER TABLE t SET ('history_retention_seconds' = '3600')");
        Object snapshot = actor.session()
                .execute("SELECT max(snapshot_id) FROM TABLE(table_history('t'))")
                .toList()
                .get(0)
                .get(0);
        List<Map<String, Long>> before = actor.expected().copyOfRows();
        for (int step = 0; step < 3; step++) {
            switch (actor.random().nextInt(6)) {
                case 0 -> overwrite(actor);
                case 1 -> truncate(actor, "");
                case 2 -> actor.run("OPTIMIZE TABLE t");
                default -> Steps.write(actor);
            }
        }
        actor.run("ROLLBACK TABLE t TO SNAPSHOT '" + snapshot + "'");
        actor.run("ALTER TABLE t SET ('history_retention_seconds' = '0')");
        actor.expected().restore(before);
    }

    private static boolean isLow(Map<String, Long> row) {
        return row.get("p") < 2;
    }
}

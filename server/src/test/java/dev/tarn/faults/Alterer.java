package dev.tarn.faults;

import com.google.common.collect.Maps;
import dev.tarn.faults.Ledger.Table;
import dev.tarn.scenario.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Compacts the shared tables and changes their schemas, and makes and drops a table of its own. */
final class Alterer implements Actor<Alterer.State> {
    private static final int COPY_ROWS = 3_000;

    /** What a table goes through, again and again. Retyping rewrites its files. */
    enum Phase {
        PLAIN("DROP COLUMN extra", "", false),
        ADDED("ADD COLUMN extra INT %s DEFAULT '0'", "int", false),
        RETYPED("MODIFY COLUMN extra DOUBLE %s DEFAULT '0'", "double", false),
        ROLLED_UP("ADD ROLLUP by_key (k, band, writer, v)", "double", true),
        ROLLUP_DROPPED("DROP ROLLUP by_key", "double", false);

        private final String change;
        private final String extraType;
        private final boolean hasRollup;

        Phase(String change, String extraType, boolean hasRollup) {
            this.change = change;
            this.extraType = extraType;
            this.hasRollup = hasRollup;
        }

        Phase next() {
            List<Phase> all = List.of(values());
            return all.get((all.indexOf(this) + 1) % all.size());
        }
    }

    record State(Map<Table, Phase> phases, boolean hasCopy) {}

    private final Random random;

    Alterer(Random random) {
        this.random = random;
    }

    @Override
    public State first() {
        return new State(Maps.toMap(Table.ALL, table -> Phase.PLAIN), false);
    }

    @Override
    public Step<State> next(State state) {
        Table table = Table.any(random);
        return switch (random.nextInt(4)) {
            case 0 -> step(Kind.COMPACTION, "OPTIMIZE TABLE " + table, state);
            case 1 ->
                step(
                        Kind.CREATE_OR_DROP,
                        state.hasCopy()
                                ? "DROP TABLE scratch FORCE"
                                : "CREATE TABLE scratch PROPERTIES ('replication_num' = '1') AS SELECT number"
                                        + " FROM numbers('number' = '" + COPY_ROWS + "')",
                        new State(state.phases(), !state.hasCopy()));
            default -> alter(state, table);
        };
    }

    @Override
    public List<String> observe(Link link, State state) {
        List<String> seen = new ArrayList<>();
        for (Table table : Table.values()) {
            String definition = link.run("SHOW CREATE TABLE " + table).get(0);
            seen.add(describe(
                    definition.contains("`extra`") ? definition.replaceAll("(?s).*`extra` (\\w+).*", "$1") : "",
                    definition.contains("by_key")));
        }
        boolean hasCopy = !link.run("SHOW TABLES LIKE 'scratch'").isEmpty();
        seen.add(
                hasCopy ? link.run("SELECT count(DISTINCT number) FROM scratch").get(0) : "no copy");
        return seen;
    }

    @Override
    public List<String> expected(State state) {
        List<String> expected = new ArrayList<>();
        state.phases().values().forEach(phase -> expected.add(describe(phase.extraType, phase.hasRollup)));
        expected.add(state.hasCopy() ? Integer.toString(COPY_ROWS) : "no copy");
        return expected;
    }

    private static Step<State> alter(State state, Table table) {
        Map<Table, Phase> phases = new EnumMap<>(state.phases());
        phases.put(table, phases.get(table).next());
        String change = phases.get(table).change.formatted(table == Table.TOTALS ? "MAX" : "");
        return step(Kind.SCHEMA_CHANGE, "ALTER TABLE " + table + " " + change, new State(phases, state.hasCopy()));
    }

    private static Step<State> step(Kind kind, String sql, State after) {
        return new Step<>(kind, link -> link.run(sql), after);
    }

    private static String describe(String extraType, boolean hasRollup) {
        return "extra " + extraType + ", rollup " + hasRollup;
    }
}

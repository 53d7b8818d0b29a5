package dev.tarn.bench.oracle;

import com.google.common.collect.Iterables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** What one seed gives: a new warehouse with a table of each model, and rounds in which changes are followed by checks. */
final class Trial {
    private static final int ROUNDS = 6;
    private static final int CHECKS_PER_ROUND = 50;
    private static final int REPEATS_PER_ROUND = 3;

    private final Dice dice;
    private final Schema schema;
    private final Client client;
    private final Judge judge;
    private final Set<String> asked = new HashSet<>();

    Trial(long seed, Client client, Report report) {
        this.dice = new Dice(seed);
        this.schema = new Schema(dice);
        this.client = client;
        this.judge = new Judge(seed, client, report);
    }

    /** It ends early, between rounds, if {@code enough} says so. */
    void run(BooleanSupplier enough) {
        client.require("SET time_zone = '%s', enable_decimal256 = %s"
                .formatted(dice.oneOf("UTC", "Europe/Oslo"), dice.chance(15)));
        for (Table.Model model : Table.Model.values()) {
            create(model);
        }
        for (int round = 0; round < ROUNDS && !enough.getAsBoolean(); round++) {
            round();
        }
        schema.tables.stream().filter(table -> table.keys().size() > 1).limit(2).forEach(this::askAtEdgesOfKeys);
        judge.checkFiles();
    }

    private void create(Table.Model model) {
        Table table;
        do {
            table = schema.newTable(model);
        } while (!judge.apply(table, Change.of(new Layout(dice, table).createTable())));
        schema.tables.add(table);
        Table made = table;
        List<Supplier<Change>> steps = dice.times(2, 4, () -> new Writes(schema, made)::insert);
        steps.addAll(dice.times(0, 2, () -> new Alterations(schema, made)::addCopy));
        steps.addAll(dice.times(0, 1, () -> new Alterations(schema, made)::addView));
        dice.shuffled(steps).forEach(step -> judge.apply(made, step.get()));
    }

    private void round() {
        Table altered = dice.pick(schema.tables);
        judge.apply(altered, new Alterations(schema, altered).any());
        boolean hot = dice.chance(45);
        if (hot) {
            // The writes below leave these copies behind.
            client.require("SET hot_copy = 'always'");
            dice.some(schema.tables, 2, 3).forEach(table -> client.require("SELECT * FROM " + table.name));
        }
        client.require("SET hot_copy = '" + (hot ? dice.oneOf("auto", "auto", "auto", "always") : "off") + "'");
        boolean transaction = dice.chance(12);
        if (transaction) {
            client.require("BEGIN");
        }
        dice.some(schema.tables, 1, 3).forEach(table -> judge.apply(table, new Writes(schema, table).any()));
        checks();
        client.require("SET hot_copy = 'always'");
        dice.times(3, 5, () -> new Draft(schema, 0))
                .forEach(draft -> ask(onAgainstOff("of a look-up", draft, new Targets(draft).lookup())));
        if (transaction) {
            client.require(dice.oneOf("COMMIT", "ROLLBACK"));
        }
    }

    /** Such a key may lie within the bounds of both its columns, and yet outside a file's range of keys. */
    private void askAtEdgesOfKeys(Table table) {
        List<Term> keys = table.terms(table.keys());
        List<String> seconds = keys.get(1).samples();
        for (String first : keys.get(0).samples()) {
            for (String second : List.of(" <= " + seconds.get(0), " >= " + Iterables.getLast(seconds))) {
                Select select = Select.of(keys, new Source(table.name, keys))
                        .and(Select.Clause.WHERE, keys.get(0).sql() + " = " + first)
                        .and(Select.Clause.WHERE, keys.get(1).sql() + second);
                ask(Check.onAgainstOff("on against off at the edge of a key", select.query(), false));
            }
        }
    }

    private void checks() {
        dice.some(schema.earlierChecks, REPEATS_PER_ROUND, REPEATS_PER_ROUND)
                .forEach(check -> judge.check(check, false));
        for (int i = 0; i < CHECKS_PER_ROUND; i++) {
            Check check = newCheck();
            ask(check);
            if (check.parts().size() == 1 && dice.chance(6)) {
                judge.check(check, false);
                schema.earlierChecks.add(check);
            }
        }
    }

    private void ask(Check check) {
        judge.check(check, asked.add(check.reference()));
    }

    private Check newCheck() {
        Draft draft = new Draft(schema, dice.pick(List.of(0, 0, 0, 0, 0, 1, 1, 1, 2, 3)));
        int kind = dice.below(25);
        client.forceShortcuts(kind < 3 || dice.chance(12));
        return switch (kind) {
            case 0 -> onAgainstOff("of totals", draft, new Targets(draft).totals());
            case 1 -> onAgainstOff("of a grouping by the first key", draft, new Targets(draft).byFirstKey());
            case 2 -> onAgainstOff("of a grouping over an outer join", draft, new Targets(draft).overOuterJoin());
            case 3 -> onAgainstOff("of a search for one value", draft, new Targets(draft).search());
            case 4, 5, 6, 7 -> {
                Query query = new Selects(draft).any();
                yield Check.onAgainstOff("on against off", query, draft.mayOverflow());
            }
            default -> new Partitionings(draft).any();
        };
    }

    private static Check onAgainstOff(String subject, Draft draft, Select select) {
        return Check.onAgainstOff("on against off " + subject, select.query(), draft.mayOverflow());
    }
}

package dev.tarn.bench.oracle;

import java.util.EnumSet;
import java.util.List;

/** Makes what stands in FROM. */
record Sources(Draft draft) {
    private static final List<String> JOINS = List.of(
            "JOIN",
            "JOIN",
            "JOIN",
            "LEFT JOIN",
            "LEFT JOIN",
            "LEFT JOIN",
            "RIGHT JOIN",
            "FULL JOIN",
            "LEFT SEMI JOIN",
            "LEFT ANTI JOIN",
            "RIGHT SEMI JOIN",
            "RIGHT ANTI JOIN");

    /** Of up to three operands, which keeps the rows few. */
    Source any() {
        Source from = operand();
        for (int joins = 0; joins < 2 && draft.grows(joins == 0 ? 40 : 15); joins++) {
            from = join(from, operand());
        }
        return from;
    }

    Source join(Source left, Source right) {
        return left.joined(
                draft.dice.pick(JOINS),
                right,
                Conditions.joining(draft, left.terms(), right.terms(), draft.dice.chance(15)));
    }

    Source operand() {
        Dice dice = draft.dice;
        if (draft.grows(25)) {
            Query query = new Selects(draft).any();
            return Source.derived("(" + query.sql() + ")", query.items(), draft.newAlias());
        }
        if (!draft.named.isEmpty() && draft.grows(15)) {
            return named(dice.pick(List.copyOf(draft.named.keySet())));
        }
        Source table = table(dice.pick(draft.tables));
        List<Term> arrays = Term.among(table.terms(), EnumSet.of(Family.ARRAY));
        return !arrays.isEmpty() && dice.chance(15) ? exploded(table, dice.pick(arrays)) : table;
    }

    Source named(String name) {
        return Source.derived(name, draft.named.get(name), draft.newAlias());
    }

    /** Often with no more of its terms than one of its rollups or views has. */
    Source table(Table table) {
        Dice dice = draft.dice;
        Source source = table.source(table.columns);
        if (!table.views.isEmpty() && dice.chance(25)) {
            source = dice.pick(table.views);
        } else if (!table.rollups.isEmpty() && dice.chance(30)) {
            source = table.source(dice.pick(table.rollups));
        }
        boolean narrows = !table.partitions.isEmpty() && dice.chance(8);
        return source.aliased(
                narrows ? " PARTITION (" + String.join(", ", dice.some(table.partitions, 1, 2)) + ")" : "",
                draft.newAlias());
    }

    private Source exploded(Source table, Term array) {
        String alias = draft.newAlias();
        return new Source(
                "%s LATERAL VIEW %s(%s) %s AS e"
                        .formatted(table.sql(), draft.dice.oneOf("explode", "explode_outer"), array.sql(), alias),
                Term.both(table.terms(), List.of(Term.count(alias + ".e"))));
    }
}

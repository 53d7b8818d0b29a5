package dev.tarn.bench.oracle;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Makes subqueries that stand in an expression, and that may read these terms of the queries around them. */
record Subqueries(Draft draft, List<Term> outer) {
    Term test(Expressions values) {
        Dice dice = draft.dice;
        Source from = new Sources(draft).any();
        Expressions inner = new Expressions(draft, from.terms());
        String not = dice.chance(35) ? "NOT " : "";
        if (dice.chance(35)) {
            return Term.condition("(" + not + "EXISTS (" + select(List.of(inner.any(0)), from, 85) + "))");
        }
        Term tested = values.any(dice.below(2));
        if (dice.chance(10)) {
            List<Term> row = List.of(tested, values.any(0));
            List<Term> items = row.stream()
                    .map(member -> inner.of(EnumSet.of(member.family()), 0))
                    .toList();
            return Term.condition("((" + Term.list(row) + ") " + not + "IN (" + select(items, from, 40) + "))");
        }
        Set<Family> alike =
                dice.chance(75) ? EnumSet.of(tested.family()) : tested.family().peers();
        String rows = select(List.of(inner.of(alike, dice.below(2))), from, 40);
        String operator = dice.chance(60) ? not + "IN" : dice.oneOf("=", "<>", "<", ">=") + dice.oneOf(" ANY", " ALL");
        return Term.condition("(" + tested.sql() + " " + operator + " (" + rows + "))");
    }

    /** It has at most one row. */
    Term value(Set<Family> families) {
        Source from = new Sources(draft).any();
        Expressions inner = new Expressions(draft, from.terms());
        boolean first = draft.dice.chance(25);
        Term item = first ? inner.of(families, 1) : inner.aggregate(Template.AGGREGATES, families, 0);
        return item.as("(" + select(List.of(item), from, 60) + (first ? " ORDER BY o0 DESC LIMIT 1)" : ")"));
    }

    private String select(List<Term> items, Source from, int percentCorrelated) {
        Select select = Select.of(items, from);
        if (!outer.isEmpty() && draft.dice.chance(percentCorrelated)) {
            return select.and(
                            Select.Clause.WHERE,
                            Conditions.joining(draft, outer, from.terms(), true).sql())
                    .sql();
        }
        return new Selects(draft).filtered(select, from, 50).sql();
    }
}

package dev.tarn.bench.oracle;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;

/** Makes queries in the narrow shapes that single shortcuts wait for, and in shapes just beside those. */
final class Targets {
    private final Draft draft;
    private final Dice dice;
    private final Table table;
    private final Source from;
    private final Expressions values;

    Targets(Draft draft) {
        this.draft = draft;
        this.dice = draft.dice;
        this.table = dice.pick(draft.tables);
        this.from = table.source(table.columns).aliased("", draft.newAlias());
        this.values = new Expressions(draft, from.terms());
    }

    Select lookup() {
        Select select = Select.of(dice.some(from.terms(), 1, 3), from);
        List<Term> tested = new ArrayList<>(from.terms().subList(0, table.keys().size()));
        if (dice.chance(20)) {
            tested.add(values.any(0));
        }
        for (Term column : tested) {
            List<String> wanted = dice.some(column.samples(), 2, 6);
            if (dice.chance(10)) {
                wanted.add(values.conditions().sample(column));
            }
            select = select.and(
                    Select.Clause.WHERE,
                    column.sql()
                            + (dice.chance(25)
                                    ? " = " + Iterables.getLast(wanted)
                                    : " IN (" + String.join(", ", wanted) + ")"));
        }
        return select;
    }

    /** For a value in the middle, which lies within the bounds of many files that lack it. */
    Select search() {
        Term column = values.any(0);
        String wanted = column.samples().get(column.samples().size() / 2);
        return Select.of(dice.some(from.terms(), 1, 2), from).and(Select.Clause.WHERE, column.sql() + " = " + wanted);
    }

    Select totals() {
        Source whole = new Sources(draft).table(table);
        Expressions columns = new Expressions(draft, whole.terms());
        return Select.of(
                dice.times(1, 3, () -> {
                    Term column = columns.any(0);
                    return dice.chance(20)
                            ? Term.count("count(*)")
                            : column.as(dice.oneOf("count(", "min(", "max(") + column.sql() + ")");
                }),
                whole);
    }

    Select byFirstKey() {
        List<Term> keys = Term.both(from.terms().subList(0, 1), dice.times(0, 1, () -> values.any(1)));
        List<Term> aggregates = dice.times(1, 2, () -> values.aggregate(Template.AGGREGATES, Family.ORDERED, 0));
        return new Selects(draft)
                .filtered(Select.of(Term.both(keys, aggregates), from), from, 30)
                .groupedBy(Term.texts(keys));
    }

    Select overOuterJoin() {
        Source optional = new Sources(draft).operand();
        Term condition = Conditions.joining(draft, from.terms(), optional.terms(), false);
        Expressions measured = new Expressions(draft, optional.terms());
        List<Term> keys = dice.times(0, 2, () -> values.any(0));
        List<Term> aggregates =
                dice.times(1, 3, () -> measured.aggregate(Template.PLAIN_AGGREGATES, Family.ORDERED, 0));
        Source join = dice.chance(70)
                ? from.joined("LEFT JOIN", optional, condition)
                : optional.joined("RIGHT JOIN", from, condition);
        return Select.of(Term.both(keys, aggregates), join).groupedBy(Term.texts(keys));
    }
}

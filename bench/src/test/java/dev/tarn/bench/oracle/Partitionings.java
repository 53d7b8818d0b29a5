package dev.tarn.bench.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Makes checks after SQLancer's ternary logic partitioning: a condition p, NOT p and p IS NULL divide a query's rows in
 * three. The reference filters nothing, and selects p as one more column, so it also says in which third each row belongs.
 */
final class Partitionings {
    private final Draft draft;
    private final Dice dice;
    private final Selects selects;
    private final Sources sources;

    Partitionings(Draft draft) {
        this.draft = draft;
        this.dice = draft.dice;
        this.selects = new Selects(draft);
        this.sources = new Sources(draft);
    }

    Check any() {
        return switch (dice.below(14)) {
            case 0, 1 -> inClause("HAVING", selects.grouped(sources.any(), true));
            case 2 -> inClause("QUALIFY", selects.windowed(sources.any()));
            case 3, 4 -> underAggregates();
            case 5 -> inInnerJoin();
            case 6 -> inOuterJoin();
            case 7 -> inSemiJoin();
            default -> {
                Selects.Open open = selects.plain(sources.any());
                yield inClause(open.select().distinct() ? "WHERE under DISTINCT" : "WHERE", open);
            }
        };
    }

    private Check inClause(String place, Selects.Open open) {
        Term condition = open.names().conditions().any();
        return thirds(
                place,
                labelled(open.select(), condition),
                condition,
                part -> open.select().and(open.clause(), part.sql()));
    }

    private Check underAggregates() {
        Source from = sources.any();
        Select grouped = selects.grouped(from, false).select();
        // Without keys, even no rows would give one.
        Select select = grouped.keys().isEmpty() ? grouped.and(Select.Clause.HAVING, "count(*) > 0") : grouped;
        Term condition = selects.inRows(from).conditions().any();
        Select whole = labelled(select, condition)
                .groupedBy(List.of(Integer.toString(select.items().size() + 1)));
        return thirds("WHERE under aggregates", whole, condition, part -> select.and(Select.Clause.WHERE, part.sql()));
    }

    private Check inInnerJoin() {
        Source left = sources.operand();
        Source right = sources.operand();
        Term condition = Conditions.joining(draft, left.terms(), right.terms(), true);
        List<Term> items = Term.both(items(left), items(right));
        Function<Term, Select> on = part -> Select.of(items, left.joined("JOIN", right, part));
        return thirds("ON of an inner join", labelled(on.apply(Term.condition("true")), condition), condition, on);
    }

    /** Its rows are the inner join's, and those that find no partner. */
    private Check inOuterJoin() {
        Source left = sources.operand();
        Source right = sources.operand();
        Term condition = Conditions.joining(draft, left.terms(), right.terms(), dice.chance(30));
        // Only columns are NULL where their side has no row.
        List<Term> ofLeft = columns(left);
        List<Term> ofRight = columns(right);
        UnaryOperator<List<Term>> nulls =
                terms -> terms.stream().map(term -> term.as("NULL")).toList();
        BiFunction<String, List<Term>, Check.Part> join = (kind, items) -> new Check.Part(
                Select.of(Term.both(items, List.of(Term.count("1"))), left.joined(kind, right, condition))
                        .sql());
        String kind = dice.oneOf("LEFT", "RIGHT", "FULL");
        List<Check.Part> parts = new ArrayList<>(List.of(join.apply("JOIN", Term.both(ofLeft, ofRight))));
        if (!kind.equals("RIGHT")) {
            parts.add(join.apply("LEFT ANTI JOIN", Term.both(ofLeft, nulls.apply(ofRight))));
        }
        if (!kind.equals("LEFT")) {
            parts.add(join.apply("RIGHT ANTI JOIN", Term.both(nulls.apply(ofLeft), ofRight)));
        }
        String whole = join.apply(kind + " JOIN", Term.both(ofLeft, ofRight)).sql();
        return new Check("partitioning ON of an outer join", whole, parts, false, draft.mayOverflow());
    }

    private Check inSemiJoin() {
        Source left = sources.operand();
        Source right = sources.operand();
        Term condition = Conditions.joining(draft, left.terms(), right.terms(), false);
        List<Term> items = items(left);
        Term matched = Term.condition("((SELECT count(*) FROM " + right.sql() + " WHERE " + condition.sql() + ") > 0)");
        return new Check(
                "partitioning ON of a semi or anti join",
                labelled(Select.of(items, new Source(left.sql(), left.terms())), matched)
                        .sql(),
                List.of(
                        new Check.Part(
                                Select.of(items, left.joined("LEFT SEMI JOIN", right, condition))
                                        .sql(),
                                List.of("1")),
                        new Check.Part(
                                Select.of(items, left.joined("LEFT ANTI JOIN", right, condition))
                                        .sql(),
                                List.of("0"))),
                false,
                draft.mayOverflow());
    }

    private Check thirds(String place, Select whole, Term condition, Function<Term, Select> where) {
        BiFunction<String, String, Check.Part> third = (test, label) ->
                new Check.Part(where.apply(Term.condition(test)).sql(), Collections.singletonList(label));
        List<Check.Part> parts = List.of(
                third.apply(condition.sql(), "1"),
                third.apply("(NOT " + condition.sql() + ")", "0"),
                third.apply("(" + condition.sql() + " IS NULL)", null));
        return new Check("partitioning " + place, whole.sql(), parts, false, draft.mayOverflow());
    }

    private static Select labelled(Select select, Term condition) {
        return select.selecting(Term.both(select.items(), List.of(condition)));
    }

    private List<Term> items(Source from) {
        return dice.times(1, 2, () -> new Expressions(draft, from.terms()).any(0));
    }

    private List<Term> columns(Source from) {
        return dice.some(from.terms().stream().filter(Term::isColumn).toList(), 1, 2);
    }
}

package dev.tarn.bench.oracle;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes queries of any shape. */
final class Selects {
    /** A SELECT, and what a condition in one of its clauses can name. */
    record Open(Select select, Select.Clause clause, Expressions names) {}

    private final Draft draft;
    private final Dice dice;

    Selects(Draft draft) {
        this.draft = draft;
        this.dice = draft.dice;
    }

    Query any() {
        Query query = draft.grows(8) ? withCommonTable() : draft.grows(15) ? combined() : one(new Sources(draft).any());
        return dice.chance(15) ? sorted(query) : query;
    }

    Query one(Source from) {
        int shape = dice.below(10);
        Open open = shape == 0
                ? windowed(from)
                : shape < (from.measures().isEmpty() ? 5 : 8) ? grouped(from, true) : plain(from);
        Select select = open.select();
        return (dice.chance(open.clause() == Select.Clause.WHERE ? 70 : 25)
                        ? select.and(
                                open.clause(), open.names().conditions().mild().sql())
                        : select)
                .query();
    }

    Open plain(Source from) {
        Expressions values = inRows(from);
        Select select = Select.of(dice.times(1, 2, () -> values.any(dice.pick(List.of(0, 0, 1, 2)))), from);
        return new Open(select.distinct(dice.chance(20)), Select.Clause.WHERE, values);
    }

    Open grouped(Source from, boolean subtotals) {
        Expressions values = new Expressions(draft, from.terms());
        List<Term> keys = dice.times(dice.chance(20) ? 0 : 1, 2, () -> values.any(dice.chance(70) ? 0 : 1)).stream()
                .distinct()
                .toList();
        List<Term> aggregates = dice.times(keys.isEmpty() || dice.chance(85) ? 1 : 0, 2, () -> aggregate(from, values));
        List<Term> items = new ArrayList<>(Term.both(keys, aggregates));
        // A materialized view may store an expression that is here computed from the groups.
        from.terms().stream()
                .filter(term -> !term.isColumn() && Family.ORDERED.contains(term.family()) && term.readsOnly(keys))
                .forEach(items::add);
        Expressions results = new Expressions(draft, List.copyOf(items))
                .withSubqueries(keys.stream().filter(Term::isColumn).toList());
        if (dice.chance(25)) {
            items.add(results.any(1));
        }
        List<String> groups = Term.texts(keys);
        if (subtotals && !keys.isEmpty() && dice.chance(12)) {
            groups = List.of(groupingSets(keys));
            items.add(Term.count("grouping(" + keys.get(0).sql() + ")"));
        }
        return new Open(filtered(Select.of(items, from), from, 30).groupedBy(groups), Select.Clause.HAVING, results);
    }

    Open windowed(Source from) {
        List<Term> inputs = dice.times(1, 3, () -> new Expressions(draft, from.terms()).any(dice.below(2)));
        List<Term> items = Term.both(inputs, List.of(new Windows(draft, inputs).any()));
        return new Open(
                filtered(Select.of(items, from), from, 30), Select.Clause.QUALIFY, new Expressions(draft, items));
    }

    Select filtered(Select select, Source from, int percent) {
        return dice.chance(percent)
                ? select.and(
                        Select.Clause.WHERE, inRows(from).conditions().mild().sql())
                : select;
    }

    Expressions inRows(Source from) {
        return new Expressions(draft, from.terms()).withSubqueries(from.terms());
    }

    private Term aggregate(Source from, Expressions values) {
        if (from.measures().isEmpty() || dice.chance(15)) {
            return values.aggregate(Template.AGGREGATES, Family.ORDERED, dice.chance(70) ? 0 : 1);
        }
        Term measure = dice.pick(from.measures());
        if (measure.sql().startsWith("sum(")) {
            draft.riskOverflow();
        }
        return switch (measure.family()) {
            case BITMAP -> Term.count(measure.sql().replace("bitmap_union", "bitmap_union_count"));
            case HLL -> Term.count(measure.sql().replace("hll_union", "hll_union_agg"));
            default -> measure;
        };
    }

    private String groupingSets(List<Term> keys) {
        return switch (dice.below(3)) {
            case 0 -> "ROLLUP (" + Term.list(keys) + ")";
            case 1 -> "CUBE (" + Term.list(keys) + ")";
            default -> "GROUPING SETS ((" + Term.list(keys) + "), (" + Term.list(dice.some(keys, 0, 1)) + "))";
        };
    }

    private Query combined() {
        Query first = one(new Sources(draft).any());
        Source from = new Sources(draft).any();
        Expressions values = new Expressions(draft, from.terms());
        List<Term> items = first.items().stream()
                .map(item -> values.of(EnumSet.of(item.family()), dice.below(2)))
                .toList();
        String operator =
                dice.oneOf("UNION", "UNION", "UNION", "EXCEPT", "EXCEPT", "INTERSECT") + dice.oneOf("", " ALL");
        return new Query(
                "(%s) %s (%s)"
                        .formatted(
                                first.sql(),
                                operator,
                                filtered(Select.of(items, from), from, 50).sql()),
                first.items(),
                false);
    }

    private Query withCommonTable() {
        Sources sources = new Sources(draft);
        String name = "w" + draft.newAlias();
        Query defined = one(sources.operand());
        draft.named.put(name, defined.items());
        Query body =
                one(dice.chance(60) ? sources.join(sources.named(name), sources.named(name)) : sources.named(name));
        draft.named.remove(name);
        return new Query("WITH " + name + " AS (" + defined.sql() + ") " + body.sql(), body.items(), false);
    }

    /** By all its columns, so that only equal rows tie. */
    private Query sorted(Query query) {
        List<Integer> places = dice.shuffled(
                IntStream.rangeClosed(1, query.items().size()).boxed().toList());
        String keys =
                places.stream().map(place -> place + Windows.direction(dice)).collect(Collectors.joining(", "));
        String limit = dice.chance(75) ? " LIMIT " + dice.between(1, 8) + dice.oneOf("", "", " OFFSET 1") : "";
        return new Query(query.sql() + " ORDER BY " + keys + limit, query.items(), true);
    }
}

package dev.tarn.bench.oracle;

import java.util.List;
import java.util.stream.Collectors;

/** Makes a window function for a SELECT of these items. Where ties would matter it sorts by all of them, so that only equal rows tie. */
record Windows(Draft draft, List<Term> items) {
    static String direction(Dice dice) {
        return dice.oneOf("", "", " DESC", " NULLS LAST", " DESC NULLS FIRST");
    }

    Term any() {
        Dice dice = draft.dice;
        Term value = dice.pick(items);
        Term total = new Expressions(draft, items).aggregate(Template.PLAIN_AGGREGATES, Family.ORDERED, -1);
        String byAll = order(dice.shuffled(items));
        String bySome = order(dice.some(items, 1, 2));
        return switch (dice.below(8)) {
            case 0 -> over(Term.count(dice.oneOf("rank()", "dense_rank()")), bySome);
            case 1, 2 -> over(Term.count(dice.oneOf("row_number()", "row_number()", "ntile(3)")), byAll);
            case 3 ->
                over(
                        value.as(dice.oneOf("lag(%s, 1, NULL)", "lead(%s, 2, NULL)")
                                .formatted(value.sql())),
                        byAll);
            case 4 -> over(value.as(dice.oneOf("first_value(", "last_value(") + value.sql() + ")"), byAll + frame());
            case 5 -> over(total, byAll + frame());
            default -> over(total, dice.oneOf("", bySome));
        };
    }

    private Term over(Term function, String order) {
        List<Term> partition = draft.dice.some(items, 0, 1);
        return function.as(function.sql() + " OVER ("
                + (partition.isEmpty() ? "" : "PARTITION BY " + Term.list(partition)) + order + ")");
    }

    private String order(List<Term> keys) {
        return keys.stream()
                .map(key -> key.sql() + direction(draft.dice))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    private String frame() {
        return " ROWS BETWEEN " + draft.dice.oneOf("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW") + " AND "
                + draft.dice.oneOf("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING");
    }
}

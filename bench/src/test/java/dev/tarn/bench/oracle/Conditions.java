package dev.tarn.bench.oracle;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Makes conditions. Most compare a column with a value that it may hold, since that is what pruning reads. */
final class Conditions {
    private static final List<String> PATTERNS = List.of(
            "a%",
            "a_",
            "%b",
            "%b%",
            "é%",
            "😀%",
            "%😀%",
            "b",
            "%a%b",
            "_",
            "%",
            "",
            "a\\_b",
            "\\%",
            "a\\\\%",
            "%bcd%",
            "1%",
            "ab%",
            "%aab",
            "abcdefghijklmnopqrst_",
            "a".repeat(299) + "%",
            "\uDBFF\uDFFF%");

    private final Draft draft;
    private final Dice dice;
    private final Expressions values;
    private final List<Term> terms;
    private final Optional<Subqueries> subqueries;

    Conditions(Draft draft, Expressions values, List<Term> terms, Optional<Subqueries> subqueries) {
        this.draft = draft;
        this.dice = draft.dice;
        this.values = values;
        this.terms = terms;
        this.subqueries = subqueries;
    }

    Term any() {
        return nested(dice.pick(List.of(0, 0, 1, 1, 2)));
    }

    /** One that most rows pass. */
    Term mild() {
        return dice.chance(40)
                ? any()
                : written("%s OR %s", nested(dice.below(2)).sql(), simple().sql());
    }

    Term simple() {
        return test(values.any(0));
    }

    private Term nested(int depth) {
        if (subqueries.isPresent() && draft.grows(45)) {
            return subqueries.get().test(values);
        }
        if (depth == 0) {
            return test(values.any(dice.chance(55) ? 0 : dice.between(1, 2)));
        }
        String first = nested(depth - 1).sql();
        return switch (dice.below(10)) {
            case 0 -> written("NOT %s", first);
            case 1 -> written("%s IS %s", first, dice.oneOf("TRUE", "NOT TRUE", "FALSE", "NOT FALSE", "NULL"));
            case 2, 3, 4, 5 ->
                written("%s OR %s", first, nested(dice.below(depth)).sql());
            default -> written("%s AND %s", first, nested(dice.below(depth)).sql());
        };
    }

    private Term test(Term tested) {
        String sql = tested.sql();
        if (tested.family() == Family.TEXT && dice.chance(25)) {
            return search(sql);
        }
        if (dice.chance(10) && !Term.among(terms, EnumSet.of(Family.ARRAY)).isEmpty()) {
            return written(
                    "array_contains(%s, %d)",
                    values.of(EnumSet.of(Family.ARRAY), 0).sql(), dice.below(4));
        }
        return switch (dice.below(14)) {
            case 0 -> written("%s IS %sNULL", sql, not());
            case 1, 2 -> written("%s %sIN (%s)", sql, not(), String.join(", ", dice.times(1, 6, () -> sample(tested))));
            case 3 -> written("%s %sBETWEEN %s AND %s", sql, not(), sample(tested), sample(tested));
            case 4 -> written("%s %s %s", sample(tested), operator(), sql);
            case 5, 6 ->
                written(
                        "%s %s %s",
                        sql,
                        operator(),
                        values.of(tested.family().peers(), dice.below(2)).sql());
            case 9 ->
                written(
                        "%s %sIN (%s, %s)",
                        sql, not(), values.of(tested.family().peers(), 0).sql(), sample(tested));
            case 7 -> pair(tested, values.any(0));
            case 8 -> tested.family() == Family.BOOL ? tested : written("%s = %s", sql, sample(tested));
            default -> written("%s %s %s", sql, operator(), sample(tested));
        };
    }

    private Term pair(Term first, Term second) {
        return written("(%s, %s) %s (%s, %s)", first.sql(), second.sql(), operator(), sample(first), sample(second));
    }

    private Term search(String text) {
        return switch (dice.below(6)) {
            case 0 ->
                written(
                        "%s(%s, '%s')",
                        dice.oneOf("starts_with", "ends_with"), text, dice.oneOf("", "a", "ab", "b", "😀", "rst"));
            case 1 -> written("%s REGEXP '%s'", text, dice.oneOf("^a", "b$", "^.$", "[0-9]", "a.b", "^ab$"));
            default -> written("%s %sLIKE %s", text, not(), SqlType.quoted(dice.pick(PATTERNS)));
        };
    }

    String sample(Term term) {
        return dice.chance(3)
                ? "NULL"
                : dice.pick(dice.chance(15) ? term.family().oddLiterals() : term.samples());
    }

    private String operator() {
        return dice.oneOf("=", "=", "<>", "<", "<=", ">", ">=", "<=>");
    }

    private String not() {
        return dice.chance(30) ? "NOT " : "";
    }

    private static Term written(String form, Object... parts) {
        return Term.condition("(" + form.formatted(parts) + ")");
    }

    /** Mostly an equality between the two sides, with or without more. */
    static Term joining(Draft draft, List<Term> left, List<Term> right, boolean subqueries) {
        Dice dice = draft.dice;
        List<Term> both = Term.both(left, right);
        Expressions values = new Expressions(draft, both);
        Conditions more = (subqueries ? values.withSubqueries(both) : values).conditions();
        if (dice.chance(12)) {
            return more.any();
        }
        Term one = new Expressions(draft, left).any(dice.chance(80) ? 0 : 1);
        List<Term> twins = right.stream()
                .filter(term -> term.family() == one.family() && term.samples().equals(one.samples()))
                .toList();
        Term other =
                twins.isEmpty() ? new Expressions(draft, right).of(one.family().peers(), 0) : dice.pick(twins);
        Term link = written("%s %s %s", one.sql(), dice.chance(70) ? "=" : more.operator(), other.sql());
        return dice.chance(65)
                ? link
                : written(
                        "%s %s %s",
                        link.sql(), dice.oneOf("AND", "AND", "OR"), more.any().sql());
    }
}

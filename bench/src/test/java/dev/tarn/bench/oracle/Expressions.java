package dev.tarn.bench.oracle;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;

/** Makes values out of the terms that one place in a query can name. */
final class Expressions {
    private final Draft draft;
    private final Dice dice;
    private final List<Term> terms;
    private final Optional<Subqueries> subqueries;

    /** They hold no subquery. */
    Expressions(Draft draft, List<Term> terms) {
        this(draft, terms, Optional.empty());
    }

    private Expressions(Draft draft, List<Term> terms, Optional<Subqueries> subqueries) {
        this.draft = draft;
        this.dice = draft.dice;
        this.terms = terms;
        this.subqueries = subqueries;
    }

    /** The subqueries may read those of the terms that are given here. */
    Expressions withSubqueries(List<Term> outer) {
        return new Expressions(draft, terms, Optional.of(new Subqueries(draft, outer)));
    }

    Conditions conditions() {
        return new Conditions(draft, this, terms, subqueries);
    }

    /** A value that can be compared and sorted. */
    Term any(int depth) {
        return of(Family.ORDERED, depth);
    }

    Term of(Set<Family> families, int depth) {
        List<Term> ready = Term.among(terms, families);
        if (!ready.isEmpty() && (depth <= 0 || dice.chance(55))) {
            return dice.pick(ready);
        }
        if (depth < 0) {
            return constant(families);
        }
        if (subqueries.isPresent() && Family.ORDERED.containsAll(families) && draft.grows(20)) {
            return subqueries.get().value(families);
        }
        if (!ready.isEmpty() && dice.chance(25) && Family.ORDERED.containsAll(families)) {
            return choice(dice.pick(ready), depth - 1);
        }
        if (families.contains(Family.BOOL) && depth > 0 && dice.chance(10)) {
            return conditions().simple();
        }
        return call(Template.SCALARS, families, depth - 1)
                .orElseGet(() -> ready.isEmpty() ? constant(families) : dice.pick(ready));
    }

    /** A function of the terms, if any takes them. */
    Optional<Term> call(List<Template> templates, Set<Family> results, int depth) {
        List<Template> suited = templates.stream()
                .filter(template -> results.contains(template.result()) && template.suits(terms))
                .toList();
        return suited.isEmpty() ? Optional.empty() : Optional.of(fill(dice.pick(suited), depth));
    }

    Term aggregate(List<Template> templates, Set<Family> results, int depth) {
        return (dice.chance(70) ? call(templates, results, depth) : Optional.<Term>empty()).orElseGet(() -> {
            Term value = of(results, depth);
            return value.as(dice.oneOf("min(", "max(") + value.sql() + ")");
        });
    }

    private Term fill(Template template, int depth) {
        List<Term> operands = new ArrayList<>();
        String sql = Template.PLACE.matcher(template.text()).replaceAll(place -> {
            if (place.group(1).equals("n")) {
                return Integer.toString(dice.below(4));
            }
            if (!place.group(1).equals("same")) {
                operands.add(of(Family.named(place.group(1)), depth));
            }
            return Matcher.quoteReplacement(Iterables.getLast(operands).sql());
        });
        if (template.risky()) {
            draft.riskOverflow();
        }
        Family result = template.result();
        if (sql.startsWith("year(")) {
            return new Term(sql, result, List.of("-1", "0", "1969", "2024", "2025", "9999", "10000"));
        }
        boolean alike =
                !operands.isEmpty() && operands.get(0).family().peers().contains(result) && !sql.startsWith("count");
        return new Term(sql, result, (alike ? operands.get(0) : constant(EnumSet.of(result))).samples());
    }

    private Term choice(Term first, int depth) {
        String other = of(EnumSet.of(first.family()), depth).sql();
        return first.as(
                switch (dice.below(5)) {
                    case 0 -> "coalesce(%s, %s)".formatted(first.sql(), other);
                    case 1 -> "nullif(%s, %s)".formatted(first.sql(), other);
                    case 2 -> "%s(%s, %s)".formatted(dice.oneOf("least", "greatest"), first.sql(), other);
                    case 3 -> "if(%s, %s, %s)".formatted(conditions().simple().sql(), first.sql(), other);
                    default ->
                        "CASE WHEN %s THEN %s END"
                                .formatted(conditions().simple().sql(), first.sql());
                });
    }

    private Term constant(Set<Family> families) {
        SqlType type = dice.pick(SqlType.all(candidate -> families.contains(candidate.family)));
        return new Term(
                type.typed(dice.pick(type.edges())),
                type.family,
                type.edges().stream().map(type::literal).toList());
    }
}

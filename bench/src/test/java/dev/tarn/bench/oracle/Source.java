package dev.tarn.bench.oracle;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A FROM, and what a query is to make of it. Keeping to those terms lets a rollup answer.
 *
 * @param measures aggregates that are stored
 * @param conditions what WHERE should repeat
 */
record Source(String sql, List<Term> terms, List<Term> measures, List<Term> conditions) {
    Source(String sql, List<Term> terms) {
        this(sql, terms, List.of(), List.of());
    }

    /** For a lone table. */
    Source aliased(String partitions, String alias) {
        UnaryOperator<List<Term>> moved =
                all -> all.stream().map(term -> term.requalified(sql, alias)).toList();
        return new Source(
                sql + partitions + " " + alias, moved.apply(terms), moved.apply(measures), moved.apply(conditions));
    }

    /** For a query or a view, whose columns are named as those of a {@link Select} are. */
    static Source derived(String sql, List<Term> items, String alias) {
        return new Source(
                sql + " " + alias,
                IntStream.range(0, items.size())
                        .mapToObj(i -> items.get(i).as(alias + "." + Select.name(i)))
                        .toList());
    }

    Source joined(String kind, Source right, Term condition) {
        String both = sql + " " + kind + " " + right.sql + " ON " + condition.sql();
        if (kind.contains("SEMI") || kind.contains("ANTI")) {
            Source kept = kind.startsWith("LEFT") ? this : right;
            return new Source(both, kept.terms, kept.measures, List.of());
        }
        return new Source(both, Term.both(terms, right.terms), Term.both(measures, right.measures), List.of());
    }
}

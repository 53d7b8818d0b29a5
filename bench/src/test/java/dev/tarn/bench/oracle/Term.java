package dev.tarn.bench.oracle;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An expression. It names each column with its qualifier, and is safe beside any operator.
 *
 * @param samples constants that it is likely to equal
 */
record Term(String sql, Family family, List<String> samples) {
    private static final Pattern COLUMN = Pattern.compile("\\b[a-z]\\d+\\.\\w+");
    private static final List<String> COUNTS = List.of("0", "1", "2", "3", "5");

    static Term condition(String sql) {
        return new Term(sql, Family.BOOL, List.of("true", "false"));
    }

    static Term count(String sql) {
        return new Term(sql, Family.INT, COUNTS);
    }

    /** Other SQL for much the same values. */
    Term as(String other) {
        return new Term(other, family, samples);
    }

    Term requalified(String old, String qualifier) {
        return as(sql.replace(old + ".", qualifier + "."));
    }

    boolean isColumn() {
        return COLUMN.matcher(sql).matches();
    }

    boolean readsOnly(List<Term> columns) {
        return COLUMN.matcher(sql).results().map(MatchResult::group).allMatch(texts(columns)::contains);
    }

    static List<Term> among(List<Term> terms, Set<Family> families) {
        return terms.stream().filter(term -> families.contains(term.family)).toList();
    }

    static List<String> texts(List<Term> terms) {
        return terms.stream().map(Term::sql).toList();
    }

    static String list(List<Term> terms) {
        return String.join(", ", texts(terms));
    }

    static List<Term> both(List<Term> first, List<Term> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}

package dev.tarn.bench.oracle;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** A column of a generated table. Schema changes alter it in place. */
final class Column {
    String name;
    SqlType type;

    /** All that writes put into it besides NULL, in rising order. */
    final List<String> values;

    boolean key;
    boolean nullable;

    /** Empty but for a value column of an AGGREGATE table. */
    String aggregation = "";

    /** Empty, or a whole DEFAULT clause. */
    String fallback = "";

    Column(String name, SqlType type, List<String> values) {
        this.name = name;
        this.type = type;
        this.values = values;
    }

    String declaration(SqlType declared, boolean saysKey) {
        return name + " " + declared.sql + (saysKey ? " KEY" : "") + (aggregation.isEmpty() ? "" : " " + aggregation)
                + (nullable ? " NULL" : " NOT NULL") + fallback;
    }

    Term term(String qualifier) {
        return new Term(
                qualifier + "." + name,
                type.family,
                values.stream().map(type::literal).toList());
    }

    /** The aggregate that merges its values as the table does, if there is one. */
    Optional<Term> measure(String qualifier) {
        Term value = term(qualifier);
        String call = aggregation.toLowerCase(Locale.ROOT) + "(" + value.sql() + ")";
        return switch (aggregation) {
            case "SUM" ->
                Optional.of(new Term(
                        call,
                        type.family == Family.INT || type.family == Family.LONG ? Family.LONG : Family.WIDE,
                        value.samples()));
            case "MIN", "MAX", "BITMAP_UNION", "HLL_UNION" -> Optional.of(value.as(call));
            default -> Optional.empty();
        };
    }

    static String names(List<Column> columns) {
        return columns.stream().map(column -> column.name).collect(Collectors.joining(", "));
    }
}

package dev.tarn.bench.oracle;

import java.util.List;

/**
 * Queries whose rows, taken together, must be those of a reference. The reference runs with the shortcuts off, and they
 * with the shortcuts on.
 *
 * @param ordered whether the rows must come in the same order
 */
record Check(String kind, String reference, List<Part> parts, boolean ordered, boolean mayOverflow) {
    /** {@code padding} is put after each of its rows. */
    record Part(String sql, List<String> padding) {
        Part(String sql) {
            this(sql, List.of());
        }
    }

    static Check onAgainstOff(String kind, Query query, boolean mayOverflow) {
        return new Check(kind, query.sql(), List.of(new Part(query.sql())), query.ordered(), mayOverflow);
    }
}

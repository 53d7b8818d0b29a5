package dev.tarn.bench.oracle;

import java.util.Optional;

/**
 * A step of a table's history.
 *
 * @param foreseen a query that gives, before the step, the rows that the table must have after it
 * @param effect brings the generators' knowledge up to date, if the step was not refused
 */
record Change(String sql, Optional<String> foreseen, Runnable effect) {
    static Change of(String sql, Runnable effect) {
        return new Change(sql, Optional.empty(), effect);
    }

    static Change of(String sql) {
        return of(sql, () -> {});
    }

    static Change leaving(String rows, String sql) {
        return new Change(sql, Optional.of(rows), () -> {});
    }
}

package dev.tarn.bench;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares an answer with DuckDB's, row by row. Only what DuckDB computes in floating point has any leeway. */
final class Answers {
    private static final double FLOATING_ERROR = 1e-12;
    // Doris keeps at least this many decimals of an average or a quotient.
    private static final int LEAST_QUOTIENT_SCALE = 4;

    private Answers() {}

    static void requireSame(
            String subject, List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual) {
        if (expected.size() != actual.size()) {
            throw new IllegalStateException(
                    subject + " has " + actual.size() + " rows, where DuckDB has " + expected.size());
        }
        for (int row = 0; row < expected.size(); row++) {
            if (!sameRow(expected.get(row), actual.get(row))) {
                throw new IllegalStateException(subject + " has " + actual.get(row) + " in row " + (row + 1)
                        + ", where DuckDB has " + expected.get(row));
            }
        }
    }

    /** For answers that are known exactly. */
    static void requireEqual(String subject, List<?> expected, List<?> actual) {
        if (!expected.equals(actual)) {
            throw new IllegalStateException(subject + " came as " + actual + ", and should be " + expected);
        }
    }

    private static boolean sameRow(List<@Nullable Object> expected, List<@Nullable Object> actual) {
        return expected.size() == actual.size()
                && IntStream.range(0, expected.size()).allMatch(i -> sameValue(expected.get(i), actual.get(i)));
    }

    private static boolean sameValue(@Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof Double floating && actual instanceof Number number) {
            double lastDigit = actual instanceof BigDecimal decimal
                    ? Math.pow(10, -Math.max(decimal.scale(), LEAST_QUOTIENT_SCALE))
                    : 0;
            return Math.abs(floating - number.doubleValue()) <= lastDigit + Math.abs(floating) * FLOATING_ERROR;
        }
        if (expected instanceof Number && actual instanceof Number) {
            return new BigDecimal(expected.toString()).compareTo(new BigDecimal(actual.toString())) == 0;
        }
        return Objects.equals(expected, actual);
    }
}

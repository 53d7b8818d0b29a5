package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;

/** The limits of the functions that make arrays, and their failures, which every engine words alike. */
public final class ArrayFaults {
    /** Doris's limit on an array that is made from a number. */
    public static final int LONGEST_MADE = 1_000_000;
    /** An engine holds them all at once, outside its memory limit. */
    public static final int MOST_NUMBERS = 100_000_000;

    private ArrayFaults() {}

    public static TarnException wrongLength() {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                "Array size must be from 0 to " + LONGEST_MADE,
                "For more rows, use numbers().");
    }

    public static TarnException tooManyNumbers() {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                "explode_numbers makes at most " + MOST_NUMBERS + " rows",
                "For more, join numbers().");
    }

    public static TarnException unequalSizes() {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, "The arrays must have the same size", "");
    }

    public static TarnException incompleteVector() {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "A vector is NULL or holds NULL", "Filter such rows out first.");
    }

    /** The failure as the local engine's SQL, for a branch of a CASE. */
    static String sql(TarnException failure) {
        return EngineSql.failure(failure.code(), EngineSql.text(failure.reason()), failure.fix());
    }
}

package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;

/**
 * Bounds the functions that make a large value of small ones. The engine computes up to 2,048 rows at a time, and does
 * not count their values against its memory limit.
 */
final class MadeValues {
    private static final long MOST_BYTES = 128L << 20;
    /** Smaller values cost no call into Java. */
    private static final int UNCHECKED_BYTES = 4096;

    private static final int SHORT_REPLACEMENT = 64;

    private static final JavaFunction FITS =
            new JavaFunction("made_values_fit", List.of(DataType.DOUBLE), DataType.BOOLEAN, true, MadeValues::check);

    private MadeValues() {}

    /**
     * The call by a template, in which one parameter gives its value only if the result is small enough.
     *
     * @param bytes a template for the size of the result, as a DOUBLE. It must read every argument that may differ from row to
     *     row, or the engine computes it once for all of them
     */
    static Scalar bounded(CallSite call, String template, String parameter, String bytes) {
        // The guard is inside, since the engine computes a call on constants even in a branch that is not taken.
        return call.sql(engine -> template.replace(
                parameter,
                "(CASE WHEN (%1$s) > %2$s THEN CASE WHEN %3$s THEN %4$s END ELSE %4$s END)"
                        .formatted(bytes, UNCHECKED_BYTES, engine.call(FITS, List.of(bytes)), parameter)));
    }

    /** For {@code (s, pattern, new)}, where each match has at least so many bytes. A short constant needs no guard. */
    static Scalar replacing(CallSite call, String template, String matchBytes) {
        return call.known(2) instanceof String text && text.length() <= SHORT_REPLACEMENT
                ? call.sql(template)
                : bounded(call, template, "$s", "1e0 * strlen($s) * (strlen($new) // greatest(" + matchBytes + ", 1))");
    }

    /** A template for about the bytes that a value takes in an array. The hash only makes it read each row. */
    static String elementBytes(String parameter, DataType type) {
        return type.isNested() || EngineSql.type(type).equals("VARCHAR")
                ? "(16 + coalesce(strlen(CAST(" + parameter + " AS VARCHAR)), 0))"
                : "greatest(8, hash(" + parameter + ") / 1e30)";
    }

    private static void check(List<InputVector> arguments, int rows, OutputVector results) {
        double total = 0;
        for (int row = 0; row < rows; row++) {
            total += arguments.get(0).get(row) instanceof Double bytes ? bytes : 0;
            results.set(row, true);
        }
        if (total > MOST_BYTES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A function would make more than " + (MOST_BYTES >> 20) + " MB of values for one batch of rows",
                    "Make them shorter, or work on fewer rows.");
        }
    }
}

package dev.tarn.query.function;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.Headroom;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Bounds the functions that make a large value of small ones. The engine computes up to 2,048 rows at a time, and does
 * not count their values against its memory limit.
 */
public final class MadeValues {
    /** The name of the call that {@link #checked} puts around an argument. */
    public static final String CHECK = "checked";

    private static final long MOST_BYTES = 128L << 20;
    /** Smaller values cost no call into Java. */
    private static final int UNCHECKED_BYTES = 512;

    private static final int SHORT_REPLACEMENT = 8;
    private static final int BATCH_ROWS = 2048;

    private MadeValues() {}

    /**
     * The call by a template, in which one parameter gives its value only if the result is small enough.
     *
     * @param bytes a template for the size of the result, as a DOUBLE. It must read every argument that may differ from row to
     *     row, or the engine computes it once for all of them
     */
    static Scalar bounded(CallSite call, String template, String parameter, String bytes) {
        // The guard is inside, since the engine computes a call on constants even in a branch that is not taken.
        return call.sql(engine -> template.replace(parameter, guarded(parameter, bytes, engine)));
    }

    /** For {@code (s, pattern, new)}. Matches are counted only where all bytes matching would make a large value. */
    static Scalar replacing(CallSite call, String template) {
        if (call.known(2) instanceof String text && text.length() <= SHORT_REPLACEMENT) {
            return call.sql(template);
        }
        String matches =
                "(strlen(%s) - strlen(%s))".formatted(template.replace("$new", "'x'"), template.replace("$new", "''"));
        String references = "(strlen($new) - strlen(replace($new, chr(92), '')))";
        return bounded(
                call,
                template,
                "$s",
                "CASE WHEN 1e0 * strlen($s) * strlen($new) > %s THEN 1e0 * %s * strlen($new) + strlen($s) * %s ELSE 0 END"
                        .formatted(MOST_BYTES / BATCH_ROWS, matches, references));
    }

    /**
     * A call's arguments, where those that vary in length give their value only if it is small enough. Each counts as
     * often as it is given, or once for each argument that may be large.
     */
    public static List<Scalar> checked(List<Scalar> arguments, Predicate<Scalar> varies, Predicate<Scalar> large) {
        Multiset<Scalar> given = HashMultiset.create(arguments);
        long largeOnes = arguments.stream().filter(large).count();
        return arguments.stream()
                .map(argument -> varies.test(argument) && !(argument instanceof Scalar.Constant)
                        ? checked(argument, large.test(argument) ? largeOnes : given.count(argument))
                        : argument)
                .toList();
    }

    private static Scalar checked(Scalar value, long times) {
        return new Scalar.Call(
                CHECK,
                List.of(value),
                value.type(),
                new Scalar.Traits(value.nullable(), false),
                (sql, engine) -> guarded(
                        sql.get(0), "1e0 * " + times + " * strlen(CAST(" + sql.get(0) + " AS VARCHAR))", engine));
    }

    private static String guarded(String value, String bytes, EngineConnection engine) {
        Headroom headroom = engine.headroom();
        JavaFunction fits = new JavaFunction(
                "made_values_fit",
                List.of(DataType.DOUBLE),
                DataType.BOOLEAN,
                true,
                (arguments, rows, results) -> check(arguments.get(0), rows, results, headroom));
        return "(CASE WHEN (%1$s) > %2$s THEN CASE WHEN %3$s THEN %4$s END ELSE %4$s END)"
                .formatted(bytes, UNCHECKED_BYTES, engine.call(fits, List.of(bytes)), value);
    }

    /** A template for about the bytes that a value takes in an array. The hash only makes it read each row. */
    static String elementBytes(String parameter, DataType type) {
        return type.isNested() || EngineSql.type(type).equals("VARCHAR")
                ? "(16 + coalesce(strlen(CAST(" + parameter + " AS VARCHAR)), 0))"
                : "greatest(8, hash(" + parameter + ") / 1e30)";
    }

    private static void check(InputVector sizes, int rows, OutputVector results, Headroom headroom) {
        double total = 0;
        for (int row = 0; row < rows; row++) {
            total += sizes.get(row) instanceof Double bytes ? bytes : 0;
            results.set(row, true);
        }
        if (total > MOST_BYTES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A function would make more than " + (MOST_BYTES >> 20) + " MB of values for one batch of rows",
                    "Make them shorter, or work on fewer rows.");
        }
        if (total > UNCHECKED_BYTES * BATCH_ROWS) {
            headroom.require((long) total);
        }
    }
}

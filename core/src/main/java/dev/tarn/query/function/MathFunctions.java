package dev.tarn.query.function;

import dev.tarn.engine.JavaFunction;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** An argument outside a function's domain gives NULL, where the engine would give NaN or an infinity. */
final class MathFunctions {
    private MathFunctions() {}

    static void define(Entries table) {
        signs(table);
        powers(table);
        angles(table);
        integers(table);
        table.add(
                        "rand random() double",
                        "A random number from 0 up to 1, or an integer from `low` to `high`. A seed fixes the numbers, but not which rows of a large table get them.")
                .bind(call -> call.varying("random()"));
        table.add("rand random(seed bigint) double").bind(MathFunctions::seeded);
        table.add("rand random(low bigint, high bigint) bigint").bind(MathFunctions::randomInteger);
    }

    private static void signs(Entries table) {
        table.add("abs(x number) number", "The absolute value; an integer widens by one step.")
                .bind(call -> call.in(absoluteType(call.type(0))).builtIn("abs"));
        table.add("sign(x double) tinyint", "-1, 0 or 1.").builtIn();
        table.add("positive(x number) x", "The number itself.").sql("$x");
        table.add("negative(x number) number", "The number with its sign turned.")
                .bind(call -> call.in(
                                call.type(0).isInteger()
                                        ? CommonTypes.widerInteger(call.type(0), DataType.BIGINT)
                                        : call.type(0))
                        .sql("-$x"));
        table.add("signbit(x double) boolean", "Whether it is negative, or -0.").builtIn();
        table.add("even(x double) double", "Rounded away from zero to an even number.")
                .sql("CASE WHEN $x < 0 THEN 2 * floor($x / 2) ELSE 2 * ceil($x / 2) END");
        table.add("isnan(x double) boolean", "Whether it is NaN.").builtIn();
        table.add("isinf(x double) boolean", "Whether it is infinite.").builtIn();
        table.add("fmod(a double, b double) double?", "The remainder, with the sign of `a`.")
                .sql("$a % nullif($b, 0)");
        table.add("pmod(a number, b number) number?", "The remainder, with the sign of `b`.")
                .bind(MathFunctions::positiveRemainder);
    }

    private static void powers(Entries table) {
        table.add("e() double", "Euler's number.").bind(call -> new Constant(Math.E, DataType.DOUBLE));
        table.add("pow power dpow fpow(x double, exponent double) double", "A power.")
                .builtIn();
        table.add("exp dexp(x double) double", "A power of e.").builtIn();
        table.add("sqrt dsqrt(x double) double?", "The square root.").sql(where("$x >= 0", "sqrt($x)"));
        table.add("cbrt(x double) double", "The cube root.").builtIn();
        table.add("ln dlog1(x double) double?", "The natural logarithm.").sql(where("$x > 0", "ln($x)"));
        table.add("log(x double) double?", "The natural logarithm, or that to a base.")
                .sql(where("$x > 0", "ln($x)"));
        table.add("log(base double, x double) double?")
                .sql(where("$x > 0 AND $base > 0 AND abs($base - 1) >= 1e-9", "ln($x) / ln($base)"));
        table.add("log2(x double) double?", "The logarithm to base 2.").sql(where("$x > 0", "log2($x)"));
        table.add("log10 dlog10(x double) double?", "The logarithm to base 10.").sql(where("$x > 0", "log10($x)"));
    }

    private static void angles(Entries table) {
        table.add("pi() double", "The number π.").bind(call -> new Constant(Math.PI, DataType.DOUBLE));
        table.add("degrees(x double) double", "Radians as degrees.").builtIn();
        table.add("radians(x double) double", "Degrees as radians.").builtIn();
        table.add("sin(x double) double", "The sine.").builtIn();
        table.add("cos(x double) double", "The cosine.").builtIn();
        table.add("tan(x double) double", "The tangent.").builtIn();
        table.add("cot(x double) double", "The cotangent.").builtIn();
        table.add("sec(x double) double", "The secant.").sql("1 / cos($x)");
        table.add("csc(x double) double", "The cosecant.").sql("1 / sin($x)");
        table.add("asin(x double) double?", "The arc sine.").sql(where("abs($x) <= 1 OR isnan($x)", "asin($x)"));
        table.add("acos(x double) double?", "The arc cosine.").sql(where("abs($x) <= 1 OR isnan($x)", "acos($x)"));
        table.add("atan(x double) double", "The arc tangent; with two arguments, `atan2`.")
                .builtIn();
        table.add("atan(y double, x double) double").builtIn("atan2");
        table.add("atan2(y double, x double) double", "The angle of the point (x, y).")
                .builtIn();
        table.add("sinh(x double) double", "The hyperbolic sine.").builtIn();
        table.add("cosh(x double) double", "The hyperbolic cosine.").builtIn();
        table.add("tanh(x double) double", "The hyperbolic tangent.").builtIn();
        table.add("asinh(x double) double", "The inverse of `sinh`.").builtIn();
        table.add("acosh(x double) double?", "The inverse of `cosh`.").sql(where("$x >= 1", "acosh($x)"));
        table.add("atanh(x double) double?", "The inverse of `tanh`.")
                .sql(where("abs($x) < 1 OR isnan($x)", "atanh($x)"));
    }

    private static void integers(Entries table) {
        table.add("factorial(n bigint) bigint?", "The factorial of 0 to 20.")
                .sql(where("$n BETWEEN 0 AND 20", "factorial(CAST($n AS INTEGER))"));
        table.add("gcd(a integer, b integer) integer", "The greatest common divisor.")
                .bind(call -> call.in(CommonTypes.widerInteger(call.type(0), call.type(1)))
                        .builtIn("gcd"));
        table.add("lcm(a largeint, b largeint) largeint", "The least common multiple.")
                .builtIn();
        // The engine counts in a TINYINT, where 128 wraps.
        table.add("bit_count(n integer) smallint", "The number of bits set, in the type's own width.")
                .sql("abs(CAST(bit_count($n) AS SMALLINT))");
        table.add("bit_shift_left(n bigint, bits int) bigint", "The 64 bits moved left; 0 unless by 0 to 63.")
                .java(row -> isShift(row) ? row.integer(0) << row.integer(1) : 0L);
        table.add("bit_shift_right(n bigint, bits int) bigint", "The 64 bits moved right, filling with zeros.")
                .java(row -> isShift(row) ? row.integer(0) >>> row.integer(1) : 0L);
    }

    private static String where(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    private static boolean isShift(Row row) {
        return row.integer(1) >= 0 && row.integer(1) < Long.SIZE;
    }

    private static DataType absoluteType(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> DataType.SMALLINT;
            case SMALLINT -> DataType.INT;
            case INT -> DataType.BIGINT;
            case BIGINT -> DataType.LARGEINT;
            default -> type;
        };
    }

    private static Scalar positiveRemainder(CallSite call) {
        DataType common = CommonTypes.holding(call.arguments());
        return call.in(common.isInteger() ? CommonTypes.widerInteger(common, DataType.BIGINT) : DataType.DOUBLE)
                .sql(
                        "CASE WHEN $b = 0 THEN NULL WHEN $a % $b <> 0 AND ($a < 0) <> ($b < 0) THEN $a % $b + $b ELSE $a % $b END");
    }

    private static Scalar seeded(CallSite call) {
        if (call.argument(0) instanceof Constant seed && seed.value() == null) {
            return new Constant(null, DataType.DOUBLE);
        }
        long seed = (Long) call.requireKnown(0);
        return call.varying((sql, engine) -> {
            Twister numbers = new Twister(seed);
            JavaFunction.Body draw = (arguments, rows, results) -> {
                synchronized (numbers) {
                    IntStream.range(0, rows).forEach(row -> results.set(row, numbers.fraction()));
                }
            };
            return engine.statementCallbacks().call(draw, List.of(), List.of(), DataType.DOUBLE);
        });
    }

    private static Scalar randomInteger(CallSite call) {
        if ((Long) call.requireKnown(0) > (Long) call.requireKnown(1)) {
            throw call.invalid(0, "is above 'high'", "Give the lower bound first.");
        }
        return call.varying(
                "least($high, $low + CAST(floor(random() * (CAST($high AS HUGEINT) - $low + 1)) AS HUGEINT))");
    }
}

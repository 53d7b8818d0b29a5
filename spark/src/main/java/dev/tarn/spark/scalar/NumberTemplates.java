package dev.tarn.spark.scalar;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.util.function.Function;

/** Arithmetic and mathematics. The session's settings keep Spark from giving up digits of a DECIMAL. */
final class NumberTemplates {
    private static final String ANGLE =
            "CASE WHEN abs($0) <= 180 AND abs($2) <= 180 AND abs($1) <= 90 AND abs($3) <= 90 THEN 2 * asin(sqrt(least(1D,"
                    + " pow(sin(radians($3 - $1) / 2), 2) + cos(radians($1)) * cos(radians($3)) * pow(sin(radians($2 - $0) / 2), 2)))) END";

    private NumberTemplates() {}

    static void define(Templates table) {
        operators(table);
        rounding(table);
        table.builtIn("pow exp cbrt degrees radians sin cos tan cot sec csc atan2 sinh cosh tanh");
        table.add("isnan", "CASE WHEN $0 IS NOT NULL THEN isnan($0) END");
        table.add("isinf", "abs($0) = double('inf')");
        table.add("sign", "CAST($0 > 0 AND NOT isnan($0) AS INT) - CAST($0 < 0 AS INT)");
        table.add("sqrt", "CASE WHEN $0 >= 0 THEN sqrt($0) END");
        // Spark's logarithms are NULL from 0 down too.
        table.builtIn("ln log10");
        table.add(
                "log",
                call -> call.sql(
                        call.size() == 1 ? "ln($0)" : "CASE WHEN abs($0 - 1) >= 1e-9 THEN ln($1) / ln($0) END"));
        table.add(
                "asin acos", call -> call.sql("CASE WHEN abs($0) <= 1 OR isnan($0) THEN " + call.name() + "($0) END"));
        table.add("atan", call -> call.sql(call.size() == 1 ? "atan($0)" : "atan2($*)"));
        table.add("factorial", "factorial(try_cast($0 AS INT))");
        table.add("rand", NumberTemplates::random);
        table.add("st_distance_sphere", "6371010 * " + ANGLE);
        table.add("st_angle_sphere", "degrees(" + ANGLE + ")");
        String noBuckets = Literals.failure(
                ErrorCode.INVALID_ARGUMENT,
                "The number of buckets of width_bucket is below 1",
                "Give a number from 1 up.");
        table.add(
                "width_bucket",
                call -> call.strictly(
                        "CASE WHEN $3 <= 0 THEN " + noBuckets + " WHEN $0 < $1 THEN 0 WHEN $0 >= $2 THEN $3 + 1"
                                + " ELSE CAST(1 + ($0 - $1) / (($2 - $1) / $3) AS BIGINT) END"));
        table.add(
                "interval",
                call -> call.sql("CASE WHEN $0 IS NULL THEN -1 ELSE size(filter(array(")
                        + call.from(1)
                        + call.sql("), bound -> coalesce(bound, 0) <= $0)) END"));
    }

    private static void operators(Templates table) {
        narrow(table, "+ - & | ^", call -> call.joined(" " + call.name() + " "));
        narrow(
                table,
                "*",
                call -> call.call().type().scale()
                                == call.type(0).scale() + call.type(1).scale()
                        ? call.sql("$0 * $1")
                        : call.inJava());
        table.add("/", call -> call.call().type().isFloating() ? call.sql("try_divide($*)") : call.inJava());
        narrow(table, "% fmod", call -> call.sql("try_mod($*)"));
        narrow(table, "div", call -> call.sql("CASE WHEN $1 <> 0 THEN $0 div $1 END"));
        narrow(table, "~", call -> call.sql("~$0"));
        narrow(table, "abs", call -> call.sql("abs($0)"));
        narrow(table, "negative", call -> call.sql("-$0"));
        narrow(
                table,
                "pmod",
                call -> call.sql(
                        "CASE WHEN $1 = 0 THEN NULL WHEN $0 % $1 <> 0 AND ($0 < 0) <> ($1 < 0) THEN $0 % $1 + $1 ELSE $0 % $1 END"));
    }

    /** Spark rounds a DOUBLE by its decimal digits, where Doris scales it. */
    private static void rounding(Templates table) {
        table.add("round round_bankers floor ceil", call -> {
            boolean nearest = call.name().startsWith("round");
            if (!call.type(0).is(DataType.Kind.DECIMAL) || !(call.known(1) instanceof Long digits) || digits < 0) {
                return call.inJava();
            }
            String function = nearest && !call.name().equals("round") ? "bround" : call.name();
            return call.sql(function + "($0, " + digits + ")");
        });
    }

    /** For numbers that Spark has a type for. */
    private static void narrow(Templates table, String names, Function<SparkCall, String> printer) {
        table.add(names, call -> call.isWide() ? call.inJava() : printer.apply(call));
    }

    private static String random(SparkCall call) {
        if (call.size() == 1) {
            throw call.refusal(" with a seed");
        }
        return call.sql(
                call.size() == 0
                        ? "rand()"
                        : "least($1, $0 + floor(CAST(rand() * (CAST($1 AS DECIMAL(20)) - $0 + 1) AS DECIMAL(38,10))))");
    }
}

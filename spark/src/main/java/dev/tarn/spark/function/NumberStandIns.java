package dev.tarn.spark.function;

import dev.tarn.query.function.DecimalSql;
import dev.tarn.query.function.Row;
import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Arithmetic on LARGEINT, which Spark lacks; quotients, which it rounds; and mathematics in which it loses digits. */
final class NumberStandIns {
    /** Beyond this, x * x + 1 is x * x. */
    private static final double HUGE = 0x1p28;

    private NumberStandIns() {}

    static void define(Map<String, StandIns.Body> table) {
        exact(table);
        table.put("signbit", (row, call) -> Double.doubleToRawLongBits(row.real(0)) < 0);
        table.put(
                "even",
                (row, call) -> 2 * (row.real(0) < 0 ? Math.floor(row.real(0) / 2) : Math.ceil(row.real(0) / 2)));
        table.put("log2", (row, call) -> row.real(0) <= 0 ? null : log2(row.real(0)));
        table.put("asinh", (row, call) -> Math.copySign(asinh(Math.abs(row.real(0))), row.real(0)));
        table.put("acosh", (row, call) -> row.real(0) < 1 ? null : acosh(row.real(0)));
        table.put("atanh", (row, call) -> {
            double size = Math.abs(row.real(0));
            return size >= 1 ? null : Math.copySign(Math.log1p(2 * size / (1 - size)) / 2, row.real(0));
        });
    }

    private static void exact(Map<String, StandIns.Body> table) {
        table.put("as_decimal", (row, call) -> DecimalSql.checked(row.exact(0), call.result()));
        table.put("/", (row, call) -> quotient(row.exact(0), row.exact(1), call.result()));
        table.put("div", (row, call) -> quotient(row.exact(0), row.exact(1), call.result()));
        table.put("abs", (row, call) -> fitted(whole(row, 0).abs(), call));
        table.put("negative", (row, call) -> fitted(whole(row, 0).negate(), call));
        table.put("~", (row, call) -> whole(row, 0).not());
        table.put("bit_count", (row, call) -> {
            BigInteger number = whole(row, 0);
            return (long)
                    (number.signum() < 0 ? call.parameters().get(0).bits() - number.bitCount() : number.bitCount());
        });
        table.put("&", binary(BigInteger::and));
        table.put("|", binary(BigInteger::or));
        table.put("^", binary(BigInteger::xor));
        table.put("gcd", binary(BigInteger::gcd));
        table.put(
                "lcm",
                binary((a, b) ->
                        a.signum() == 0 ? a : a.divide(a.gcd(b)).multiply(b).abs()));
        table.put("%", binary((a, b) -> b.signum() == 0 ? null : a.remainder(b)));
        table.put(
                "pmod",
                binary((a, b) -> b.signum() == 0 ? null : a.remainder(b).add(b).remainder(b)));
    }

    /** Cut off at the type's scale; NULL for a zero divisor. */
    static @Nullable Object quotient(BigDecimal dividend, BigDecimal divisor, DataType type) {
        return divisor.signum() == 0
                ? null
                : DecimalSql.checked(dividend.divide(divisor, type.scale(), RoundingMode.DOWN), type);
    }

    private static StandIns.Body binary(BiFunction<BigInteger, BigInteger, @Nullable BigInteger> operation) {
        return (row, call) -> {
            BigInteger result = operation.apply(whole(row, 0), whole(row, 1));
            return result == null ? null : fitted(result, call);
        };
    }

    private static BigInteger whole(Row row, int index) {
        return row.exact(index).toBigInteger();
    }

    private static Object fitted(BigInteger number, JavaCall call) {
        return DecimalSql.checked(new BigDecimal(number), call.result());
    }

    /** Exact for a power of two. */
    private static double log2(double x) {
        int exponent = Double.isFinite(x) ? Math.getExponent(x * Math.sqrt(2)) : 0;
        return exponent + Math.log(Math.scalb(x, -exponent)) / Math.log(2);
    }

    private static double asinh(double x) {
        if (x > HUGE) {
            return Math.log(x) + Math.log(2);
        }
        double root = Math.sqrt(x * x + 1);
        return x > 2 ? Math.log(2 * x + 1 / (root + x)) : Math.log1p(x + x * x / (1 + root));
    }

    private static double acosh(double x) {
        if (x > HUGE) {
            return Math.log(x) + Math.log(2);
        }
        double above = x - 1;
        return x > 2
                ? Math.log(2 * x - 1 / (x + Math.sqrt(x * x - 1)))
                : Math.log1p(above + Math.sqrt(2 * above + above * above));
    }
}

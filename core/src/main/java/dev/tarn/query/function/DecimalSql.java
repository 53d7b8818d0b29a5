package dev.tarn.query.function;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Exact DECIMAL products and quotients. The engine computes those that it can hold, and Java the rest. */
public final class DecimalSql {
    /** The engine keeps a DECIMAL of up to this many digits in 64 bits. */
    static final int SHORT_DIGITS = EngineSql.SHORT_DIGITS;

    record Operand(String sql, DataType type) {
        String as(int precision) {
            return EngineSql.typed(sql, DataType.decimal(precision, type.scale()));
        }

        String approximately() {
            return EngineSql.typed(sql, DataType.DOUBLE);
        }
    }

    private DecimalSql() {}

    /** Rounded half away from zero, where the result has a smaller scale than the exact product. */
    static String product(Operand left, Operand right, DataType result, EngineConnection engine) {
        int scale = left.type().scale() + right.type().scale();
        // The engine widens a product to 128 bits only if a factor has them.
        boolean outgrows = result.precision() > SHORT_DIGITS
                && Math.max(left.type().precision(), right.type().precision()) <= SHORT_DIGITS;
        String exact = (outgrows ? left.as(SHORT_DIGITS + 1) : left.sql()) + " * " + right.sql();
        if (scale == result.scale()) {
            return exact;
        }
        String inJava = inJava(
                "product",
                left,
                right,
                result,
                engine,
                (a, b) -> a.multiply(b).setScale(result.scale(), RoundingMode.HALF_UP));
        int room = DataType.MAX_DECIMAL_PRECISION - 1 - scale;
        return room <= 0
                ? inJava
                : "CASE WHEN abs(%s * %s) < 1e%s THEN %s ELSE %s END"
                        .formatted(
                                left.approximately(),
                                right.approximately(),
                                room,
                                EngineSql.typed(exact, result),
                                inJava);
    }

    /** Cut off at the result's scale, as in Doris; NULL for a zero divisor. */
    static String quotient(Operand left, Operand right, DataType result, EngineConnection engine) {
        String inJava = inJava(
                "quotient",
                left,
                right,
                result,
                engine,
                (a, b) -> b.signum() == 0 ? null : a.divide(b, result.scale(), RoundingMode.DOWN));
        int shift = result.scale() + right.type().scale();
        int leftRoom = SHORT_DIGITS - 1 - Math.max(shift, 2 * left.type().scale());
        int rightRoom = SHORT_DIGITS - 1 - 2 * right.type().scale();
        if (leftRoom <= 0 || rightRoom <= 0) {
            return inJava;
        }
        String units = "%s * %s // %s"
                .formatted(unscaled(left), powerOfTen(shift - left.type().scale()), unscaled(right));
        DataType unitType = DataType.decimal(result.scale() + 1, result.scale());
        String scaled = EngineSql.typed(units, DataType.decimal(SHORT_DIGITS, 0)) + " * "
                + EngineSql.literal(BigDecimal.ONE.movePointLeft(result.scale()), unitType);
        return "CASE WHEN %s = 0 THEN NULL WHEN abs(%s) < 1e%s AND abs(%s) < 1e%s THEN %s ELSE %s END"
                .formatted(
                        right.sql(),
                        left.approximately(),
                        leftRoom,
                        right.approximately(),
                        rightRoom,
                        EngineSql.typed(scaled, result),
                        inJava);
    }

    /** The number as a value of an exact type, or the failure of a result that the type cannot hold. */
    public static Object checked(BigDecimal number, DataType type) {
        Object value = Conversions.exactly(number, type);
        if (value == null) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE,
                    "The result " + number.toPlainString() + " is out of range for " + type,
                    "Cast the operands to a wider type, a smaller scale, or DOUBLE.");
        }
        return value;
    }

    private static String unscaled(Operand operand) {
        return EngineSql.typed(
                operand.as(SHORT_DIGITS) + " * " + powerOfTen(operand.type().scale()), DataType.BIGINT);
    }

    private static String powerOfTen(int exponent) {
        return "1" + "0".repeat(exponent);
    }

    private static String inJava(
            String name,
            Operand left,
            Operand right,
            DataType result,
            EngineConnection engine,
            BiFunction<BigDecimal, BigDecimal, @Nullable BigDecimal> operation) {
        JavaFunction function = JavaFunction.perRow(name, List.of(left.type(), right.type()), result, values -> {
            BigDecimal value = operation.apply((BigDecimal) values[0], (BigDecimal) values[1]);
            return value == null ? null : checked(value, result);
        });
        return engine.call(function, List.of(left.sql(), right.sql()));
    }
}

package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** A DECIMAL or an integer is rounded exactly. A DOUBLE is scaled by a power of ten, rounded and scaled back, as in Doris. */
final class RoundingFunctions {
    private RoundingFunctions() {}

    static void define(Entries table) {
        table.add(
                        "round dround(x number, digits int=0) number",
                        "To the nearest, halves away from zero. Negative digits round to tens, hundreds and so on.")
                .bind(call -> round(call, RoundingMode.HALF_UP, "round"));
        table.add("round_bankers(x number, digits int=0) number", "To the nearest, halves to the even digit.")
                .bind(call -> round(call, RoundingMode.HALF_EVEN, "round_even"));
        table.add("floor dfloor(x number, digits int=0) number", "Downwards.")
                .bind(call -> round(call, RoundingMode.FLOOR, "floor"));
        table.add("ceil ceiling dceil(x number, digits int=0) number", "Upwards.")
                .bind(call -> round(call, RoundingMode.CEILING, "ceil"));
        table.add("truncate(x number, digits int=0) number", "Towards zero.")
                .bind(call -> round(call, RoundingMode.DOWN, "trunc"));
    }

    private static Scalar round(CallSite given, RoundingMode mode, String engineName) {
        Scalar value = given.type(0).isFloating()
                ? given.functions().cast(given.argument(0), DataType.DOUBLE)
                : given.argument(0);
        DataType type = value.type();
        long digits = given.known(1) instanceof Long known ? known : Long.MIN_VALUE;
        if (!type.isFloating() && digits >= type.scale()) {
            return value;
        }
        DataType result = resultType(type, given.known(1) == null ? type.scale() : digits, digits < 0);
        CallSite call = given.with(List.of(value, given.argument(1))).returning(result);
        boolean directed = mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING;
        Row.Body body = row -> type.isFloating()
                ? approximately(row.real(0), row.integer(1), mode)
                : exactly(row.exact(0), row.integer(1), mode, result);
        if (digits == 0 && directed) {
            return call.alsoInJava(body, call.sql(engineName + "($x)"));
        }
        return digits >= 0 && !directed ? call.alsoInJava(body, call.builtIn(engineName)) : call.java(body);
    }

    /** Rounding to tens may add a digit, as in 999 to 1000. */
    private static DataType resultType(DataType type, long digits, boolean mayGrow) {
        if (type.is(Kind.DECIMAL)) {
            int precision = Math.min(type.precision() + (mayGrow ? 1 : 0), DataType.MAX_DECIMAL_PRECISION);
            return DataType.decimal(precision, (int) Math.max(digits, 0));
        }
        return type.isInteger() ? CommonTypes.widerInteger(type, DataType.BIGINT) : type;
    }

    static Object exactly(BigDecimal value, long digits, RoundingMode mode, DataType result) {
        int kept = (int) Math.max(Math.min(digits, value.scale()), -2L * DataType.MAX_DECIMAL256_PRECISION);
        return DecimalSql.checked(value.setScale(kept, mode), result);
    }

    static double approximately(double value, long digits, RoundingMode mode) {
        double factor = Math.min(Math.pow(10, (double) Math.abs(digits)), 1e308);
        double scaled = digits < 0 ? value / factor : value * factor;
        if (!Double.isFinite(scaled)) {
            return value;
        }
        double whole = Math.copySign(new BigDecimal(scaled).setScale(0, mode).doubleValue(), value);
        return digits < 0 ? whole * factor : whole / factor;
    }
}

package dev.tarn.query.function;

import com.google.common.base.Suppliers;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.WideDecimalSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Arithmetic on DECIMALs of more than 38 digits. Java computes it, so the functions that the engine would compute have an entry here too. */
final class WideDecimals {
    private static final Set<String> TOTALS = Set.of("sum", "sum0", "multi_distinct_sum", "avg");
    private static final Supplier<Entries> ENTRIES = Suppliers.memoize(WideDecimals::define);

    private WideDecimals() {}

    /** The entries here in place of the usual ones, for a wide argument, or for a total that the session lets grow wide. */
    static List<Definition> overloads(
            String name, List<Scalar> arguments, CallSettings settings, List<Definition> usual) {
        DataType number = arguments.isEmpty() ? DataType.NULL : arguments.get(0).type();

        boolean wide =
                number.is(Kind.DECIMAL256) || (number.isDecimal() && settings.wideDecimals() && TOTALS.contains(name));
        return wide && !ENTRIES.get().overloads(name).isEmpty() ? ENTRIES.get().overloads(name) : usual;
    }

    static boolean occurIn(CallSite call) {
        return call.resultType().is(Kind.DECIMAL256)
                || call.arguments().stream()
                        .anyMatch(argument -> argument.type().is(Kind.DECIMAL256));
    }

    static Scalar compute(CallSite call, BiFunction<BigDecimal, BigDecimal, @Nullable BigDecimal> operation) {
        return call.java(row -> checked(operation.apply(row.exact(0), row.exact(1)), call.resultType()));
    }

    private static Entries define() {
        Entries table = new Entries();
        table.add("positive(x any) x").bind(call -> call.argument(0));
        table.add("negate negative(x any) x").java(row -> row.exact(0).negate());
        table.add("abs(x any) x").java(row -> row.exact(0).abs());
        rounding(table, "round dround", RoundingMode.HALF_UP);
        rounding(table, "round_bankers", RoundingMode.HALF_EVEN);
        rounding(table, "floor dfloor", RoundingMode.FLOOR);
        rounding(table, "ceil ceiling dceil", RoundingMode.CEILING);
        rounding(table, "truncate", RoundingMode.DOWN);
        table.add("sum(x any) x?").bind(call -> total(widened(call), "NULL", false));
        table.add("sum0(x any) x!").bind(call -> total(widened(call), "'0'", false));
        table.add("multi_distinct_sum(x any) x?")
                .bind(call -> total(widened(call).distinct(), "NULL", false));
        table.add("avg(x any) x?").bind(call -> total(widened(call), "NULL", true));

        return table;
    }

    private static void rounding(Entries table, String names, RoundingMode mode) {
        table.add(names + "(x any, digits int=0) x").bind(call -> {
            int scale = call.type(0).scale();
            long kept = call.known(1) instanceof Long digits ? Math.max(0, Math.min(digits, scale)) : scale;
            DataType type = DataType.decimal(call.type(0).precision(), (int) kept);
            return call.returning(type)
                    .java(row -> RoundingFunctions.exactly(row.exact(0), row.integer(1), mode, type));
        });
    }

    private static CallSite widened(CallSite call) {
        return call.in(DecimalTypes.widest(call.type(0)));
    }

    /** The engine adds the digits up, and Java puts the point back. {@code ofNothing} is SQL for the sum of no values. */
    private static Scalar total(CallSite call, String ofNothing, boolean mean) {
        DataType number = call.type(0);
        DataType result = mean ? DecimalTypes.average(number) : number;
        // The signature does not tell the sum's scale, so the name does.
        JavaFunction share = JavaFunction.perRow(
                "wide_total_" + "s".repeat(result.scale() - number.scale()),
                List.of(DataType.STRING, DataType.BIGINT),
                result,
                values -> mean(
                        new BigDecimal(new BigInteger((String) values[0]), number.scale()), (Long) values[1], result));
        return call.returning(result)
                .aggregate((sql, invocation, engine) -> engine.call(
                        share,
                        List.of(
                                "coalesce("
                                        + WideDecimalSql.unscaledSum(sql.get(0), digits -> invocation.of("sum", digits))
                                        + ", " + ofNothing + ")",
                                mean ? invocation.of("count", sql.get(0)) : "1")));
    }

    private static Object mean(BigDecimal sum, long count, DataType type) {
        return DecimalSql.checked(sum.divide(BigDecimal.valueOf(count), type.scale(), RoundingMode.DOWN), type);
    }

    private static @Nullable Object checked(@Nullable BigDecimal number, DataType type) {
        return number == null ? null : DecimalSql.checked(number, type);
    }
}

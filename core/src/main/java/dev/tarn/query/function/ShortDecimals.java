package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Aggregate;
import dev.tarn.query.plan.Scalar.Call;
import dev.tarn.query.plan.Scalar.Cast;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.query.plan.Scalar.Reference;
import dev.tarn.query.plan.Scalar.Traits;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds DECIMAL arithmetic that can run in 64 bits although its type needs 128, which cost the engine more than twice
 * as much. DECIMAL(15,2) * DECIMAL(15,2) has 30 digits, but the bounds of the files being read may prove that 12 do.
 */
public final class ShortDecimals {
    // The engine gives a sum one digit more than its operands.
    private static final int MOST_DIGITS = DecimalSql.SHORT_DIGITS - 1;

    /** An expression of a short type, and a number that its absolute value never exceeds. */
    private record Bounded(Scalar value, BigDecimal limit) {}

    private final Function<Symbol, Optional<BigDecimal>> limits;

    /** The limits are numbers that the columns' absolute values never exceed. */
    public ShortDecimals(Function<Symbol, Optional<BigDecimal>> limits) {
        this.limits = limits;
    }

    /** An expression with the same value and scale, and a smaller precision if one is sure to be enough. */
    public Scalar narrow(Scalar value) {
        boolean wide = value instanceof Call && value.type().is(Kind.DECIMAL) && !isShort(value);
        return wide ? bounded(value).map(Bounded::value).orElse(value) : value;
    }

    /** A sum or an average depends on its argument's scale, but not on its precision. */
    public List<Scalar> arguments(Aggregate call) {
        return Set.of("sum", "avg").contains(call.name())
                ? List.of(narrow(call.arguments().get(0)))
                : call.arguments();
    }

    private Optional<Bounded> bounded(Scalar value) {
        return candidate(value).filter(found -> fits(found.limit(), value.type().scale()));
    }

    private Optional<Bounded> candidate(Scalar value) {
        if (value instanceof Call call && Set.of("+", "-", "*").contains(call.name()) && isExact(call)) {
            return bounded(call.arguments().get(0))
                    .flatMap(left -> bounded(call.arguments().get(1)).map(right -> combine(call, left, right)));
        }
        return Optional.of(new Bounded(
                isShort(value) ? value : shortened(value, value.type().scale()), limit(value)));
    }

    private static Bounded combine(Call call, Bounded left, Bounded right) {
        boolean product = call.name().equals("*");
        BigDecimal limit =
                product ? left.limit().multiply(right.limit()) : left.limit().add(right.limit());
        if (isShort(call)) {
            return new Bounded(call, limit);
        }
        int scale = call.type().scale();
        List<Scalar> operands = product
                ? List.of(left.value(), right.value())
                : List.of(shortened(left.value(), scale), shortened(right.value(), scale));
        DataType type = DataType.decimal(Math.max(DecimalSql.SHORT_DIGITS, scale), scale);
        return new Bounded(
                new Call(
                        call.name(),
                        operands,
                        type,
                        call.traits(),
                        (sql, engine) -> String.join(" " + call.name() + " ", sql)),
                limit);
    }

    private BigDecimal limit(Scalar value) {
        BigDecimal ofType = BigDecimal.TEN.pow(DecimalTypes.wholeDigits(DecimalTypes.of(value.type())));
        if (value instanceof Constant constant && constant.value() instanceof BigDecimal number) {
            return number.abs();
        }
        if (value instanceof Cast cast && isLossless(cast)) {
            return limit(cast.operand());
        }
        return value instanceof Reference column ? limits.apply(column.symbol()).orElse(ofType) : ofType;
    }

    private static boolean isLossless(Cast cast) {
        DataType from = cast.operand().type();
        return (from.isInteger() || from.is(Kind.DECIMAL))
                && from.scale() <= cast.type().scale();
    }

    /** Whether the result keeps all its digits after the point. */
    private static boolean isExact(Call call) {
        int left = call.arguments().get(0).type().scale();
        int right = call.arguments().get(1).type().scale();
        return call.type().scale() == (call.name().equals("*") ? left + right : Math.max(left, right));
    }

    private static boolean fits(BigDecimal limit, int scale) {
        return scale < MOST_DIGITS && limit.compareTo(BigDecimal.TEN.pow(MOST_DIGITS - scale)) < 0;
    }

    private static boolean isShort(Scalar value) {
        return value.type().precision() <= DecimalSql.SHORT_DIGITS;
    }

    /** The engine checks this cast, so a wrong limit would fail the statement and not change its answer. */
    private static Scalar shortened(Scalar value, int scale) {
        DataType type = DataType.decimal(Math.max(MOST_DIGITS, scale), scale);
        return new Call(
                "shortened", List.of(value), type, new Traits(value.nullable(), false), (sql, engine) -> sql.get(0));
    }
}

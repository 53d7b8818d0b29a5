package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Functions of dates take a TIMESTAMPTZ as a local DATETIME. Those that move or round it give a TIMESTAMPTZ back. */
final class Instants {
    private static final Pattern MOVING = Pattern.compile(".*_(add|sub)|(add|sub)_time|timestampadd");

    private Instants() {}

    static boolean arePreservedBy(Family family, List<Scalar> arguments) {
        return (family == Family.DATE_ARITHMETIC || family == Family.DATE_PERIODS || family == Family.TIMES)
                && arguments.stream().anyMatch(Instants::isInstant);
    }

    /** As in Doris, an instant is moved on UTC's calendar, and rounded on the session's. */
    static Scalar bind(
            Signature signature, List<Scalar> arguments, Function<List<Scalar>, Scalar> call, Functions functions) {
        boolean inUtc = MOVING.matcher(signature.name()).matches();
        BiFunction<Scalar, DataType, Scalar> retype = inUtc ? Instants::sameClock : functions::cast;
        Scalar result = call.apply(arguments.stream()
                .map(value -> isInstant(value)
                        ? retype.apply(value, DataType.datetime(value.type().scale()))
                        : value)
                .toList());
        return result.type().is(Kind.DATETIME)
                ? retype.apply(result, DataType.timestamptz(result.type().scale()))
                : result;
    }

    private static boolean isInstant(Scalar value) {
        return value.type().is(Kind.TIMESTAMPTZ);
    }

    private static Scalar sameClock(Scalar value, DataType type) {
        return value instanceof Scalar.Constant constant
                ? new Scalar.Constant(constant.value(), type)
                : new Scalar.Call(
                        "in_utc",
                        List.of(value),
                        type,
                        new Scalar.Traits(value.nullable(), false),
                        (sql, engine) -> sql.get(0));
    }
}

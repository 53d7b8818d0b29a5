package dev.tarn.query.bind;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.Set;

/**
 * What means the same in Hive's or Spark's SQL as in Tarn's. A view of theirs may use nothing else: length counts other
 * units there, an array starts at 0, and a date's format has other letters.
 */
final class PortableSql {
    private static final Set<String> FUNCTIONS = Set.of("""
            + - * % negate = <> < <= > >= <=> and or not is_null is_true is_false between in like coalesce nvl nullif if
            abs round floor ceil upper lower trim ltrim rtrim char_length year quarter month day dayofmonth hour minute
            second datediff count sum min max row_number rank dense_rank lag lead""".split("\\s+", -1));

    private PortableSql() {}

    static Scalar call(String function, Scalar bound) {
        boolean same = switch (function) {
            // The digits that a DECIMAL keeps differ.
            case "/", "avg" -> bound.type().isFloating();
            case "concat" ->
                bound.children().stream()
                        .noneMatch(part -> part instanceof Scalar.Cast cast
                                && !isPortable(cast.operand().type(), cast.type()));
            default -> FUNCTIONS.contains(function);
        };
        if (!same) {
            throw refusal("This use of " + function);
        }
        return bound;
    }

    static void requireCast(DataType from, DataType to) {
        if (!isPortable(from, to)) {
            throw refusal("A cast from " + from + " to " + to);
        }
    }

    private static boolean isPortable(DataType from, DataType to) {
        return from.equals(to)
                || from.is(DataType.Kind.NULL)
                || (to.isNumeric() && (from.isNumeric() || from.isText()))
                || (to.is(DataType.Kind.DATE) && (from.isDate() || from.isText()))
                || (to.isText() && (from.isText() || from.isInteger() || from.is(DataType.Kind.DATE)));
    }

    private static TarnException refusal(String what) {
        return TarnException.unsupported(what + ", which may mean something else to the view's engine,", null, "");
    }
}

package dev.tarn.query.prune;

import dev.tarn.query.plan.Comparison;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.schema.Column;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Values;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/** Turns "expression compared with a value" into values of a column, through the functions that keep its order. */
final class ComparisonReader {
    private static final Set<String> DAY_OF = Set.of("date", "to_date", "datev2");

    private final Map<Symbol, Column> columns;
    private final ZoneId zone;

    ComparisonReader(Map<Symbol, Column> columns, ZoneId zone) {
        this.columns = columns;
        this.zone = zone;
    }

    boolean reads(Scalar expression) {
        if (expression instanceof Scalar.Reference reference) {
            return columns.containsKey(reference.symbol());
        }
        return (widens(expression) || isDay(expression) || isYear(expression))
                && reads(expression.children().get(0));
    }

    /** The expression must be one that {@link #reads} accepts, and the value must have its type. */
    Region region(Scalar expression, Comparison test, Object value) {
        if (expression instanceof Scalar.Reference reference) {
            Column column = Objects.requireNonNull(columns.get(reference.symbol()));
            return Region.of(column.id(), new Point(value).matching(test, column.type()));
        }
        Scalar operand = expression.children().get(0);
        if (widens(expression)) {
            return narrowed(operand, expression.type(), test, value);
        }
        if (value instanceof Long year) {
            LocalDate start = LocalDate.of((int) Math.max(-1, Math.min(year, 10_000)), 1, 1);
            return period(operand, test, start, start.plusYears(1));
        }
        return period(operand, test, (LocalDate) value, ((LocalDate) value).plusDays(1));
    }

    /** A value that the operand's type lacks lies next to one that it has. */
    private Region narrowed(Scalar operand, DataType wide, Comparison test, Object value) {
        Object near = Conversions.cast(value, wide, operand.type(), zone);
        Object back = near == null ? null : Conversions.cast(near, operand.type(), wide, zone);
        if (near == null || back == null) {
            return Region.ALL;
        }
        int side = Values.compare(back, value);
        if (side == 0) {
            return region(operand, test, near);
        }
        return switch (test) {
            case EQUAL -> Region.NONE;
            case NOT_EQUAL -> Region.ALL;
            case LESS, AT_MOST -> region(operand, side < 0 ? Comparison.AT_MOST : Comparison.LESS, near);
            case GREATER, AT_LEAST -> region(operand, side < 0 ? Comparison.GREATER : Comparison.AT_LEAST, near);
        };
    }

    private Region period(Scalar operand, Comparison test, LocalDate start, LocalDate end) {
        BiFunction<Comparison, LocalDate, Region> side =
                (edge, day) -> region(operand, edge, operand.type().is(Kind.DATE) ? day : day.atStartOfDay());
        return switch (test) {
            case EQUAL ->
                Region.allOf(List.of(side.apply(Comparison.AT_LEAST, start), side.apply(Comparison.LESS, end)));
            case NOT_EQUAL ->
                Region.anyOf(List.of(side.apply(Comparison.LESS, start), side.apply(Comparison.AT_LEAST, end)));
            case LESS, AT_LEAST -> side.apply(test, start);
            case AT_MOST -> side.apply(Comparison.LESS, end);
            case GREATER -> side.apply(Comparison.AT_LEAST, end);
        };
    }

    /** A cast that keeps distinct values distinct and in order. */
    private static boolean widens(Scalar expression) {
        if (!(expression instanceof Scalar.Cast cast)) {
            return false;
        }
        DataType from = cast.operand().type();
        DataType to = cast.type();
        return (from.isText() && to.isText())
                || (isExact(from) && isExact(to) && to.scale() >= from.scale())
                || (from.isDate() && to.is(Kind.DATETIME) && to.scale() >= from.scale());
    }

    private static boolean isExact(DataType type) {
        return type.isInteger() || type.is(Kind.DECIMAL);
    }

    private static boolean isDay(Scalar expression) {
        boolean named = expression instanceof Scalar.Call call
                ? DAY_OF.contains(call.name())
                : expression instanceof Scalar.Cast;
        return named && expression.type().is(Kind.DATE) && takesDate(expression);
    }

    private static boolean isYear(Scalar expression) {
        return expression instanceof Scalar.Call call && call.name().equals("year") && takesDate(call);
    }

    private static boolean takesDate(Scalar expression) {
        return expression.children().size() == 1
                && expression.children().get(0).type().isDate();
    }
}

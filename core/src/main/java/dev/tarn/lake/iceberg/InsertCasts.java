package dev.tarn.lake.iceberg;

import dev.tarn.engine.CastSql;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Dremio's rule for INSERT from a query that reads a table: only a cast that can lose no value is implied. */
public final class InsertCasts {
    private InsertCasts() {}

    public static boolean isSafe(DataType from, DataType to) {
        if (from.is(DataType.Kind.NULL)) {
            return true;
        }
        return switch (to.kind()) {
            // Integer arithmetic widens here and not in Dremio, so each value is checked instead.
            case INT, BIGINT -> from.isInteger();
            case DECIMAL ->
                (from.isInteger() || from.is(DataType.Kind.DECIMAL))
                        && from.scale() <= to.scale()
                        && !CastSql.canFail(from, to);
            case FLOAT -> from.is(DataType.Kind.FLOAT) || from.isInteger();
            case DOUBLE -> from.isNumeric();
            case DATETIME -> from.isMoment();
            case STRING ->
                from.isText()
                        || from.isIp()
                        || from.is(DataType.Kind.JSON)
                        || from.is(DataType.Kind.LARGEINT)
                        || from.is(DataType.Kind.DECIMAL256);
            case ARRAY, MAP, STRUCT -> partsMatch(from, to, InsertCasts::isSafe);
            default -> from.kind() == to.kind();
        };
    }

    /** Whether values can be cast at all, as those of VALUES and of UPDATE are. */
    public static boolean isPossible(DataType from, DataType to) {
        return (from.isNested() && to.isNested())
                ? partsMatch(from, to, InsertCasts::isPossible)
                : isSafe(from, to) || CastSql.isPossible(from, to);
    }

    private static boolean partsMatch(DataType from, DataType to, BiPredicate<DataType, DataType> rule) {
        List<Field> parts = to.children();
        return from.kind() == to.kind()
                && from.children().size() == parts.size()
                && IntStream.range(0, parts.size())
                        .allMatch(i -> rule.test(
                                from.children().get(i).type(), parts.get(i).type()));
    }
}

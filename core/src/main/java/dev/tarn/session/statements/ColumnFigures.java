package dev.tarn.session.statements;

import com.google.common.base.Ascii;
import dev.tarn.catalog.hive.ColumnStatistics;
import dev.tarn.catalog.hive.ColumnStatistics.Extras;
import dev.tarn.catalog.hive.ColumnStatistics.Kind;
import dev.tarn.lake.hive.HiveDefinition;
import dev.tarn.lake.hive.HiveType;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The statistics of one column: the aggregates that measure them, and their form in the metastore. */
record ColumnFigures(Field column) {
    /** How many values {@link #aggregates} gives. */
    static final int WIDTH = 6;

    private static final int LONGEST_BOUND = 1024;

    /** As in Doris, there are none for nested values, JSON and sketches. */
    static boolean suits(DataType type) {
        return type.isNumeric() || type.isText() || type.isDate() || type.isIp() || type.is(DataType.Kind.BOOLEAN);
    }

    /** SQL for the count, the distinct values, the least and the greatest, and the bytes in all and at most. */
    String aggregates() {
        String sizes = column.type().isText()
                ? "sum(length(%1$s)), max(length(%1$s))"
                : kind() == Kind.BOOLEAN ? "count(if(%1$s, 1, NULL)), 0" : "0, 0";
        return ("count(%1$s), count(DISTINCT %1$s), min(%1$s), max(%1$s), " + sizes)
                .formatted(Names.quote(column.name()));
    }

    /** From the values of {@link #aggregates}; for a BOOLEAN, the bytes are its count of true values. */
    ColumnStatistics measured(long rows, List<?> values) {
        long present = whole(values.get(0));
        long total = whole(values.get(4));
        boolean text = kind() == Kind.STRING;
        boolean flag = kind() == Kind.BOOLEAN;
        return new ColumnStatistics(
                column.name(),
                hiveType(),
                kind(),
                bound(values.get(2)),
                bound(values.get(3)),
                rows - present,
                whole(values.get(1)),
                text ? (double) total / Math.max(1, present) : null,
                text ? whole(values.get(5)) : null,
                flag ? total : null,
                flag ? present - total : null,
                null,
                null,
                0,
                new Extras(rows, text(values.get(2)), text(values.get(3))));
    }

    /** From the properties of SET STATS. */
    ColumnStatistics stated(Map<String, String> figures, ZoneId zone) {
        HiveDefinition.requireKnown(
                figures, List.of("row_count", "ndv", "num_nulls", "min_value", "max_value", "data_size", "avg_size"));
        long rows = whole(parsed(figures, "row_count", DataType.DOUBLE, zone));
        long nulls = whole(parsed(figures, "num_nulls", DataType.DOUBLE, zone));
        Object average = parsed(figures, "avg_size", DataType.DOUBLE, zone);
        long bytes = average instanceof Double each
                ? (long) (each * (rows - nulls))
                : whole(parsed(figures, "data_size", DataType.DOUBLE, zone));
        if (!figures.containsKey("row_count")) {
            throw new TarnException(ErrorCode.INVALID_PROPERTY, "SET STATS needs row_count", "Add 'row_count' = '…'.");
        }
        return measured(
                rows,
                Arrays.asList(
                        rows - nulls,
                        parsed(figures, "ndv", DataType.DOUBLE, zone),
                        parsed(figures, "min_value", column.type(), zone),
                        parsed(figures, "max_value", column.type(), zone),
                        kind() == Kind.STRING ? bytes : 0,
                        0));
    }

    /** Other engines keep only the bounds of numbers and times. */
    @Nullable
    String shownBound(ColumnStatistics statistics, boolean greatest) {
        if (statistics.extras() != null) {
            return greatest
                    ? statistics.extras().greatest()
                    : statistics.extras().least();
        }
        Number bound = greatest ? statistics.high() : statistics.low();
        return bound == null
                ? null
                : switch (statistics.kind()) {
                    case DATE -> LocalDate.ofEpochDay(bound.longValue()).toString();
                    case TIMESTAMP ->
                        ValueText.of(
                                LocalDateTime.ofEpochSecond(bound.longValue(), 0, ZoneOffset.UTC), DataType.DATETIME);
                    default -> bound.toString();
                };
    }

    /** The bytes of a value that is not NULL. */
    double averageSize(ColumnStatistics statistics) {
        DataType type = column.type();
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case FLOAT, DATE, IPV4 -> 4;
            case DECIMAL -> type.precision() > 18 ? 16 : type.precision() > 9 ? 8 : 4;
            case IPV6 -> 16;
            default ->
                type.isText()
                        ? Objects.requireNonNullElse(statistics.averageLength(), 0.0)
                        : type.isInteger() ? type.bits() / 8.0 : 8;
        };
    }

    private Kind kind() {
        return switch (column.type().kind()) {
            case BOOLEAN -> Kind.BOOLEAN;
            case TINYINT, SMALLINT, INT, BIGINT -> Kind.LONG;
            case FLOAT, DOUBLE -> Kind.DOUBLE;
            case DECIMAL -> Kind.DECIMAL;
            case DATE -> Kind.DATE;
            case DATETIME -> Kind.TIMESTAMP;
            default -> Kind.STRING;
        };
    }

    /** Other engines see a type that Hive lacks as text. */
    private String hiveType() {
        return kind() == Kind.STRING && !column.type().isText()
                ? "string"
                : HiveType.of(column.type()).toString();
    }

    private @Nullable Number bound(@Nullable Object value) {
        if (value instanceof LocalDate day) {
            return day.toEpochDay();
        }
        if (value instanceof LocalDateTime moment) {
            return moment.toEpochSecond(ZoneOffset.UTC);
        }
        if (kind() == Kind.DOUBLE && value instanceof Number number) {
            return Double.isNaN(number.doubleValue()) ? null : (Number) number.doubleValue();
        }
        return kind() != Kind.STRING && value instanceof Number number ? number : null;
    }

    private @Nullable String text(@Nullable Object value) {
        // PostgreSQL's text holds no NUL.
        return value == null
                ? null
                : Ascii.truncate(ValueText.of(value, column.type()).replace('\0', '\uFFFD'), LONGEST_BOUND, "");
    }

    private static long whole(@Nullable Object count) {
        return count instanceof Number number ? number.longValue() : 0;
    }

    private static @Nullable Object parsed(Map<String, String> figures, String name, DataType type, ZoneId zone) {
        String text = figures.get(name);
        Object value = text == null ? null : Conversions.cast(text, DataType.STRING, type, zone);
        if (text != null && value == null) {
            throw new TarnException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + name + "' cannot be '" + text + "'",
                    "Give a value of the type " + type + ".");
        }
        return value;
    }
}

package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.time.ZoneId;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Doris's casts as the engine's SQL. They agree with {@link Conversions}, and call it where the engine has no cast that
 * does. The SQL given may be repeated, and must be safe beside any operator.
 */
public final class CastSql {
    // A double holds every number of this many digits, and so every power of ten that scales one.
    private static final int DOUBLE_DIGITS = 15;

    private CastSql() {}

    /** NULL where the value has no counterpart in the type. Text is not cut to a length. */
    public static String cast(String sql, DataType from, DataType to, ZoneId zone, EngineConnection engine) {
        return convert(sql, new Conversion(from, to, zone, false), engine);
    }

    /** NULL where the value does not fit a column of the type. */
    public static String fit(String sql, DataType from, DataType to, ZoneId zone, EngineConnection engine) {
        String value = convert(sql, new Conversion(from, to, zone, true), engine);
        return to.isText() && to.precision() > 0 ? when("strlen(" + value + ") <= " + to.precision(), value) : value;
    }

    /** Text as a value of the type, where it is spelled as usual: a date's year first, in four digits. Else NULL. */
    public static String ofUsualText(String sql, DataType to) {
        return Objects.requireNonNullElse(TextCastSql.parseUsual(sql, to), EngineSql.literal(null, to));
    }

    public static boolean isPossible(DataType from, DataType to) {
        if (from.equals(to) || from.is(Kind.NULL)) {
            return true;
        }
        if (from.isNested() || to.isNested() || from.is(Kind.JSON) || to.is(Kind.JSON)) {
            return isPossibleWithParts(from, to);
        }
        boolean number = from.isNumeric() || from.isText();
        boolean temporal = from.isDate() || from.is(Kind.TIME);
        return switch (to.kind()) {
            case BOOLEAN, DECIMAL, DECIMAL256 -> number || from.is(Kind.BOOLEAN);
            case TINYINT, SMALLINT -> number || from.is(Kind.BOOLEAN) || from.is(Kind.TIME);
            case INT -> number || from.is(Kind.BOOLEAN) || from.is(Kind.TIME) || from.is(Kind.DATE);
            case BIGINT, LARGEINT, FLOAT, DOUBLE -> number || from.is(Kind.BOOLEAN) || temporal;
            case DATE, DATETIME -> number || from.isMoment();
            case TIMESTAMPTZ -> from.isText() || from.isMoment();
            case TIME -> number || from.is(Kind.DATETIME) || from.is(Kind.TIME);
            case CHAR, VARCHAR, STRING ->
                number
                        || temporal
                        || from.is(Kind.TIMESTAMPTZ)
                        || from.isIp()
                        || from.is(Kind.BOOLEAN)
                        || from.is(Kind.VARBINARY);
            case VARBINARY, IPV4 -> from.isText();
            case IPV6 -> from.isText() || from.is(Kind.IPV4);
            default -> false;
        };
    }

    private static boolean isPossibleWithParts(DataType from, DataType to) {
        if (from.isNested() && to.isNested()) {
            return from.is(to.kind())
                    && from.children().size() == to.children().size()
                    && IntStream.range(0, to.children().size()).allMatch(i -> isPossible(from.child(i), to.child(i)));
        }
        return (from.is(Kind.JSON) || to.is(Kind.JSON))
                ? hasJsonForm(from) && hasJsonForm(to)
                : from.isText() || to.isText();
    }

    private static boolean hasJsonForm(DataType type) {
        return type.isText() || type.isNumeric() || type.isNested() || type.is(Kind.BOOLEAN) || type.is(Kind.JSON);
    }

    /** Whether {@link #cast} may give NULL for a value. */
    public static boolean canFail(DataType from, DataType to) {
        if (from.equals(to) || from.is(Kind.NULL) || to.is(Kind.VARBINARY)) {
            return false;
        }
        return switch (to.kind()) {
            case BOOLEAN, FLOAT, DOUBLE, IPV6 -> from.isText() || from.is(Kind.JSON);
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT ->
                from.isInteger() ? from.bits() > to.bits() : wholeDigits(from) >= wholeDigits(to);
            case DECIMAL, DECIMAL256 -> wholeDigits(from) + (from.scale() > to.scale() ? 1 : 0) > wholeDigits(to);
            case CHAR, VARCHAR, STRING -> from.is(Kind.JSON);
            case DATE -> !from.isDate();
            case DATETIME -> !from.isDate() || from.scale() > to.scale();
            case TIMESTAMPTZ -> !from.is(Kind.TIMESTAMPTZ) || from.scale() > to.scale();
            default -> true;
        };
    }

    /** Whether {@link #fit} keeps every value. A VARCHAR that a query computes may be longer than its type says. */
    public static boolean alwaysFits(DataType from, DataType to) {
        boolean limited = to.contains(part -> part.isText() && part.precision() > 0)
                || ((from.is(Kind.DOUBLE) || from.is(Kind.DECIMAL256)) && to.is(Kind.FLOAT));
        return from.is(Kind.NULL) || !(limited || canFail(from, to));
    }

    /** The most digits before the point of a value of the type, read as a number. */
    private static int wholeDigits(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case DATE -> 8;
            case INT -> 10;
            case TIME, DATETIME -> 14;
            case BIGINT -> 19;
            case LARGEINT -> 39;
            case DECIMAL, DECIMAL256 -> type.precision() - type.scale();
            default -> Short.MAX_VALUE;
        };
    }

    private static String convert(String sql, Conversion conversion, EngineConnection engine) {
        DataType from = conversion.from();
        DataType to = conversion.to();
        if (from.isNested() && to.isNested()) {
            return parts(sql, conversion, engine);
        }
        if (from.equals(to) || (from.isText() && to.isText())) {
            return sql;
        }
        if (from.is(Kind.NULL)) {
            return EngineSql.literal(null, to);
        }
        if (from.isText()) {
            return TextCastSql.parse(sql, conversion, engine);
        }
        if (to.isText()) {
            return TextCastSql.print(sql, conversion, engine);
        }
        if (from.is(Kind.DECIMAL256) || to.is(Kind.DECIMAL256)) {
            return from.is(to.kind()) && from.scale() == to.scale() && !canFail(from, to)
                    ? sql
                    : conversion.inJava(sql, engine);
        }
        if (from.isMoment() && to.isMoment() && from.isDate() == to.isDate()) {
            return !to.is(Kind.DATE) && from.scale() > to.scale()
                    ? "nullif(" + roundSeconds(sql, to.scale()) + ", TIMESTAMP '10000-01-01')"
                    : EngineSql.typed(sql, to);
        }
        if (from.is(Kind.BOOLEAN) && !to.is(Kind.JSON)) {
            return number(EngineSql.typed(sql, DataType.TINYINT), conversion);
        }
        boolean numbers = from.isNumeric() && (to.isNumeric() || to.is(Kind.BOOLEAN));
        return numbers ? number(sql, conversion) : conversion.inJava(sql, engine);
    }

    /** The engine converts an array's elements, unless one that does not fit must fail the whole. */
    private static String parts(String sql, Conversion conversion, EngineConnection engine) {
        DataType from = conversion.from();
        DataType to = conversion.to();
        if (from.equals(to) && (!conversion.strict() || alwaysFits(from, to))) {
            return sql;
        }
        if (!from.is(Kind.ARRAY) || (conversion.strict() && !alwaysFits(from.child(0), to.child(0)))) {
            return conversion.inJava(sql, engine);
        }
        return EngineSql.eachOf(sql, part -> cast(part, from.child(0), to.child(0), conversion.zone(), engine));
    }

    private static String number(String sql, Conversion conversion) {
        DataType from = conversion.from();
        DataType to = conversion.to();
        if (to.is(Kind.BOOLEAN)) {
            return "(" + sql + " <> 0)";
        }
        if (to.is(Kind.FLOAT) && from.is(Kind.DOUBLE)) {
            String infinite = EngineSql.typed(sql + " * CAST('inf' AS DOUBLE)", to);
            return conversion.strict() ? attempt(sql, to) : "coalesce(" + attempt(sql, to) + ", " + infinite + ")";
        }
        if (to.isFloating()) {
            return EngineSql.typed(nearestDouble(sql, from), to);
        }
        String value = from.is(Kind.FLOAT) ? EngineSql.typed(sql, DataType.DOUBLE) : sql;
        if (to.isInteger() && (from.isFloating() || from.scale() > 0)) {
            value = "trunc(" + value + ")";
        }
        return canFail(from, to) ? attempt(value, to) : EngineSql.typed(value, to);
    }

    /** The engine rounds a long exact number twice on its way to DOUBLE, but reads its text rightly. */
    private static String nearestDouble(String sql, DataType from) {
        String direct = EngineSql.typed(sql, DataType.DOUBLE);
        if (!from.is(Kind.LARGEINT) && from.precision() <= DOUBLE_DIGITS) {
            return direct;
        }
        String byText = EngineSql.typed(EngineSql.typed(sql, DataType.STRING), DataType.DOUBLE);
        return from.scale() > DOUBLE_DIGITS
                ? byText
                : "CASE WHEN abs(%s) < 1e%d THEN %s ELSE %s END"
                        .formatted(direct, DOUBLE_DIGITS - from.scale(), direct, byText);
    }

    static String roundSeconds(String sql, int scale) {
        long unit = (long) Math.pow(10, DataType.MAX_TIME_SCALE - scale);
        // Division rounds towards zero, so moments before 1970 are first moved after it.
        long shift = 100_000_000_000_000_000L;
        return "make_timestamp((epoch_us(" + sql + ") + " + (shift + unit / 2) + ") // " + unit + " * " + unit + " - "
                + shift + ")";
    }

    static String attempt(String sql, DataType type) {
        return "TRY_CAST(" + sql + " AS " + EngineSql.type(type) + ")";
    }

    static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }
}

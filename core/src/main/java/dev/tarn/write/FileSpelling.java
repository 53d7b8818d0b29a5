package dev.tarn.write;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** How text files spell dates and numbers, where that is not as SQL does. */
public record FileSpelling(
        @Nullable DatePattern dates,
        @Nullable DatePattern timestamps,
        @Nullable DatePattern times,
        boolean decimalComma) {
    private static final String FULL_YEAR_FIRST = EngineSql.text("^\\s*(\\d{4}\\D|\\d{8}(\\D|$)|\\d{14})");

    public static boolean isDecimalComma(String separator) {
        if (!separator.equals(",") && !separator.equals(".")) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "DECIMAL_SEPARATOR cannot be '" + separator + "'", "Give '.' or ','.");
        }
        return separator.equals(",");
    }

    /** Whether a pattern is stated for this type of date, so that no other spelling counts. */
    public boolean states(DataType type) {
        return patternOf(type) != null;
    }

    /** SQL for the text as a value of the type. {@code convert} makes that of SQL of any other type. */
    String read(String sql, DataType type, BiFunction<String, DataType, String> convert) {
        if (type.isDate()) {
            DatePattern pattern = patternOf(type);
            return pattern == null
                    ? readYearFirst(sql, type, convert.apply(sql, DataType.STRING))
                    : convert.apply(pattern.parseSql(sql), DataType.datetime(DataType.MAX_TIME_SCALE));
        }
        if (type.is(Kind.TIME) && times != null) {
            return convert.apply("strftime(" + times.parseSql(sql) + ", '%H:%M:%S.%f')", DataType.STRING);
        }
        // Swapping both marks makes 1.234 no number, where replacing one would read a thousand as one.
        boolean swapped = decimalComma && type.isNumeric();
        return convert.apply(swapped ? "translate(" + sql + ", ',.', '.,')" : sql, DataType.STRING);
    }

    @Nullable
    DatePattern patternOf(DataType type) {
        return type.is(Kind.DATE) ? dates : timestamps;
    }

    static String optionOf(DataType type) {
        return type.is(Kind.DATE) ? "DATE_FORMAT" : "TIMESTAMP_FORMAT";
    }

    /** A cast reads 31/12/24 as a day of 2031. Usual dates are spared the slow test for that. */
    private static String readYearFirst(String sql, DataType type, String value) {
        return "coalesce(%s, CASE WHEN regexp_matches(%s, %s) THEN %s END)"
                .formatted(CastSql.ofUsualText(sql, type), sql, FULL_YEAR_FIRST, value);
    }
}

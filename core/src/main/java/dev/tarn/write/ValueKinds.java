package dev.tarn.write;

import dev.tarn.engine.EngineSql;
import dev.tarn.formats.DateSpellings;
import dev.tarn.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all the values of a text column look like, and so the type that holds every one of them without loss.
 *
 * @param oddValue one of the values that are plain text, if at least as many are not
 */
record ValueKinds(
        int kinds,
        int wholeDigits,
        int scale,
        int longestBytes,
        @Nullable String oddValue) {
    static final int MEASURES = 5;

    private static final int TEXT = 1;
    private static final int WHOLE = 1 << 1;
    private static final int FRACTION = 1 << 2;
    private static final int EXPONENT = 1 << 3;
    private static final int COMMA = 1 << 4;
    private static final int TRUTH = 1 << 5;
    private static final int DAY = 1 << 6;
    private static final int MOMENT = 1 << 7;
    private static final int FINE_MOMENT = 1 << 8;
    private static final int YEAR_LAST = 1 << 9;
    private static final int NAMED_MONTH = 1 << 10;
    private static final int BEYOND_BIGINT = 1 << 11;
    private static final int NUMBERS = WHOLE | FRACTION | EXPONENT | COMMA | BEYOND_BIGINT;
    private static final int DATES = DAY | MOMENT | FINE_MOMENT | YEAR_LAST;
    private static final int SHORT_DECIMAL_DIGITS = 18;
    private static final int SPARE_DIGITS = 3;

    // A leading zero or a plus sign marks a code or a telephone number, and so does 12E345.
    private static final String DIGITS = "-?(0|[1-9]\\d*)";
    private static final String SCIENTIFIC = DIGITS + "(\\.\\d{1,16}[eE][+-]?|[eE][+-])[012]?\\d?\\d";
    private static final String YEAR_FIRST = "\\d{4}(-\\d\\d?-|/\\d\\d?/|\\.\\d\\d\\.0?)\\d\\d?";
    private static final String CLOCK = YEAR_FIRST + "[ T]([01]?\\d|2[0-3]):[0-5]\\d";

    /**
     * How text may be read.
     *
     * @param numbers whether it may be a number or a truth value; a string in JSON may only be a date
     * @param separatorStated whether the user has said which mark is the decimal one
     * @param utc whether moments in UTC keep their digits in the session's time zone
     */
    record Reading(FileSpelling spelling, boolean numbers, boolean separatorStated, boolean utc) {
        /** SQL for the kind of one trimmed value. */
        String kindSql(String value) {
            StringBuilder cases = new StringBuilder("CASE WHEN " + value + " IS NULL THEN 0");
            if (spelling.dates() != null) {
                cases.append(when(spelling.dates().parseSql(value) + " IS NOT NULL", DAY));
            }
            if (spelling.timestamps() != null) {
                String moment = spelling.timestamps().parseSql(value);
                cases.append(when("microsecond(" + moment + ") % 1000000 <> 0", FINE_MOMENT));
                cases.append(when(moment + " IS NOT NULL", MOMENT));
            }
            if (numbers) {
                cases.append(numberCases(spelling.decimalComma() ? "translate(" + value + ", ',.', '.,')" : value));
            }
            return cases + dateCases(value) + " ELSE " + TEXT + " END";
        }

        private String numberCases(String value) {
            return when("CAST(TRY_CAST(%1$s AS BIGINT) AS VARCHAR) = %1$s".formatted(value), WHOLE)
                    + when(matches(value, DIGITS + "\\.\\d+"), FRACTION)
                    + when(matches(value, "-?[1-9]\\d*"), BEYOND_BIGINT)
                    + when(matches(value, SCIENTIFIC), EXPONENT)
                    + (separatorStated ? "" : when(matches(value, DIGITS + ",\\d+"), COMMA))
                    + when("lower(" + value + ") IN ('true', 'false')", TRUTH);
        }

        private String dateCases(String value) {
            String valid = " AND TRY_CAST(replace(regexp_extract(%s, '^[^ T]*'), '.', '-') AS DATE) IS NOT NULL"
                    .formatted(value);
            String zone = utc ? "(Z|\\+00:00)?" : "";
            String days = when(matches(value, YEAR_FIRST) + valid, DAY);
            String moments = when(matches(value, CLOCK + "(:[0-5]\\d)?" + zone) + valid, MOMENT)
                    + when(matches(value, CLOCK + ":[0-5]\\d\\.\\d{1,6}" + zone) + valid, FINE_MOMENT);
            return (spelling.dates() == null ? days : "")
                    + (spelling.timestamps() == null ? moments : "")
                    + when(matches(value, DateSpellings.IN_NUMBERS), YEAR_LAST)
                    + when(matches(value, DateSpellings.YEAR_LAST), NAMED_MONTH);
        }

        private static String matches(String value, String pattern) {
            return "regexp_full_match(" + value + ", " + EngineSql.text(pattern) + ")";
        }

        private static String when(String condition, int kind) {
            return " WHEN " + condition + " THEN " + kind;
        }
    }

    /** The {@link #MEASURES} aggregates over a trimmed value and its kind. */
    static String measuresSql(String value, String kind, boolean decimalComma) {
        String point = "strpos(%s, '%s')".formatted(value, decimalComma ? "," : ".");
        return """
                bit_or(%2$s),
                max(CASE WHEN %2$s = %4$d THEN %3$s - 1 WHEN %2$s <> %5$d THEN strlen(%1$s) END - (%1$s < '0')::INT),
                max(CASE WHEN %2$s = %4$d THEN strlen(%1$s) - %3$s END), max(strlen(%1$s)),
                CASE WHEN 2 * count_if(%2$s = %6$d) <= count(%1$s) THEN min(%1$s) FILTER (%2$s = %6$d) END""".formatted(value, kind, point, FRACTION, EXPONENT, TEXT);
    }

    static ValueKinds of(List<@Nullable Object> measures) {
        int[] numbers = measures.stream()
                .mapToInt(measure -> measure instanceof Number number ? number.intValue() : 0)
                .toArray();
        return new ValueKinds(numbers[0], numbers[1], numbers[2], numbers[3], (String) measures.get(4));
    }

    boolean isEmpty() {
        return kinds == 0;
    }

    /** No further value can make such a column anything but text. */
    boolean isText() {
        return (kinds & TEXT) != 0;
    }

    /** Such a column is DOUBLE only if that keeps all its digits, which these measures cannot tell. */
    boolean hasExponents() {
        return only(NUMBERS) && (kinds & (EXPONENT | COMMA)) == EXPONENT;
    }

    boolean hasYearLast() {
        return (kinds & (YEAR_LAST | NAMED_MONTH)) != 0 && only(DATES | NAMED_MONTH);
    }

    /**
     * Values that stay ambiguous give the type that they suggest, so that the load stops at the first of them, and names
     * its line and the option that settles it.
     */
    DataType type() {
        if (only(TRUTH)) {
            return DataType.BOOLEAN;
        }
        if (only(DATES)) {
            boolean clock =
                    (kinds & MOMENT) != 0 || ((kinds & YEAR_LAST) != 0 && longestBytes > "31. 12. 2025".length());
            return (kinds & FINE_MOMENT) != 0
                    ? DataType.datetime(DataType.MAX_TIME_SCALE)
                    : clock ? DataType.DATETIME : DataType.DATE;
        }
        return only(NUMBERS) ? numberType() : DataType.STRING;
    }

    private DataType numberType() {
        int digits = wholeDigits + scale;
        if ((kinds & COMMA) != 0 || hasExponents()) {
            return DataType.DOUBLE;
        }
        if (digits > DataType.MAX_DECIMAL_PRECISION) {
            return DataType.STRING;
        }
        if ((kinds & FRACTION) == 0) {
            return only(WHOLE) ? DataType.BIGINT : DataType.LARGEINT;
        }
        return DataType.decimal(
                digits + SPARE_DIGITS <= SHORT_DECIMAL_DIGITS ? SHORT_DECIMAL_DIGITS : DataType.MAX_DECIMAL_PRECISION,
                scale);
    }

    private boolean only(int allowed) {
        return kinds != 0 && (kinds & ~allowed) == 0;
    }
}

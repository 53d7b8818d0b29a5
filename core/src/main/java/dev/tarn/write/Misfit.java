package dev.tarn.write;

import com.google.common.base.Utf8;
import dev.tarn.schema.Column;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words why a value does not fit its column, and what to do about it. */
final class Misfit {
    static final int MOST_CHARACTERS_SHOWN = 60;

    private static final Pattern YEAR_LAST =
            Pattern.compile("\\d{1,2}([./-])\\d{1,2}\\1(\\d{4}|\\d{2})( \\d{1,2}:\\d\\d(:\\d\\d)?( [AP]M)?)?");
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d{1,2}([ -])\\p{Alpha}{3}\\1\\d\\d");
    private static final Pattern FULL_YEAR_FIRST = Pattern.compile("\\d{4}[./-]\\d{1,2}[./-]\\d.*");
    private static final Pattern FAR_DATE = Pattern.compile("-?infinity|(-\\d+|\\d{5,})-\\d\\d-\\d\\d.*");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d*,\\d+([eE][+-]?\\d+)?");
    private static final Pattern GROUPED_DIGITS = Pattern.compile("[+-]?\\d{1,3}[.,'\\h]\\d{3}[\\d.,'\\h]*");
    private static final Pattern NULL_WORD = Pattern.compile("(?i)|\\\\N|null|none|nan|n/?a|#n/a|-");

    private final String row;
    private final Column column;
    private final String value;
    private final @Nullable FileSpelling spelling;

    private Misfit(String row, Column column, String value, @Nullable FileSpelling spelling) {
        this.row = row;
        this.column = column;
        this.value = value;
        this.spelling = spelling;
    }

    /** {@code row} names the row, as in "row 2"; {@code value} is the text of what was given. */
    static TarnException explain(String row, Column column, @Nullable String value, Fitting fitting) {
        if (value == null) {
            return new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "Cannot load " + row + ": column '" + column.name() + "' is NOT NULL, and cannot take NULL",
                    fitting.spelling() == null
                            ? "Give it a value, or leave the row out."
                            : "An empty field is NULL. Give it a value, or set EMPTY_AS_NULL 'false' for empty text.");
        }
        return new Misfit(row, column, value, fitting.spelling()).explain();
    }

    static String quoted(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MOST_CHARACTERS_SHOWN;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, MOST_CHARACTERS_SHOWN)) + "..." : text;
        return "'" + shown.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + "'";
    }

    private TarnException explain() {
        DataType type = column.type();
        if (type.isText()) {
            return failure(
                    "is too long, at " + Utf8.encodedLength(value) + " bytes",
                    "Lengths count bytes, not characters. Shorten it or use a longer column" + orLeniently("cut it"));
        }
        if (spelling != null && NULL_WORD.matcher(value.strip()).matches()) {
            return failure("is no value of that type", "If it means NULL, add NULL_IF (" + quoted(value) + ").");
        }
        if (type.isDate()) {
            return notADate();
        }
        if (type.isNumeric()) {
            return notANumber();
        }
        return failure(type.is(Kind.BOOLEAN) ? "is neither true nor false" : "is not valid", correct());
    }

    private TarnException notADate() {
        if (FAR_DATE.matcher(value).matches()) {
            return failure("is outside the years 0 to 9999", correct());
        }
        if (spelling == null) {
            return failure("is not a valid date", "Write it as YYYY-MM-DD" + orLeniently("store NULL"));
        }
        String option = FileSpelling.optionOf(column.type());
        DatePattern pattern = spelling.patternOf(column.type());
        if (pattern != null) {
            return failure("is not a date in the " + option + " '" + pattern + "'", "Correct it or the option.");
        }
        Matcher parts = YEAR_LAST.matcher(value.strip());
        if (parts.matches()) {
            String gap = parts.group(1);
            String rest = gap + "Y".repeat(parts.group(2).length()) + clockPattern(parts);
            return failure(
                    parts.group(2).length() == 2
                            ? "has no four-digit year, so the order of its parts is unknown"
                            : "is not a valid date, or the file's values do not settle the order of day and month",
                    "Add (%1$s 'DD%2$sMM%3$s') if the day comes first, or (%1$s 'MM%2$sDD%3$s') if the month does."
                            .formatted(option, gap, rest));
        }
        if (parts.usePattern(SHORT_YEAR).matches()) {
            return failure(
                    "has no four-digit year, so the order of its parts is unknown",
                    "Add (%1$s 'DD%2$sMON%2$sYY') if the day comes first.".formatted(option, parts.group(1)));
        }
        return FULL_YEAR_FIRST.matcher(value.strip()).matches()
                ? failure("is not a valid date", "Correct it, or give its spelling in " + option + ".")
                : failure(
                        "is not a date with a four-digit year in a usual spelling",
                        "Give its spelling, as in (" + option + " 'DD MON YYYY').");
    }

    private static String clockPattern(Matcher parts) {
        if (parts.group(3) == null) {
            return "";
        }
        String seconds = parts.group(4) == null ? "" : ":SS";
        return parts.group(5) == null ? " HH24:MI" + seconds : " HH12:MI" + seconds + " AM";
    }

    private TarnException notANumber() {
        boolean commaExpected = spelling != null && spelling.decimalComma();
        String text = value.strip();
        if (commaExpected && text.contains(".")) {
            return failure("has a point, but DECIMAL_SEPARATOR is ','", "Write numbers without thousands separators.");
        }
        String plain = commaExpected ? text.replace(',', '.') : text;
        if (Conversions.cast(plain, DataType.STRING, DataType.DOUBLE, ZoneOffset.UTC) != null) {
            boolean inRange = Conversions.cast(plain, DataType.STRING, column.type(), ZoneOffset.UTC) != null;
            return inRange && column.type().isInteger()
                    ? failure("is not a whole number", "Round it or use a DECIMAL column" + orLeniently("cut it"))
                    : failure("is out of range", "Correct it or use a wider type" + orLeniently("store NULL"));
        }
        if (DECIMAL_COMMA.matcher(text).matches()) {
            return failure(
                    "has a decimal comma or a thousands separator",
                    spelling == null
                            ? "Write a decimal point, and no thousands separators."
                            : "For decimal commas, add (DECIMAL_SEPARATOR ','). Thousands separators must be removed.");
        }
        return GROUPED_DIGITS.matcher(text).matches()
                ? failure("has thousands separators", "Write numbers without them.")
                : failure("is not a number", correct());
    }

    private String correct() {
        return "Correct it" + orLeniently("store NULL");
    }

    /** The end of a sentence. Loads of files have no lenient way. */
    private String orLeniently(String effect) {
        return spelling == null ? ", or SET enable_insert_strict = false to " + effect + "." : ".";
    }

    private TarnException failure(String cause, String fix) {
        return new TarnException(
                ErrorCode.INVALID_VALUE,
                "Cannot load %s: column '%s' is %s and cannot take %s, which %s"
                        .formatted(row, column.name(), column.type(), quoted(value), cause),
                fix);
    }
}

package dev.tarn.catalog.hive;

import dev.tarn.catalog.hive.Condition.Literal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the values of a partition key compare. All but text are compared as numbers, so that 007 is 7. */
enum KeyType {
    TEXT,
    INTEGER,
    DATE,
    TIMESTAMP,
    /** Text that may be compared with any literal. */
    ANY,
    UNORDERED;

    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,19}");
    private static final Pattern TIME =
            Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[ T](\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?))?");

    static KeyType of(HiveColumn key) {
        return switch (HiveRules.typeName(key.type())) {
            case "string", "char", "varchar" -> TEXT;
            case "tinyint", "smallint", "int", "bigint" -> INTEGER;
            case "date" -> DATE;
            case "timestamp" -> TIMESTAMP;
            default -> UNORDERED;
        };
    }

    boolean isNumber() {
        return this == INTEGER || this == DATE || this == TIMESTAMP;
    }

    /** Null for text, and for a value that is not of the type, which then meets no comparison. */
    @Nullable
    Long number(String value) {
        if (!isNumber()) {
            return null;
        }
        try {
            if (this == INTEGER) {
                return WHOLE.matcher(value).matches() ? Long.valueOf(value) : null;
            }
            Matcher time = TIME.matcher(value);
            if (!time.matches()) {
                return null;
            }
            LocalDate day = LocalDate.of(
                    Integer.parseInt(time.group(1)), Integer.parseInt(time.group(2)), Integer.parseInt(time.group(3)));
            LocalTime clock =
                    this == DATE || time.group(4) == null ? LocalTime.MIDNIGHT : LocalTime.parse(time.group(4));
            return ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), day.atTime(clock));
        } catch (NumberFormatException | DateTimeException outOfRange) {
            return null;
        }
    }

    /** What a literal is compared as. */
    Object value(String key, Literal literal) {
        boolean isInteger = !literal.quoted() && WHOLE.matcher(literal.text()).matches();
        Object value = switch (this) {
            case ANY -> literal.text();
            case TEXT -> isInteger ? null : literal.text();
            case INTEGER -> isInteger ? number(literal.text()) : null;
            case DATE, TIMESTAMP -> number(literal.text());
            case UNORDERED -> null;
        };
        if (value == null) {
            throw HiveException.other(
                    "Filtering is not supported for the key '" + key + "' and the value " + literal.text(),
                    "Compare a key of text, integers, dates or timestamps with a value of the same type.");
        }
        return value;
    }
}

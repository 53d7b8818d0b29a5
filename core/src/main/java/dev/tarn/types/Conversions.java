package dev.tarn.types;

import com.google.common.base.Utf8;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Doris's casts on single values. The engine's casts must agree with these. */
public final class Conversions {
    private static final String DIGITS = "[+-]?(\\d++\\.?\\d*+|\\.\\d++)";
    private static final Pattern FLOATING = Pattern.compile(DIGITS + "([eE][+-]?\\d++)?");
    // An exact number is written out in full, so its exponent is bounded.
    private static final Pattern NUMBER = Pattern.compile(DIGITS + "([eE][+-]?\\d{1,4})?");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d++(\\.\\d*+)?");
    private static final Duration LONGEST_TIME = Duration.ofHours(839);

    private Conversions() {}

    /** CAST: null where the value has no counterpart in the type. Text is not cut to a length. */
    public static @Nullable Object cast(Object value, DataType from, DataType to, ZoneId zone) {
        if (from.equals(to)) {
            return value;
        }
        if (NestedConversion.applies(from, to)) {
            return new NestedConversion(zone, false).convert(value, from, to);
        }
        if (from.is(Kind.TIMESTAMPTZ) && to.isDate()) {
            LocalDateTime local = round(
                    LocalDateTime.ofInstant(((LocalDateTime) value).toInstant(ZoneOffset.UTC), zone),
                    DataType.MAX_TIME_SCALE);
            return local == null ? null : cast(local, DataType.datetime(from.scale()), to, zone);
        }
        return switch (to.kind()) {
            case BOOLEAN -> toBoolean(value);
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT, DECIMAL, DECIMAL256 ->
                toExact(value, to) instanceof BigDecimal number ? exactly(number, to) : null;
            case FLOAT -> toDouble(value) instanceof Double number ? (Object) number.floatValue() : null;
            case DOUBLE -> toDouble(value);
            case DATE -> toDate(value, zone);
            case DATETIME -> toDatetime(value, zone) instanceof LocalDateTime moment ? round(moment, to.scale()) : null;
            case TIMESTAMPTZ ->
                toUtc(value, from, zone) instanceof LocalDateTime moment ? round(moment, to.scale()) : null;
            case TIME -> toTime(value, to.scale());
            case CHAR, VARCHAR, STRING -> value instanceof byte[] bytes ? utf8(bytes) : ValueText.of(value, from, zone);
            case VARBINARY -> ValueText.of(value, from).getBytes(StandardCharsets.UTF_8);
            case IPV4 -> value instanceof String text ? IpText.parseV4(text.strip()) : null;
            case IPV6 ->
                from.is(Kind.IPV4)
                        ? IpText.mapV4((Long) value)
                        : IpText.parseV6(value.toString().strip());
            default -> null;
        };
    }

    /** Bytes that are not UTF-8 would lose their value as text. */
    public static TarnException notText() {
        return new TarnException(
                ErrorCode.INVALID_VALUE, "The bytes are not UTF-8 text", "Encode them with hex or to_base64.");
    }

    private static String utf8(byte[] bytes) {
        if (!Utf8.isWellFormed(bytes)) {
            throw notText();
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /**
     * The value as a column of type {@code to} stores it, or null where it does not fit. Unlike a cast, it refuses
     * text that is too long, text with a fraction for an integer, and a number too large for FLOAT.
     */
    public static @Nullable Object fit(Object value, DataType from, DataType to, ZoneId zone) {
        if (NestedConversion.applies(from, to)) {
            return new NestedConversion(zone, true).convert(value, from, to);
        }
        Object cast = cast(value, from, to, zone);
        if (cast instanceof String text && to.precision() > 0) {
            return Utf8.encodedLength(text) <= to.precision() ? text : null;
        }
        if (cast != null && to.isInteger() && value instanceof String text) {
            BigDecimal number = exact(text);
            return number != null && number.stripTrailingZeros().scale() <= 0 ? cast : null;
        }
        if (cast instanceof Number number
                && Double.isInfinite(number.doubleValue())
                && FLOATING.matcher(value.toString().strip()).matches()) {
            return null;
        }
        return cast;
    }

    /** The number cut to an integer type or rounded to a DECIMAL, or null where it is too large. */
    public static @Nullable Object exactly(BigDecimal number, DataType to) {
        if (to.isDecimal()) {
            BigDecimal rounded = number.setScale(to.scale(), RoundingMode.HALF_UP);
            return rounded.precision() > to.precision() ? null : rounded;
        }
        BigInteger whole = number.toBigInteger();
        if (whole.bitLength() >= to.bits()) {
            return null;
        }
        return to.is(Kind.LARGEINT) ? whole : (Object) whole.longValue();
    }

    private static @Nullable Object toBoolean(Object value) {
        if (value instanceof String text) {
            return switch (Names.fold(text.strip())) {
                case "1", "t", "true", "yes", "on" -> true;
                case "0", "f", "false", "no", "off" -> false;
                default -> null;
            };
        }
        return value instanceof Number number ? (Object) (number.doubleValue() != 0) : null;
    }

    /** Text for an integer may have a fraction but no exponent. A DOUBLE is scaled and rounded as a DOUBLE. */
    private static @Nullable Object toExact(Object value, DataType to) {
        if (value instanceof Double || value instanceof Float) {
            double scaled = ((Number) value).doubleValue()
                    * BigDecimal.TEN.pow(to.scale()).doubleValue();
            double limit = to.isInteger()
                    ? 0x1p127
                    : BigDecimal.TEN.pow(to.precision()).doubleValue();
            return Math.abs(scaled) < limit ? new BigDecimal(scaled).movePointLeft(to.scale()) : null;
        }
        boolean refused = to.isInteger()
                && value instanceof String text
                && !WHOLE_NUMBER.matcher(text.strip()).matches();
        return refused ? null : exact(value);
    }

    private static @Nullable Object toDouble(Object value) {
        if (value instanceof String text) {
            return switch (Names.fold(text.strip())) {
                case "nan", "+nan", "-nan" -> Double.NaN;
                case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                default -> FLOATING.matcher(text.strip()).matches() ? Double.valueOf(text.strip()) : null;
            };
        }
        Number number = value instanceof Number already ? already : exact(value);
        return number == null ? null : (Object) number.doubleValue();
    }

    /** The value as a number; dates are their digits, as in 20250301, and a TIME is its microseconds. */
    private static @Nullable BigDecimal exact(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (value instanceof Long number) {
            return BigDecimal.valueOf(number);
        }
        if (value instanceof BigDecimal number) {
            return number;
        }
        if (value instanceof Duration time) {
            return BigDecimal.valueOf(time.toNanos() / 1000);
        }
        if (value instanceof LocalDate date) {
            return BigDecimal.valueOf(date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth());
        }
        if (value instanceof LocalDateTime moment) {
            return new BigDecimal(ValueText.of(moment, DataType.DATETIME).replaceAll("\\D", ""));
        }
        String text = value.toString().strip();
        return NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
    }

    private static @Nullable LocalDate toDate(Object value, ZoneId zone) {
        if (value instanceof String text) {
            return DateText.parseDay(text);
        }
        return toDatetime(value, zone) instanceof LocalDateTime moment ? moment.toLocalDate() : null;
    }

    private static @Nullable Object toDatetime(Object value, ZoneId zone) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof Number) {
            BigDecimal digits = exact(value);
            return digits == null ? null : DateText.parseNumber(digits);
        }
        return value instanceof String text ? DateText.parse(text, zone) : value;
    }

    private static @Nullable Object toUtc(Object value, DataType from, ZoneId zone) {
        if (value instanceof String text) {
            return DateText.parse(text, zone, ZoneOffset.UTC);
        }
        return from.isDate() && toDatetime(value, zone) instanceof LocalDateTime local
                ? DateText.move(local, zone, ZoneOffset.UTC)
                : value;
    }

    private static @Nullable LocalDateTime round(LocalDateTime moment, int scale) {
        LocalDateTime rounded = moment.withNano(0).plusNanos(roundNanos(moment.get(ChronoField.NANO_OF_SECOND), scale));
        return rounded.getYear() < 0 || rounded.getYear() > 9999 ? null : rounded;
    }

    private static @Nullable Duration toTime(Object value, int scale) {
        Duration time;
        if (value instanceof LocalDateTime moment) {
            time = Duration.between(LocalTime.MIDNIGHT, moment.toLocalTime());
        } else {
            time = value instanceof Duration already ? already : DateText.parseTime(plain(value));
        }
        if (time == null) {
            return null;
        }
        Duration length = Duration.ofNanos(roundNanos(time.abs().toNanos(), scale));
        if (length.compareTo(LONGEST_TIME) >= 0) {
            return null;
        }
        return time.isNegative() ? length.negated() : length;
    }

    private static String plain(Object value) {
        BigDecimal number = value instanceof Number ? exact(value) : null;
        return number == null ? value.toString() : number.toPlainString();
    }

    private static long roundNanos(long nanos, int scale) {
        long unit = (long) Math.pow(10, 9 - scale);
        return (nanos + unit / 2) / unit * unit;
    }
}

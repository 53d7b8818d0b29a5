package dev.tarn.types;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;

/** How values print, to clients and in casts to text. */
public final class ValueText {
    // Doris prints as C's %.7g and %.16g do.
    private static final MathContext FLOAT_DIGITS = new MathContext(7, RoundingMode.HALF_EVEN);
    private static final MathContext DOUBLE_DIGITS = new MathContext(16, RoundingMode.HALF_EVEN);

    private static final int MOST_EXACT_POWER = 22;

    private ValueText() {}

    public static String of(Object value, DataType type) {
        return of(value, type, ZoneOffset.UTC);
    }

    /** The zone is that in which a TIMESTAMPTZ is shown. */
    static String of(Object value, DataType type, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? "1" : "0";
            case DECIMAL, DECIMAL256 -> ((BigDecimal) value).toPlainString();
            case FLOAT -> floating((Float) value, FLOAT_DIGITS);
            case DOUBLE -> floating((Double) value, DOUBLE_DIGITS);
            case DATETIME -> datetime((LocalDateTime) value, type.scale());
            case TIMESTAMPTZ ->
                zoned(((LocalDateTime) value).toInstant(ZoneOffset.UTC).atZone(zone), type.scale());
            case TIME -> time((Duration) value, type.scale());
            case VARBINARY -> "0x" + HexFormat.of().withUpperCase().formatHex((byte[]) value);
            case IPV4 -> IpText.formatV4((Long) value);
            case IPV6 -> IpText.formatV6((BigInteger) value);
            case ARRAY, MAP, STRUCT -> NestedText.print((List<?>) value, type, zone);
            default -> value.toString();
        };
    }

    private static String floating(double value, MathContext digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
        }
        BigDecimal rounded = round(value, digits).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < digits.getPrecision()) {
            return rounded.toPlainString();
        }
        StringBuilder text =
                new StringBuilder(rounded.scaleByPowerOfTen(-exponent).toPlainString());
        return twoDigits(text.append(exponent < 0 ? "e-" : "e+"), Math.abs(exponent))
                .toString();
    }

    /** Exact. The usual magnitudes avoid the long binary expansion, which is ten times slower. */
    private static BigDecimal round(double value, MathContext digits) {
        int scale = digits.getPrecision() - 1 - (int) Math.floor(Math.log10(Math.abs(value)));
        if (scale >= 0 && scale <= MOST_EXACT_POWER) {
            double power = Math.pow(10, scale);
            double nearest = Math.rint(value * power);
            double rest = Math.fma(value, power, -nearest);
            long whole = (long) nearest + (long) Math.rint(rest);
            BigDecimal rounded = BigDecimal.valueOf(whole, scale);
            // Near a tie or a power of ten, the doubles above may have erred.
            if (Math.abs(Math.abs(rest) - 0.5) > 1e-6
                    && BigDecimal.valueOf(Math.abs(whole) - 1).precision() == digits.getPrecision()) {
                return rounded;
            }
        }
        return new BigDecimal(value, digits);
    }

    private static String datetime(LocalDateTime value, int scale) {
        StringBuilder text = new StringBuilder(26).append(value.toLocalDate()).append(' ');
        return clock(text, value.toLocalTime().toSecondOfDay(), value.get(ChronoField.NANO_OF_SECOND), scale);
    }

    /** As in Doris, an offset's seconds are left out. Only local mean times have any. */
    private static String zoned(ZonedDateTime value, int scale) {
        int minutes = value.getOffset().getTotalSeconds() / 60;
        StringBuilder text =
                new StringBuilder(datetime(value.toLocalDateTime(), scale)).append(minutes < 0 ? '-' : '+');
        return twoDigits(twoDigits(text, Math.abs(minutes) / 60).append(':'), Math.abs(minutes) % 60)
                .toString();
    }

    private static String time(Duration value, int scale) {
        Duration length = value.abs();
        return clock(new StringBuilder(value.isNegative() ? "-" : ""), length.toSeconds(), length.toNanosPart(), scale);
    }

    private static String clock(StringBuilder text, long seconds, int nanos, int scale) {
        twoDigits(text, seconds / 3600).append(':');
        twoDigits(text, seconds / 60 % 60).append(':');
        twoDigits(text, seconds % 60);
        if (scale > 0) {
            text.append('.').append(Integer.toString(1_000_000_000 + nanos), 1, 1 + scale);
        }
        return text.toString();
    }

    private static StringBuilder twoDigits(StringBuilder text, long number) {
        return text.append(number < 10 ? "0" : "").append(number);
    }
}

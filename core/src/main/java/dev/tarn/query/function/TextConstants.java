package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Quoted constants that stand for a number or a date. Doris types these by what they say, unlike other text. */
final class TextConstants {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[+-]?\\d{1,76}(\\.\\d{1,76})?");
    private static final Pattern FRACTION = Pattern.compile("(?::\\d{1,2}|\\d{6})\\.(\\d*[1-9])");

    private static final Pattern CLOCK = Pattern.compile("\\d{1,2}:\\d{1,2}:\\d{1,2}");

    private TextConstants() {}

    /** The value as it is read beside one of the other type. Anything but such a constant stays as it is. */
    static Scalar beside(Scalar value, DataType other, Functions functions) {
        if (value instanceof Constant constant && value.type().isText() && constant.value() instanceof String text) {
            DataType type = typeBeside(text, other);
            Scalar read = type == null ? value : functions.cast(value, type);
            return read.nullable() ? value : read;
        }
        return value;
    }

    /** Such text is a date too, as 12:12:12 is 2012-12-12, but is far more likely to mean a time. */
    static boolean isClock(String text) {
        return CLOCK.matcher(text).matches();
    }

    /** The digits after the seconds' point, without trailing zeros. */
    static int secondsScale(String text) {
        Matcher fraction = FRACTION.matcher(text);
        return fraction.find() ? Math.min(fraction.group(1).length(), DataType.MAX_TIME_SCALE) : 0;
    }

    private static @Nullable DataType typeBeside(String text, DataType other) {
        if (other.isFloating()) {
            return other;
        }
        if (other.isNumeric()) {
            return PLAIN_NUMBER.matcher(text).matches() ? exactType(new BigDecimal(text), other) : null;
        }
        if (other.isDate()) {
            return DataType.datetime(secondsScale(text));
        }
        if (other.is(Kind.TIMESTAMPTZ)) {
            return DataType.timestamptz(secondsScale(text));
        }
        return other.is(Kind.TIME) ? DataType.time(secondsScale(text)) : null;
    }

    private static @Nullable DataType exactType(BigDecimal number, DataType other) {
        if (number.scale() == 0 && other.isInteger()) {
            return Stream.of(other, DataType.SMALLINT, DataType.INT, DataType.BIGINT, DataType.LARGEINT)
                    .filter(type -> number.toBigInteger().bitLength() < type.bits())
                    .findFirst()
                    .orElse(null);
        }
        int digits = Math.max(number.precision(), number.scale());
        return digits <= DecimalTypes.beside(other, other).most() ? DataType.decimal(digits, number.scale()) : null;
    }
}

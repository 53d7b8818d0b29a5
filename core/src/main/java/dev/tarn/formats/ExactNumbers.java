package dev.tarn.formats;

import java.math.BigDecimal;
import java.math.MathContext;

/** Tells whether a number that a file spells survives as a DOUBLE. */
public final class ExactNumbers {
    private static final int DIGITS_THAT_DOUBLE_KEEPS = 15;

    private ExactNumbers() {}

    public static boolean fitsDouble(BigDecimal number) {
        if (number.precision() <= DIGITS_THAT_DOUBLE_KEEPS && Math.abs(number.scale()) <= DIGITS_THAT_DOUBLE_KEEPS) {
            return true;
        }
        double nearest = number.doubleValue();
        MathContext digits = new MathContext(number.stripTrailingZeros().precision());
        return Double.isFinite(nearest) && new BigDecimal(nearest, digits).compareTo(number) == 0;
    }
}

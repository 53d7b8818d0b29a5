package dev.tarn.formats;

import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.types.DataType;
import java.math.BigDecimal;

/** What the values of one JSON key have been, and so the type that holds them all exactly. */
final class JsonShape {
    private static final int LONGEST_NUMBER = 400;

    private boolean booleans;
    private boolean numbers;
    private boolean texts;
    private boolean nested;
    private boolean fractions;
    private boolean beyondDouble;
    private int bits;
    private long wholeDigits;
    private long scale;

    void add(JsonToken token, String text) {
        booleans |= token.isBoolean();
        texts |= token == JsonToken.VALUE_STRING;
        nested |= token.isStructStart();
        if (token.isNumeric()) {
            addNumber(text, token == JsonToken.VALUE_NUMBER_INT);
        }
    }

    private void addNumber(String text, boolean whole) {
        numbers = true;
        fractions |= !whole;
        BigDecimal number;
        try {
            number = text.length() > LONGEST_NUMBER ? null : new BigDecimal(text);
        } catch (NumberFormatException notFinite) {
            number = null;
        }
        if (number == null) {
            texts = true;
            return;
        }
        wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
        bits = Math.max(bits, whole ? number.unscaledValue().bitLength() : 0);
        beyondDouble = beyondDouble || !ExactNumbers.fitsDouble(number);
    }

    JsonShape add(JsonShape other) {
        booleans |= other.booleans;
        numbers |= other.numbers;
        texts |= other.texts;
        nested |= other.nested;
        fractions |= other.fractions;
        beyondDouble |= other.beyondDouble;
        bits = Math.max(bits, other.bits);
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        return this;
    }

    DataType type() {
        if (texts || (booleans ? numbers : !numbers && !nested)) {
            return DataType.STRING;
        }
        if (nested) {
            return DataType.JSON;
        }
        return booleans ? DataType.BOOLEAN : numberType();
    }

    private DataType numberType() {
        if (!fractions && bits < DataType.LARGEINT.bits()) {
            return bits < Long.SIZE ? DataType.BIGINT : DataType.LARGEINT;
        }
        if (fractions && !beyondDouble) {
            return DataType.DOUBLE;
        }
        return wholeDigits + scale <= DataType.MAX_DECIMAL_PRECISION
                ? DataType.decimal((int) (wholeDigits + scale), (int) scale)
                : DataType.STRING;
    }
}

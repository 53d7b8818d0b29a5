package dev.tarn.spark.executor;

import dev.tarn.schema.BucketHash;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values as bytes whose unsigned order is that of {@link Values#compare}, and which are equal only if the values are. */
final class KeyBytes {
    private static final int SIGN_BYTE = 0x80;

    private byte[] bytes = new byte[32];
    private int size;

    KeyBytes addPosition(int position) {
        putNumber(position, Integer.BYTES);
        return this;
    }

    KeyBytes addAll(List<@Nullable Object> row, List<Integer> positions) {
        for (int position : positions) {
            add(row.get(position));
        }
        return this;
    }

    /** The values at one place have one type, so decimals have one scale. */
    KeyBytes add(@Nullable Object value) {
        put(value == null ? 0 : 1);
        if (value instanceof Long number) {
            putSigned(number);
        } else if (value instanceof String text) {
            putTerminated(text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof LocalDate date) {
            putSigned(date.toEpochDay());
        } else if (value instanceof LocalDateTime moment) {
            putSigned(SparkValues.micros(moment));
        } else if (value instanceof BigDecimal number) {
            putWhole(number.unscaledValue());
        } else if (value instanceof BigInteger number) {
            putWhole(number);
        } else if (value instanceof Number number) {
            // Adding zero makes -0.0 equal to 0.0.
            long bits = Double.doubleToLongBits(number.doubleValue() + 0.0);
            putSigned(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
        } else if (value instanceof Boolean flag) {
            put(flag ? 1 : 0);
        } else if (value instanceof Duration time) {
            putSigned(time.toNanos());
        } else if (value instanceof byte[] binary) {
            putTerminated(binary);
        } else if (value instanceof List<?> parts) {
            for (Object part : parts) {
                put(1);
                add(part);
            }
            put(0);
        }
        return this;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** The same on every machine. */
    int hash() {
        return BucketHash.addBytes(BucketHash.EMPTY, bytes, 0, size);
    }

    private void putSigned(long number) {
        putNumber(number ^ Long.MIN_VALUE, Long.BYTES);
    }

    private void putNumber(long number, int width) {
        for (int i = width - 1; i >= 0; i--) {
            put((int) (number >>> (i * Byte.SIZE)));
        }
    }

    /** The longer a number is, the further from zero. */
    private void putWhole(BigInteger number) {
        byte[] digits = number.toByteArray();
        put(number.signum() < 0 ? SIGN_BYTE - digits.length : SIGN_BYTE + digits.length);
        for (byte digit : digits) {
            put(digit);
        }
    }

    /** Two zeros end it, and lie below the zero and one that stand for a zero within. */
    private void putTerminated(byte[] content) {
        for (byte next : content) {
            put(next);
            if (next == 0) {
                put(1);
            }
        }
        put(0);
        put(0);
    }

    private void put(int next) {
        if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * size);
        }
        bytes[size++] = (byte) next;
    }
}

package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values of Tarn's scalar types, and lists of them, as bytes. It is exact, and it is part of the storage format. */
public final class ValueCodec {
    /** The JDK's stream takes a lock for every byte, which made that most of the work. */
    private static final class Output {
        private byte[] bytes = new byte[64];
        private int size;

        void write(int next) {
            reserve(1);
            bytes[size++] = (byte) next;
        }

        void write(byte[] more) {
            reserve(more.length);
            System.arraycopy(more, 0, bytes, size, more.length);
            size += more.length;
        }

        byte[] toByteArray() {
            return Arrays.copyOf(bytes, size);
        }

        private void reserve(int more) {
            if (size + more > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
            }
        }
    }

    private ValueCodec() {}

    public static byte[] encode(List<?> values) {
        Output out = new Output();
        write(values, out);
        return out.toByteArray();
    }

    public static List<@Nullable Object> decode(byte[] bytes) {
        return decode(bytes, 0);
    }

    static List<@Nullable Object> decode(byte[] bytes, int start) {
        return list(read(ByteBuffer.wrap(bytes).position(start)));
    }

    /** A decoded value that is known to be a list. */
    @SuppressWarnings("unchecked")
    public static List<@Nullable Object> list(@Nullable Object value) {
        return (List<@Nullable Object>) Objects.requireNonNull(value);
    }

    private static void write(@Nullable Object value, Output out) {
        if (value == null) {
            out.write('N');
        } else if (value instanceof Boolean flag) {
            out.write(flag ? 'T' : 'F');
        } else if (value instanceof Long || value instanceof Integer) {
            writeNumbers('i', out, ((Number) value).longValue());
        } else if (value instanceof Float number) {
            writeNumbers('f', out, Float.floatToIntBits(number));
        } else if (value instanceof Double number) {
            writeNumbers('d', out, Double.doubleToLongBits(number));
        } else if (value instanceof LocalDate date) {
            writeNumbers('D', out, date.toEpochDay());
        } else if (value instanceof LocalDateTime moment) {
            Instant instant = moment.toInstant(ZoneOffset.UTC);
            writeNumbers('M', out, instant.getEpochSecond(), instant.getNano());
        } else if (value instanceof Duration time) {
            writeNumbers('t', out, time.toNanos());
        } else if (value instanceof BigDecimal number) {
            writeNumbers('n', out, number.scale());
            write(number.unscaledValue(), out);
        } else if (value instanceof BigInteger number) {
            writeBytes('I', out, number.toByteArray());
        } else if (value instanceof String text) {
            writeBytes('s', out, text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof byte[] bytes) {
            writeBytes('b', out, bytes);
        } else if (value instanceof List<?> items) {
            writeNumbers('L', out, items.size());
            items.forEach(item -> write(item, out));
        } else {
            throw new IllegalArgumentException("The catalog cannot hold a " + value.getClass());
        }
    }

    private static @Nullable Object read(ByteBuffer in) {
        char tag = (char) in.get();
        return switch (tag) {
            case 'N' -> null;
            case 'T', 'F' -> tag == 'T';
            case 'i' -> readNumber(in);
            case 'f' -> Float.intBitsToFloat((int) readNumber(in));
            case 'd' -> Double.longBitsToDouble(readNumber(in));
            case 'D' -> LocalDate.ofEpochDay(readNumber(in));
            case 'M' -> LocalDateTime.ofEpochSecond(readNumber(in), (int) readNumber(in), ZoneOffset.UTC);
            case 't' -> Duration.ofNanos(readNumber(in));
            case 'n' -> {
                int scale = (int) readNumber(in);
                yield new BigDecimal((BigInteger) read(in), scale);
            }
            case 'I' -> new BigInteger(readBytes(in));
            case 's' -> new String(readBytes(in), StandardCharsets.UTF_8);
            case 'b' -> readBytes(in);
            case 'L' -> readList(in);
            default ->
                throw new TarnException(
                        ErrorCode.DAMAGED,
                        "The catalog holds a value with the unknown tag " + (int) tag,
                        "Restore the data directory from a backup.");
        };
    }

    private static List<@Nullable Object> readList(ByteBuffer in) {
        List<@Nullable Object> items = new ArrayList<>();
        for (long left = readNumber(in); left > 0; left--) {
            items.add(read(in));
        }
        return items;
    }

    private static void writeBytes(char tag, Output out, byte[] bytes) {
        writeNumbers(tag, out, bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[(int) readNumber(in)];
        in.get(bytes);
        return bytes;
    }

    /** Each number is zigzag-coded, then written seven bits to a byte. */
    private static void writeNumbers(char tag, Output out, long... numbers) {
        out.write(tag);
        for (long number : numbers) {
            long bits = (number << 1) ^ (number >> 63);
            for (; (bits & ~0x7fL) != 0; bits >>>= 7) {
                out.write((int) (bits & 0x7f) | 0x80);
            }
            out.write((int) bits);
        }
    }

    private static long readNumber(ByteBuffer in) {
        long bits = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            bits |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
    }
}

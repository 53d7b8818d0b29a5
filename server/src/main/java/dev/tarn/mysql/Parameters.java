package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes the values that a client binds to one prepared statement. */
final class Parameters {
    private static final int UNSIGNED = 0x8000;
    // Far more digits than any type holds. Reading a number takes quadratic time.
    private static final int LONGEST_DECIMAL = 400;

    private final int count;
    private final Map<Integer, ByteArrayOutputStream> longData = new HashMap<>();
    private int @Nullable [] types;
    private long longDataBytes;
    private @Nullable TarnException failure;

    Parameters(int count) {
        this.count = count;
    }

    /** A piece of a value that is sent ahead. The client awaits no reply, so a fault is kept for the execution. */
    void addLongData(Payload payload) {
        int index = (int) payload.fixed(2);
        if (index >= count) {
            fail(Payload.malformed("the statement has no parameter " + (index + 1)));
        } else if (failure == null) {
            longDataBytes += payload.remaining();
            longData.computeIfAbsent(index, unused -> new ByteArrayOutputStream())
                    .writeBytes(payload.bytes(payload.remaining()));
        }
    }

    long longDataBytes() {
        return longDataBytes;
    }

    void fail(TarnException fault) {
        reset();
        failure = fault;
    }

    void reset() {
        longData.clear();
        longDataBytes = 0;
        failure = null;
    }

    /** The values of one execution. A client sends the types only when they change. */
    List<@Nullable Object> read(Payload payload) {
        BitSet nulls = BitSet.valueOf(payload.bytes((count + 7) / 8));
        if (count > 0 && payload.oneByte() != 0) {
            int[] sent = new int[count];
            Arrays.setAll(sent, index -> (int) payload.fixed(2));
            types = sent;
        }
        if (failure != null) {
            throw failure;
        }
        List<@Nullable Object> values = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            ByteArrayOutputStream ahead = longData.get(index);
            if (ahead != null) {
                values.add(textOrBytes(ahead.toByteArray()));
            } else {
                values.add(nulls.get(index) ? null : checkedValue(index, payload));
            }
        }
        return values;
    }

    private @Nullable Object checkedValue(int index, Payload payload) {
        if (types == null) {
            throw Payload.malformed("the parameters have no types");
        }
        int type = types[index];
        try {
            return value(type & 0xFF, (type & UNSIGNED) != 0, payload);
        } catch (DateTimeException | NumberFormatException | ArithmeticException wrong) {
            throw new TarnException(
                            ErrorCode.INVALID_VALUE,
                            "Parameter " + (index + 1) + " is not a valid value of its type: " + wrong.getMessage(),
                            "")
                    .because(wrong);
        }
    }

    private static @Nullable Object value(int code, boolean unsigned, Payload payload) {
        return switch (code) {
            case WireType.NULL -> null;
            case WireType.TINY, WireType.SHORT, WireType.YEAR, WireType.INT24, WireType.LONG, WireType.LONGLONG ->
                integer(payload, WireType.integerWidth(code), unsigned);
            case WireType.FLOAT -> Float.intBitsToFloat((int) payload.fixed(Float.BYTES));
            case WireType.DOUBLE -> Double.longBitsToDouble(payload.fixed(Double.BYTES));
            case WireType.DECIMAL, WireType.NEWDECIMAL -> decimal(payload.lengthPrefixed());
            case WireType.DATE -> moment(new Payload(payload.lengthPrefixed())).toLocalDate();
            case WireType.DATETIME, WireType.TIMESTAMP -> moment(new Payload(payload.lengthPrefixed()));
            case WireType.TIME -> time(new Payload(payload.lengthPrefixed()));
            default -> {
                if (code < WireType.JSON && code != WireType.VARCHAR && code != WireType.BIT) {
                    throw Payload.malformed("a parameter has the unknown type " + code);
                }
                yield textOrBytes(payload.lengthPrefixed());
            }
        };
    }

    private static Number integer(Payload payload, int width, boolean unsigned) {
        long bits = payload.fixed(width);
        if (unsigned && bits < 0) {
            return new BigInteger(Long.toUnsignedString(bits));
        }
        int unused = unsigned ? 0 : Long.SIZE - Byte.SIZE * width;
        return (bits << unused) >> unused;
    }

    private static BigDecimal decimal(byte[] digits) {
        if (digits.length > LONGEST_DECIMAL) {
            throw new NumberFormatException("it has more than " + LONGEST_DECIMAL + " digits");
        }
        return new BigDecimal(new String(digits, US_ASCII));
    }

    /** Drivers give long text the type of a blob, so the bytes themselves must decide. */
    private static Object textOrBytes(byte[] bytes) {
        return Objects.requireNonNullElse(Payload.utf8(bytes, 0, bytes.length), bytes);
    }

    private static LocalDateTime moment(Payload fields) {
        if (fields.remaining() == 0) {
            throw new DateTimeException("0000-00-00 is no date");
        }
        return LocalDate.of((int) fields.fixed(2), fields.oneByte(), fields.oneByte())
                .atTime(clock(fields));
    }

    private static Duration time(Payload fields) {
        if (fields.remaining() == 0) {
            return Duration.ZERO;
        }
        boolean negative = fields.oneByte() != 0;
        Duration length = Duration.ofDays(fields.fixed(4))
                .plusHours(fields.oneByte())
                .plusMinutes(fields.oneByte())
                .plusSeconds(fields.oneByte())
                .plusNanos(nanos(fields));
        if (length.toHours() > 838) {
            throw new DateTimeException("a TIME ends at 838:59:59");
        }
        return negative ? length.negated() : length;
    }

    private static LocalTime clock(Payload fields) {
        return fields.remaining() == 0
                ? LocalTime.MIDNIGHT
                : LocalTime.of(fields.oneByte(), fields.oneByte(), fields.oneByte(), nanos(fields));
    }

    private static int nanos(Payload fields) {
        return fields.remaining() == 0 ? 0 : Math.toIntExact(fields.fixed(4) * 1000);
    }
}

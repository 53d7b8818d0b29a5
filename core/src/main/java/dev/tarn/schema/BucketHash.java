package dev.tarn.schema;

import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Doris's bucket hash: one CRC32 over the hash columns' bytes. It is part of the storage format.
 *
 * <p>Start from {@link #EMPTY}, add each column in turn, and end with {@link #bucket(int, int)}. The CRC is computed
 * here because {@link java.util.zip.CRC32} cannot go on from a given hash, as hashing column by column needs.
 */
public final class BucketHash {
    public static final int EMPTY = 0;

    private static final int POLYNOMIAL = 0xEDB88320;
    private static final int[] REMAINDERS = remainders();
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private BucketHash() {}

    /** The hash of a row with these values in these hash columns. */
    public static int of(List<Column> columns, List<?> values) {
        int hash = EMPTY;
        for (int i = 0; i < columns.size(); i++) {
            hash = add(hash, values.get(i), columns.get(i).type());
        }
        return hash;
    }

    public static int bucket(int hash, int buckets) {
        return Integer.remainderUnsigned(hash, buckets);
    }

    public static int add(int hash, @Nullable Object value, DataType type) {
        if (value == null) {
            return addNull(hash);
        }
        return switch (type.kind()) {
            case BOOLEAN -> addNumber(hash, (Boolean) value ? 1 : 0, 1);
            case TINYINT, SMALLINT, INT, BIGINT, IPV4 -> addNumber(hash, (Long) value, width(type));
            case LARGEINT, IPV6 -> addBig(hash, (BigInteger) value, width(type));
            case DECIMAL, DECIMAL256 ->
                addBig(hash, ((BigDecimal) value).setScale(type.scale()).unscaledValue(), width(type));
            case DATE -> addDate(hash, ((LocalDate) value).toEpochDay());
            case DATETIME, TIMESTAMPTZ -> addDatetime(hash, epochMicros((LocalDateTime) value));
            case CHAR, VARCHAR, STRING -> {
                byte[] bytes = ((String) value).getBytes(StandardCharsets.UTF_8);
                yield addBytes(hash, bytes, 0, bytes.length);
            }
            default -> throw new IllegalArgumentException(type + " has no bucket hash");
        };
    }

    /** How many bytes a value of a fixed-width type adds. */
    public static int width(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case DATE, IPV4 -> 4;
            case DATETIME, TIMESTAMPTZ -> 8;
            case DECIMAL256 -> 32;
            case IPV6 -> 16;
            case DECIMAL -> type.precision() <= 9 ? 4 : type.precision() <= 18 ? 8 : 16;
            default -> type.bits() / Byte.SIZE;
        };
    }

    public static int addNull(int hash) {
        return addNumber(hash, 0, Integer.BYTES);
    }

    /** An integer, BOOLEAN, IPV4 or unscaled DECIMAL of up to 8 bytes. A wider one is its low half, then its high. */
    public static int addNumber(int hash, long value, int width) {
        int crc = ~hash;
        for (int i = 0; i < width; i++) {
            crc = step(crc, (int) (value >>> (i * Byte.SIZE)));
        }
        return ~crc;
    }

    /** Text, as UTF-8. */
    public static int addBytes(int hash, byte[] bytes, int offset, int length) {
        int crc = ~hash;
        for (int i = offset; i < offset + length; i++) {
            crc = step(crc, bytes[i]);
        }
        return ~crc;
    }

    public static int addDate(int hash, long epochDay) {
        return addNumber(hash, packedDate(epochDay), Integer.BYTES);
    }

    public static int addDatetime(int hash, long epochMicros) {
        long micros = Math.floorMod(epochMicros, MICROS_PER_DAY);
        long seconds = micros / MICROS_PER_SECOND;
        long packed = (packedDate(Math.floorDiv(epochMicros, MICROS_PER_DAY)) << 37)
                | ((seconds / 3600) << 32)
                | ((seconds / 60 % 60) << 26)
                | ((seconds % 60) << 20)
                | (micros % MICROS_PER_SECOND);
        return addNumber(hash, packed, Long.BYTES);
    }

    private static int addBig(int hash, BigInteger value, int width) {
        int low = addNumber(hash, value.longValue(), Math.min(width, Long.BYTES));
        return width <= Long.BYTES ? low : addBig(low, value.shiftRight(Long.SIZE), width - Long.BYTES);
    }

    private static long packedDate(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        return ((long) date.getYear() << 9) | ((long) date.getMonthValue() << 5) | date.getDayOfMonth();
    }

    private static long epochMicros(LocalDateTime moment) {
        return moment.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND + moment.get(ChronoField.MICRO_OF_SECOND);
    }

    private static int step(int crc, int octet) {
        return REMAINDERS[(crc ^ octet) & 0xFF] ^ (crc >>> Byte.SIZE);
    }

    private static int[] remainders() {
        int[] table = new int[256];
        for (int octet = 0; octet < table.length; octet++) {
            int crc = octet;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                crc = (crc >>> 1) ^ ((crc & 1) == 0 ? 0 : POLYNOMIAL);
            }
            table[octet] = crc;
        }
        return table;
    }
}

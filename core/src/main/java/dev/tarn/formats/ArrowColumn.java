package dev.tarn.formats;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** The values of one column for the next batch of an Arrow file, in Arrow's layout. */
final class ArrowColumn {
    static final int DECIMAL_BYTES = 16;

    private final DataType type;
    private final BitSet present = new BitSet();
    private final BitSet truths = new BitSet();
    private final ByteArrayOutputStream offsets = new ByteArrayOutputStream();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private int rows;

    /** The type is one that {@link #stored} gives. */
    ArrowColumn(DataType type) {
        this.type = type;
        put(offsets, 0, Integer.BYTES);
    }

    static List<Field> stored(List<Field> fields) {
        return fields.stream()
                .map(field -> new Field(field.name(), stored(field.type())))
                .toList();
    }

    /** The type as which a column is written: text, unless Arrow has a flat one that holds all its values. */
    private static DataType stored(DataType type) {
        return switch (type.kind()) {
            case NULL -> DataType.BOOLEAN;
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL, DATE, DATETIME, VARBINARY -> type;
            default -> DataType.STRING;
        };
    }

    /** Adds Arrow's description of a column, and gives its offset. */
    static int describe(FlatBufferBuilder out, String name, DataType type) {
        record Arrow(byte kind, int details) {}
        int title = out.createString(name);
        int children = out.createVectorOfTables(new int[0]);
        Arrow arrow = switch (type.kind()) {
            case BOOLEAN -> new Arrow(Type.Bool, noDetails(out));
            case TINYINT, SMALLINT, INT, BIGINT -> new Arrow(Type.Int, Int.createInt(out, type.bits(), true));
            case FLOAT -> new Arrow(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.SINGLE));
            case DOUBLE -> new Arrow(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.DOUBLE));
            case DECIMAL ->
                new Arrow(
                        Type.Decimal,
                        Decimal.createDecimal(out, type.precision(), type.scale(), DECIMAL_BYTES * Byte.SIZE));
            case DATE -> new Arrow(Type.Date, org.apache.arrow.flatbuf.Date.createDate(out, DateUnit.DAY));
            case DATETIME -> new Arrow(Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, 0));
            case VARBINARY -> new Arrow(Type.Binary, noDetails(out));
            default -> new Arrow(Type.Utf8, noDetails(out));
        };
        return org.apache.arrow.flatbuf.Field.createField(
                out, title, true, arrow.kind(), arrow.details(), 0, children, 0);
    }

    private static int noDetails(FlatBufferBuilder out) {
        out.startTable(0);
        return out.endTable();
    }

    void add(@Nullable Object value) {
        present.set(rows, value != null);
        switch (type.kind()) {
            case BOOLEAN -> truths.set(rows, Boolean.TRUE.equals(value));
            case DECIMAL -> {
                BigInteger digits = value == null ? BigInteger.ZERO : ((BigDecimal) value).unscaledValue();
                put(data, digits.longValue(), Long.BYTES);
                put(data, digits.shiftRight(Long.SIZE).longValue(), Long.BYTES);
            }
            case STRING, VARBINARY -> {
                if (value != null) {
                    data.writeBytes(
                            value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value);
                }
                put(offsets, data.size(), Integer.BYTES);
            }
            case FLOAT, DATE -> put(data, bits(value), Integer.BYTES);
            case DOUBLE, DATETIME -> put(data, bits(value), Long.BYTES);
            default -> put(data, bits(value), type.bits() / Byte.SIZE);
        }
        rows++;
    }

    private long bits(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        return switch (type.kind()) {
            case FLOAT -> Float.floatToRawIntBits((Float) value);
            case DOUBLE -> Double.doubleToRawLongBits((Double) value);
            case DATE -> ((LocalDate) value).toEpochDay();
            case DATETIME -> ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), (LocalDateTime) value);
            default -> (Long) value;
        };
    }

    private void put(ByteArrayOutputStream out, long value, int bytes) {
        out.write(number.putLong(0, value).array(), 0, bytes);
    }

    int bytes() {
        return data.size();
    }

    int nulls() {
        return rows - present.cardinality();
    }

    List<byte[]> buffers() {
        return switch (type.kind()) {
            case BOOLEAN -> List.of(bitmap(present), bitmap(truths));
            case STRING, VARBINARY -> List.of(bitmap(present), offsets.toByteArray(), data.toByteArray());
            default -> List.of(bitmap(present), data.toByteArray());
        };
    }

    private byte[] bitmap(BitSet bits) {
        return Arrays.copyOf(bits.toByteArray(), (rows + Byte.SIZE - 1) / Byte.SIZE);
    }
}

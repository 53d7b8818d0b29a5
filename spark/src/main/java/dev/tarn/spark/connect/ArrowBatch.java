package dev.tarn.spark.connect;

import dev.tarn.engine.Transfer;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * An Arrow stream of one batch, as Tarn's values. Arrow's own reader is not used, as it needs the JVM to open its
 * internals and keeps memory outside the heap's limit.
 */
final class ArrowBatch {
    private static final int DECIMAL_BYTES = 16;
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private interface Cells {
        @Nullable
        Object get(int row);
    }

    private final RecordBatch batch;
    private final ByteBuffer body;
    private final List<Cells> columns = new ArrayList<>();
    private int buffers;

    ArrowBatch(ByteBuffer stream, List<Field> fields) {
        stream.order(ByteOrder.LITTLE_ENDIAN);
        Schema schema = (Schema) nextMessage(stream).header(new Schema());
        batch = (RecordBatch) nextMessage(stream).header(new RecordBatch());
        body = stream.slice();
        if (batch.compression() != null || schema.fieldsLength() != fields.size()) {
            throw new IllegalStateException(
                    "Spark's rows are compressed, or do not have " + fields.size() + " columns");
        }
        for (Field field : fields) {
            columns.add(column(schema.fields(columns.size()), field.type()));
        }
    }

    int rows() {
        return (int) batch.length();
    }

    @Nullable
    Object get(int column, int row) {
        return columns.get(column).get(row);
    }

    /** Each follows a mark and its length. */
    private static Message nextMessage(ByteBuffer stream) {
        int length = stream.getInt(stream.position() + Integer.BYTES);
        int start = stream.position() + 2 * Integer.BYTES;
        stream.position(start + length);
        return Message.getRootAsMessage(stream.slice(start, length));
    }

    private ByteBuffer nextBuffer() {
        Buffer buffer = batch.buffers(buffers++);
        return body.slice((int) buffer.offset(), (int) buffer.length()).order(ByteOrder.LITTLE_ENDIAN);
    }

    private Cells column(org.apache.arrow.flatbuf.Field arrow, DataType type) {
        if (arrow.typeType() == Type.Null) {
            return row -> null;
        }
        if (!holds(arrow, type)) {
            throw new IllegalStateException(
                    "Spark gave another type (" + Type.name(arrow.typeType()) + ") for " + type);
        }
        ByteBuffer present = nextBuffer();
        Cells values = type.is(DataType.Kind.STRUCT) ? members(arrow, type) : values(arrow, type, nextBuffer());
        return row -> present.limit() == 0 || bit(present, row) ? values.get(row) : null;
    }

    private static boolean holds(org.apache.arrow.flatbuf.Field arrow, DataType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN -> arrow.typeType() == Type.Bool;
            case TINYINT, SMALLINT, INT, BIGINT, TIME, IPV4 ->
                arrow.typeType() == Type.Int
                        && ((Int) arrow.type(new Int())).bitWidth() == (type.isInteger() ? type.bits() : Long.SIZE);
            case FLOAT, DOUBLE ->
                arrow.typeType() == Type.FloatingPoint
                        && ((FloatingPoint) arrow.type(new FloatingPoint())).precision()
                                == (type.is(DataType.Kind.FLOAT) ? Precision.SINGLE : Precision.DOUBLE);
            case DECIMAL ->
                arrow.typeType() == Type.Decimal && ((Decimal) arrow.type(new Decimal())).scale() == type.scale();
            case DATE -> arrow.typeType() == Type.Date;
            case DATETIME, TIMESTAMPTZ -> arrow.typeType() == Type.Timestamp;
            case CHAR, VARCHAR, STRING, JSON, LARGEINT, DECIMAL256, IPV6, BITMAP, HLL, QUANTILE_STATE ->
                arrow.typeType() == Type.Utf8;
            case VARBINARY -> arrow.typeType() == Type.Binary;
            case ARRAY, MAP -> arrow.typeType() == Type.List;
            case STRUCT ->
                arrow.typeType() == Type.Struct_
                        && arrow.childrenLength() == type.children().size();
        };
    }

    private Cells values(org.apache.arrow.flatbuf.Field arrow, DataType type, ByteBuffer data) {
        return switch (type.kind()) {
            case NULL, BOOLEAN -> row -> bit(data, row);
            case TINYINT -> row -> (long) data.get(row);
            case SMALLINT -> row -> (long) data.getShort(row * Short.BYTES);
            case INT -> row -> (long) data.getInt(row * Integer.BYTES);
            case BIGINT, IPV4 -> row -> data.getLong(row * Long.BYTES);
            case FLOAT -> row -> data.getFloat(row * Float.BYTES);
            case DOUBLE -> row -> data.getDouble(row * Double.BYTES);
            case DECIMAL -> row -> new BigDecimal(digits(data, row), type.scale());
            case DATE -> row -> LocalDate.ofEpochDay(data.getInt(row * Integer.BYTES));
            case DATETIME, TIMESTAMPTZ -> row -> EPOCH.plus(data.getLong(row * Long.BYTES), ChronoUnit.MICROS);
            case TIME -> row -> Duration.of(data.getLong(row * Long.BYTES), ChronoUnit.MICROS);
            case ARRAY, MAP -> lists(data, column(arrow.children(0), type.entry()));
            case VARBINARY -> bytes(data, value -> value);
            case LARGEINT, DECIMAL256, IPV6 ->
                bytes(data, value -> Transfer.NARROW_ENGINE.decode(new String(value, StandardCharsets.US_ASCII), type));
            default -> bytes(data, value -> new String(value, StandardCharsets.UTF_8));
        };
    }

    private Cells members(org.apache.arrow.flatbuf.Field arrow, DataType type) {
        List<Cells> members = IntStream.range(0, arrow.childrenLength())
                .mapToObj(i -> column(arrow.children(i), type.child(i)))
                .toList();
        return row -> members.stream().map(member -> member.get(row)).toList();
    }

    private static Cells lists(ByteBuffer offsets, Cells elements) {
        return row -> IntStream.range(offset(offsets, row), offset(offsets, row + 1))
                .mapToObj(elements::get)
                .toList();
    }

    private Cells bytes(ByteBuffer offsets, Function<byte[], @Nullable Object> value) {
        ByteBuffer data = nextBuffer();
        return row -> {
            byte[] bytes = new byte[offset(offsets, row + 1) - offset(offsets, row)];
            data.get(offset(offsets, row), bytes);
            return value.apply(bytes);
        };
    }

    private static int offset(ByteBuffer offsets, int row) {
        return offsets.getInt(row * Integer.BYTES);
    }

    private static boolean bit(ByteBuffer bitmap, int row) {
        return (bitmap.get(row / Byte.SIZE) >> (row % Byte.SIZE) & 1) == 1;
    }

    private static BigInteger digits(ByteBuffer data, int row) {
        long low = data.getLong(row * DECIMAL_BYTES);
        long high = data.getLong(row * DECIMAL_BYTES + Long.BYTES);
        return high == low >> (Long.SIZE - 1)
                ? BigInteger.valueOf(low)
                : new BigInteger(ByteBuffer.allocate(DECIMAL_BYTES)
                        .putLong(high)
                        .putLong(low)
                        .array());
    }
}

package dev.tarn.formats;

import dev.tarn.types.DataType;
import dev.tarn.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * How to read one column of an Arrow file.
 *
 * @param buffers how many it has in a batch, of which the first tells the NULLs
 */
record ArrowValues(String name, DataType type, int buffers, Decoder decoder) {
    /** Gives a value that is not NULL, as the text of {@link ExportedValues}. */
    interface Decoder {
        String text(List<ByteBuffer> buffers, int row) throws CharacterCodingException;
    }

    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);
    private static final List<DataType> INTEGERS =
            List.of(DataType.TINYINT, DataType.SMALLINT, DataType.INT, DataType.BIGINT, DataType.LARGEINT);

    /** Empty for a type that is not supported. Moments with a zone are shown in {@code zone}. */
    static Optional<ArrowValues> of(org.apache.arrow.flatbuf.Field field, ZoneId zone) {
        String name = Objects.requireNonNullElse(field.name(), "");
        return Optional.ofNullable(
                switch (field.dictionary() == null ? field.typeType() : Type.NONE) {
                    case Type.Bool ->
                        new ArrowValues(
                                name, DataType.BOOLEAN, 2, (data, row) -> Boolean.toString(bit(data.get(1), row)));
                    case Type.Int -> integers(name, (Int) field.type(new Int()));
                    case Type.FloatingPoint -> floats(name, (FloatingPoint) field.type(new FloatingPoint()));
                    case Type.Decimal -> decimals(name, (Decimal) field.type(new Decimal()));
                    case Type.Date ->
                        dates(name, (org.apache.arrow.flatbuf.Date) field.type(new org.apache.arrow.flatbuf.Date()));
                    case Type.Timestamp -> moments(name, (Timestamp) field.type(new Timestamp()), zone);
                    case Type.Utf8, Type.LargeUtf8 -> bytes(name, DataType.STRING, field.typeType() == Type.LargeUtf8);
                    case Type.Binary, Type.LargeBinary ->
                        bytes(name, DataType.VARBINARY, field.typeType() == Type.LargeBinary);
                    default -> null;
                });
    }

    static boolean bit(ByteBuffer bitmap, int row) {
        return (bitmap.get(row / Byte.SIZE) >> (row % Byte.SIZE) & 1) == 1;
    }

    private static ArrowValues integers(String name, Int type) {
        int width = type.bitWidth() / Byte.SIZE;
        boolean signed = type.isSigned();
        return new ArrowValues(
                name,
                INTEGERS.get(Integer.numberOfTrailingZeros(width) + (signed ? 0 : 1)),
                2,
                (data, row) -> integer(data.get(1), row, width, signed).toString());
    }

    private static BigInteger integer(ByteBuffer data, int row, int width, boolean signed) {
        byte[] bigEndian = new byte[width];
        for (int i = 0; i < width; i++) {
            bigEndian[width - 1 - i] = data.get(row * width + i);
        }
        return signed ? new BigInteger(bigEndian) : new BigInteger(1, bigEndian);
    }

    private static @Nullable ArrowValues floats(String name, FloatingPoint type) {
        return switch (type.precision()) {
            case Precision.SINGLE ->
                new ArrowValues(
                        name,
                        DataType.FLOAT,
                        2,
                        (data, row) -> Float.toString(data.get(1).getFloat(row * Float.BYTES)));
            case Precision.DOUBLE ->
                new ArrowValues(
                        name,
                        DataType.DOUBLE,
                        2,
                        (data, row) -> Double.toString(data.get(1).getDouble(row * Double.BYTES)));
            default -> null;
        };
    }

    private static @Nullable ArrowValues decimals(String name, Decimal type) {
        int scale = type.scale();
        int width = type.bitWidth() / Byte.SIZE;
        if (type.precision() > DataType.MAX_DECIMAL_PRECISION || scale < 0 || scale > type.precision() || width > 32) {
            return null;
        }
        return new ArrowValues(
                name,
                DataType.decimal(type.precision(), scale),
                2,
                (data, row) -> new BigDecimal(integer(data.get(1), row, width, true), scale).toPlainString());
    }

    private static ArrowValues dates(String name, org.apache.arrow.flatbuf.Date type) {
        boolean days = type.unit() == DateUnit.DAY;
        return new ArrowValues(
                name,
                DataType.DATE,
                2,
                (data, row) -> LocalDate.ofEpochDay(
                                days
                                        ? data.get(1).getInt(row * Integer.BYTES)
                                        : Math.floorDiv(data.get(1).getLong(row * Long.BYTES), MILLIS_PER_DAY))
                        .toString());
    }

    private static ArrowValues moments(String name, Timestamp arrow, ZoneId zone) {
        ChronoUnit unit = UNITS.get(arrow.unit());
        DataType type = DataType.datetime(Math.min(3 * arrow.unit(), DataType.MAX_TIME_SCALE));
        ZoneId shown = arrow.timezone() == null || arrow.timezone().isEmpty() ? ZoneOffset.UTC : zone;
        return new ArrowValues(name, type, 2, (data, row) -> {
            Instant moment = Instant.EPOCH.plus(data.get(1).getLong(row * Long.BYTES), unit);
            // Half a microsecond rounds what the text then cuts off.
            return ValueText.of(
                    LocalDateTime.ofInstant(moment.plusNanos(500).truncatedTo(ChronoUnit.MICROS), shown), type);
        });
    }

    private static ArrowValues bytes(String name, DataType type, boolean large) {
        return new ArrowValues(name, type, 3, (data, row) -> {
            int start = offset(data.get(1), row, large);
            ByteBuffer value = data.get(2).slice(start, offset(data.get(1), row + 1, large) - start);
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(type.isText() ? value : Base64.getEncoder().encode(value))
                    .toString();
        });
    }

    private static int offset(ByteBuffer offsets, int row, boolean large) {
        return large ? Math.toIntExact(offsets.getLong(row * Long.BYTES)) : offsets.getInt(row * Integer.BYTES);
    }
}

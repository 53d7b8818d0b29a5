package dev.tarn.spark.executor;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.tarn.engine.EngineSql;
import dev.tarn.formats.ExportedText;
import dev.tarn.types.DataType;
import dev.tarn.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet columns of types without parts. They have the physical and logical types that the engine gives them. */
final class ParquetLeaves {
    private static final int MOST_INT_DIGITS = 9;
    private static final int MOST_LONG_DIGITS = 18;
    private static final int WIDE_BYTES = 16;

    private final String name;
    private final Repetition repetition;

    private ParquetLeaves(String name, Repetition repetition) {
        this.name = name;
        this.repetition = repetition;
    }

    static ParquetColumn stored(String name, DataType type) {
        return new ParquetLeaves(name, Repetition.OPTIONAL).of(type);
    }

    static ParquetColumn exported(String name, DataType type, Repetition repetition) {
        ParquetLeaves leaves = new ParquetLeaves(name, repetition);
        return ExportedText.isTextInParquet(type)
                ? leaves.text(value -> ExportedText.of(value, type))
                : leaves.of(type);
    }

    private ParquetColumn of(DataType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN -> column(BOOLEAN, null, (value, out) -> out.addBoolean((Boolean) value));
            case TINYINT, SMALLINT, INT -> int32(LogicalTypeAnnotation.intType(type.bits(), true), Long.class::cast);
            case BIGINT, IPV4 -> int64(LogicalTypeAnnotation.intType(Long.SIZE, true), Long.class::cast);
            case TIME ->
                int64(
                        LogicalTypeAnnotation.intType(Long.SIZE, true),
                        value -> ((Duration) value).dividedBy(ChronoUnit.MICROS.getDuration()));
            case FLOAT -> column(FLOAT, null, (value, out) -> out.addFloat((Float) value));
            case DOUBLE -> column(DOUBLE, null, (value, out) -> out.addDouble((Double) value));
            case DECIMAL -> decimal(type);
            case DATE -> int32(LogicalTypeAnnotation.dateType(), value -> ((LocalDate) value).toEpochDay());
            case DATETIME, TIMESTAMPTZ ->
                int64(
                        LogicalTypeAnnotation.timestampType(false, TimeUnit.MICROS),
                        value -> SparkValues.micros((LocalDateTime) value));
            case VARBINARY ->
                column(BINARY, null, (value, out) -> out.addBinary(Binary.fromConstantByteArray((byte[]) value)));
            case IPV6 -> text(value -> EngineSql.ipv6Digits((BigInteger) value));
            default -> text(value -> ValueText.of(value, type));
        };
    }

    private ParquetColumn decimal(DataType type) {
        LogicalTypeAnnotation logical = LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
        Function<Object, BigInteger> unscaled =
                value -> ((BigDecimal) value).setScale(type.scale()).unscaledValue();
        if (type.precision() <= MOST_LONG_DIGITS) {
            ToLongFunction<Object> number = value -> unscaled.apply(value).longValueExact();
            return type.precision() <= MOST_INT_DIGITS ? int32(logical, number) : int64(logical, number);
        }
        return new ParquetColumn(
                Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition)
                        .length(WIDE_BYTES)
                        .as(logical)
                        .named(name),
                (value, out) -> {
                    BigInteger digits = unscaled.apply(value);
                    out.addBinary(Binary.fromConstantByteArray(ByteBuffer.allocate(WIDE_BYTES)
                            .putLong(digits.shiftRight(Long.SIZE).longValue())
                            .putLong(digits.longValue())
                            .array()));
                });
    }

    private ParquetColumn int32(LogicalTypeAnnotation logical, ToLongFunction<Object> number) {
        return column(INT32, logical, (value, out) -> out.addInteger(Math.toIntExact(number.applyAsLong(value))));
    }

    private ParquetColumn int64(LogicalTypeAnnotation logical, ToLongFunction<Object> number) {
        return column(INT64, logical, (value, out) -> out.addLong(number.applyAsLong(value)));
    }

    private ParquetColumn text(Function<Object, String> text) {
        return column(
                BINARY,
                LogicalTypeAnnotation.stringType(),
                (value, out) -> out.addBinary(
                        Binary.fromConstantByteArray(text.apply(value).getBytes(StandardCharsets.UTF_8))));
    }

    private ParquetColumn column(
            PrimitiveTypeName physical,
            @Nullable LogicalTypeAnnotation logical,
            BiConsumer<Object, RecordConsumer> writer) {
        return new ParquetColumn(
                Types.primitive(physical, repetition).as(logical).named(name), writer);
    }
}

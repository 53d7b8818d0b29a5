package dev.tarn.lake.iceberg;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.PartitionNumbers;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Numbers the partitions of rows as the engine writes them. Iceberg's own transforms decide, so they hash as others'. */
final class PartitionKeys {
    private final PartitionSpec spec;
    private final List<NestedField> sources = new ArrayList<>();
    private final List<Function<Object, Object>> transforms = new ArrayList<>();
    private final PartitionNumbers<List<@Nullable Object>> numbers = new PartitionNumbers<>("Statement", this::key);

    @SuppressWarnings("unchecked")
    PartitionKeys(PartitionSpec spec, Schema schema) {
        this.spec = spec;
        for (PartitionField field : spec.fields()) {
            // A partition field that was dropped from a table of format 1 stays, as one that is always NULL.
            NestedField source = field.transform().isVoid()
                    ? NestedField.optional(0, "", Types.IntegerType.get())
                    : schema.asStruct().field(field.sourceId());
            if (source == null) {
                throw TarnException.unsupported(
                        "Writing an Iceberg table that is partitioned by a member of a struct", null, "");
            }
            sources.add(source);
            transforms.add((Function<Object, Object>) field.transform().bind(source.type()));
        }
    }

    /** The number of a row's partition, from its stored columns. */
    String sql(Callbacks callbacks) {
        if (sources.isEmpty()) {
            return "0";
        }
        List<DataType> types = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (NestedField source : sources) {
            String column = source.fieldId() == 0 ? "NULL" : IcebergTypes.column(source.fieldId());
            String count = switch (source.type().typeId()) {
                case DATE -> column + " - DATE '1970-01-01'";
                case TIME, TIMESTAMP -> "epoch_us(" + column + ")";
                default -> null;
            };
            DataType type = count == null ? IcebergTypes.shown(source.type()) : DataType.BIGINT;
            types.add(type);
            arguments.add(EngineSql.typed(count == null ? column : count, type));
        }
        return callbacks.call(numbers, types, arguments, DataType.INT);
    }

    private List<@Nullable Object> key(List<@Nullable Object> values) {
        List<@Nullable Object> key = new ArrayList<>(values.size());
        values.forEach(value -> key.add(value == null ? null : transformed(key.size(), value)));
        return key;
    }

    private Object transformed(int index, Object value) {
        Object result = transforms
                .get(index)
                .apply(
                        switch (sources.get(index).type().typeId()) {
                            case INTEGER, DATE -> Integer.valueOf(((Long) value).intValue());
                            case BINARY -> ByteBuffer.wrap((byte[]) value);
                            case UUID -> UUID.fromString((String) value);
                            default -> value;
                        });
        boolean wrapped = value instanceof Long number
                && number < 0
                && result instanceof Number after
                && after.longValue() > 0
                && spec.fields().get(index).transform().toString().startsWith("truncate");
        if (wrapped) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE,
                    "Truncating " + value + " leaves the range of the column '"
                            + sources.get(index).name() + "'",
                    "Use a wider type.");
        }
        return result instanceof CharSequence text ? text.toString() : result;
    }

    StructLike partition(long number) {
        GenericRecord partition = GenericRecord.create(spec.partitionType());
        for (int i = 0; i < sources.size(); i++) {
            partition.set(i, numbers.key(number).get(i));
        }
        return partition;
    }
}

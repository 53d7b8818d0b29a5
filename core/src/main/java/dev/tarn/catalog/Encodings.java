package dev.tarn.catalog;

import dev.tarn.schema.PartitionBounds;
import dev.tarn.schema.RangeBound;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The compound values that the catalog keeps in one column, as lists for {@link ValueCodec}. */
final class Encodings {
    private Encodings() {}

    static byte[] encode(DataType type) {
        return ValueCodec.encode(flatten(type));
    }

    static DataType decodeType(byte[] bytes) {
        return type(new Items(ValueCodec.decode(bytes)));
    }

    static byte[] encode(PartitionBounds bounds) {
        if (bounds instanceof PartitionBounds.Range range) {
            RangeBound lower = range.lower();
            RangeBound upper = range.upper();
            return ValueCodec.encode(
                    List.of("range", lower.values(), lower.thenMaximum(), upper.values(), upper.thenMaximum()));
        }
        return ValueCodec.encode(
                bounds instanceof PartitionBounds.Listed listed ? List.of("list", listed.tuples()) : List.of("whole"));
    }

    static PartitionBounds decodeBounds(byte[] bytes) {
        Items items = new Items(ValueCodec.decode(bytes));
        return switch (items.text(0)) {
            case "range" ->
                new PartitionBounds.Range(
                        new RangeBound(items.list(1), items.flag(2)), new RangeBound(items.list(3), items.flag(4)));
            case "list" ->
                new PartitionBounds.Listed(
                        items.list(1).stream().map(ValueCodec::list).toList());
            default -> PartitionBounds.WHOLE_TABLE;
        };
    }

    static byte[] encodeColumns(Map<Integer, DataType> columns) {
        return ValueCodec.encode(List.of(columns.entrySet().stream()
                .map(column -> List.of(column.getKey(), flatten(column.getValue())))
                .toList()));
    }

    static Map<Integer, DataType> decodeColumns(byte[] bytes) {
        Map<Integer, DataType> columns = new LinkedHashMap<>();
        for (Items column : new Items(ValueCodec.decode(bytes)).lists(0)) {
            columns.put((int) column.number(0), type(new Items(column.list(1))));
        }
        return Collections.unmodifiableMap(columns);
    }

    static byte[] encode(Map<String, Object> options) {
        return ValueCodec.encode(List.of(options.entrySet().stream()
                .map(option -> List.of(option.getKey(), option.getValue()))
                .toList()));
    }

    static Map<String, Object> decodeOptions(byte[] bytes) {
        Map<String, Object> options = new HashMap<>();
        for (Items option : new Items(ValueCodec.decode(bytes)).lists(0)) {
            options.put(option.text(0), option.required(1));
        }
        return options;
    }

    static List<?> flatten(DataType type) {
        List<?> children = type.children().stream()
                .map(child -> List.of(child.name(), child.nullable(), flatten(child.type())))
                .toList();
        return List.of(type.kind().name(), type.precision(), type.scale(), children);
    }

    static DataType type(Items items) {
        List<Field> children = new ArrayList<>();
        for (Items child : items.lists(3)) {
            children.add(new Field(child.text(0), type(new Items(child.list(2))), child.flag(1)));
        }
        return new DataType(
                DataType.Kind.valueOf(items.text(0)), (int) items.number(1), (int) items.number(2), children);
    }

    /** A decoded list, read by position. */
    record Items(List<@Nullable Object> values) {
        Object required(int index) {
            return Objects.requireNonNull(values.get(index));
        }

        String text(int index) {
            return (String) required(index);
        }

        long number(int index) {
            return (Long) required(index);
        }

        boolean flag(int index) {
            return (Boolean) required(index);
        }

        List<@Nullable Object> list(int index) {
            return ValueCodec.list(values.get(index));
        }

        List<Items> lists(int index) {
            List<Items> lists = new ArrayList<>();
            for (Object item : list(index)) {
                lists.add(new Items(ValueCodec.list(item)));
            }
            return lists;
        }
    }
}

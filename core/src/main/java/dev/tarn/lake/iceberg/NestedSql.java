package dev.tarn.lake.iceberg;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;

/** Rebuilds the engine's lists, maps and structs from changed parts. */
final class NestedSql {
    /** Gives the new value of the part with this index: an element, a key or a value, or a member. */
    interface Part {
        String of(int index, String sql);
    }

    private NestedSql() {}

    static String member(String struct, int index) {
        return "struct_extract_at(" + struct + ", " + (index + 1) + ")";
    }

    /** A map is taken and given as the list of its entries, which is Tarn's form of it. */
    static String rebuild(String sql, Type.NestedType type, Part part) {
        if (type.isStructType()) {
            return struct(
                    sql,
                    IntStream.range(0, type.fields().size())
                            .mapToObj(i -> part.of(i, member(sql, i)))
                            .toList());
        }
        String each = "e" + type.fields().get(0).fieldId();
        String item = type.isListType()
                ? part.of(0, each)
                : pack(List.of(part.of(0, member(each, 0)), part.of(1, member(each, 1))));
        return item.equals(each) ? sql : "list_transform(%s, lambda %s: %s)".formatted(sql, each, item);
    }

    /** What {@link #rebuild} takes, from the stored form. */
    static String opened(String stored, Type type) {
        return type.isMapType() ? "map_entries(" + stored + ")" : stored;
    }

    /** The stored form of what {@link #rebuild} gives. */
    static String closed(String rebuilt, Type type) {
        return IcebergTypes.cast(type.isMapType() ? "map_from_entries(" + rebuilt + ")" : rebuilt, type);
    }

    /** NULL where the original is. Its members have no names, so a cast takes them by position. */
    static String struct(String original, List<String> members) {
        return "CASE WHEN " + original + " IS NOT NULL THEN " + pack(members) + " END";
    }

    private static String pack(List<String> members) {
        return "row(" + String.join(", ", members) + ")";
    }
}

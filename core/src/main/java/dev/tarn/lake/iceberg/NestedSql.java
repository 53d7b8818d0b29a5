package dev.tarn.lake.iceberg;

import dev.tarn.engine.EngineSql;
import org.apache.iceberg.types.Type;

/** Rebuilds the engine's lists, maps and structs from changed parts. */
final class NestedSql {
    /** Gives the new value of the part with this index: an element, a key or a value, or a member. */
    interface Part {
        String of(int index, String sql);
    }

    private NestedSql() {}

    /** A map is taken and given as the list of its entries, which is Tarn's form of it. */
    static String rebuild(String sql, Type.NestedType type, Part part) {
        if (type.isStructType()) {
            return EngineSql.rebuilt(sql, type.fields().size(), i -> part.of(i, EngineSql.memberAt(sql, i)));
        }
        String each = "e" + type.fields().get(0).fieldId();
        String item = type.isListType()
                ? part.of(0, each)
                : "row(%s, %s)"
                        .formatted(part.of(0, EngineSql.memberAt(each, 0)), part.of(1, EngineSql.memberAt(each, 1)));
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
}

package dev.tarn.lake.iceberg;

import dev.tarn.engine.EngineSql;
import dev.tarn.formats.Footer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Finds a table's fields in a file by their ids, and gives their stored form. Nothing is matched by name or guessed. */
final class FieldMapping {
    private static final Set<String> INTEGERS = Set.of("TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT");

    private final Footer file;
    private final @Nullable MappedFields names;
    private final Map<Integer, Object> partition;

    /**
     * @param names the table's own record of ids by name, for files that were written without ids
     * @param partition the file's identity partition values, by field id, for fields that it lacks
     */
    FieldMapping(Footer file, @Nullable MappedFields names, Map<Integer, Object> partition) {
        this.file = file;
        this.names = names;
        this.partition = partition;
    }

    String value(NestedField column) {
        return member(column, file, names, Footer::column);
    }

    private String member(NestedField field, Footer parent, @Nullable MappedFields known, IntFunction<String> child) {
        if (!IcebergTypes.isReadable(field.type())) {
            return refused(field, "has the Iceberg type " + field.type());
        }
        if (known == null && parent.children().stream().allMatch(node -> node.id() == null)) {
            return refused(field, "is in a file without field ids, of a table without a name mapping");
        }
        for (int i = 0; i < parent.children().size(); i++) {
            Footer node = parent.children().get(i);
            Integer id = node.id() != null || known == null ? node.id() : known.id(node.name());
            if (id != null && id == field.fieldId()) {
                return read(field, node, below(known, field), child.apply(i));
            }
        }
        return ValueSql.constant(partition.getOrDefault(field.fieldId(), field.initialDefault()), field.type());
    }

    private String read(NestedField field, Footer node, @Nullable MappedFields known, String sql) {
        Type type = field.type();
        if (type.isStructType() && node.isStruct()) {
            List<NestedField> members = type.asStructType().fields();
            return NestedSql.closed(
                    EngineSql.rebuilt(
                            sql,
                            members.size(),
                            i -> member(members.get(i), node, known, held -> EngineSql.memberAt(sql, held))),
                    type);
        }
        if ((type.isListType() && node.isList()) || (type.isMapType() && node.isMap())) {
            List<NestedField> parts = type.asNestedType().fields();
            if (node.parts().size() == parts.size()) {
                return NestedSql.closed(
                        NestedSql.rebuild(
                                NestedSql.opened(sql, type),
                                type.asNestedType(),
                                (i, part) -> read(parts.get(i), node.parts().get(i), below(known, parts.get(i)), part)),
                        type);
            }
        }
        String value = node.repeated() ? null : primitive(type, node.engineType(), sql);
        return value == null
                ? refused(field, "is " + type + " in the table and " + node.engineType() + " in a file")
                : IcebergTypes.cast(value, type);
    }

    /** Null unless the file's type is the table's, or one that Iceberg lets it be widened from. */
    private static @Nullable String primitive(Type type, String held, String sql) {
        if (type.isNestedType()) {
            return null;
        }
        if (held.equals(IcebergTypes.stored(type)) && IcebergTypes.isReadable(type)) {
            return sql;
        }
        return switch (type.typeId()) {
            case INTEGER -> INTEGERS.contains(held) ? sql : null;
            case LONG -> INTEGERS.contains(held) || held.equals("UINTEGER") ? sql : null;
            case DOUBLE -> held.equals("FLOAT") ? sql : null;
            case DECIMAL -> held.matches("DECIMAL\\(\\d+, ?" + ((Types.DecimalType) type).scale() + "\\)") ? sql : null;
            case TIME -> held.equals("TIME WITH TIME ZONE") ? sql : null;
            case STRING -> held.equals("BLOB") ? "decode(" + sql + ")" : held.equals("JSON") ? sql : null;
            case UUID -> held.equals("BLOB") ? "hex(" + sql + ")" : null;
            case TIMESTAMP, TIMESTAMP_NANO ->
                held.matches("DATE|TIMESTAMP[A-Z_ ]*")
                        ? (IcebergTypes.hasZone(type) ? "make_timestamptz" : "make_timestamp") + "(epoch_us(" + sql
                                + "))"
                        : null;
            default -> null;
        };
    }

    private static @Nullable MappedFields below(@Nullable MappedFields known, NestedField field) {
        MappedField mapped = known == null ? null : known.field(field.fieldId());
        return mapped == null ? null : mapped.nestedMapping();
    }

    private static String refused(NestedField field, String why) {
        return IcebergTypes.cast(EngineSql.unreadable(field.name(), why), field.type());
    }
}

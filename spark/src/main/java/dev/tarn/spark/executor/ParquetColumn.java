package dev.tarn.spark.executor;

import dev.tarn.engine.EngineSql;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column of a Parquet file, or a part of one, with the way to write a value that is not NULL. */
record ParquetColumn(Type type, BiConsumer<Object, RecordConsumer> writer) {
    /** As the engine writes a table's: under physical names and field ids, and with a MAP as a list of entries. */
    static List<ParquetColumn> stored(List<Column> columns) {
        return columns.stream()
                .map(column -> stored(
                        column.physicalName(),
                        column.id(),
                        column.type(),
                        new AtomicInteger(column.firstPartId())::getAndIncrement))
                .toList();
    }

    /** As the engine writes those of a CTAS. */
    static List<ParquetColumn> exported(List<Field> fields) {
        return fields.stream()
                .map(field -> exported(field.name(), field.type(), Repetition.OPTIONAL))
                .toList();
    }

    static List<Type> types(List<ParquetColumn> columns) {
        return columns.stream().map(ParquetColumn::type).toList();
    }

    static void writeAll(List<ParquetColumn> columns, IntFunction<@Nullable Object> values, RecordConsumer out) {
        for (int i = 0; i < columns.size(); i++) {
            ParquetColumn column = columns.get(i);
            Object value = values.apply(i);
            if (value != null) {
                out.startField(column.type.getName(), i);
                column.writer.accept(value, out);
                out.endField(column.type.getName(), i);
            } else if (column.type.isRepetition(Repetition.REQUIRED)) {
                throw new TarnException(
                        ErrorCode.INVALID_VALUE,
                        "Parquet cannot hold a MAP with a NULL key",
                        "Write its map_entries, or choose JSON.");
            }
        }
    }

    private static ParquetColumn stored(String name, int id, DataType type, IntSupplier partIds) {
        ParquetColumn column;
        if (type.is(Kind.STRUCT)) {
            List<ParquetColumn> members = new ArrayList<>();
            for (Field member : type.children()) {
                members.add(stored(EngineSql.member(members.size()), partIds.getAsInt(), member.type(), partIds));
            }
            column = struct(name, members);
        } else if (type.isNested()) {
            column = list(name, stored("element", partIds.getAsInt(), type.entry(), partIds));
        } else {
            column = ParquetLeaves.stored(name, type);
        }
        return new ParquetColumn(column.type.withId(id), column.writer);
    }

    private static ParquetColumn exported(String name, DataType type, Repetition repetition) {
        return switch (type.kind()) {
            case STRUCT -> struct(name, exported(type.children()));
            case ARRAY -> list(name, exported("element", type.child(0), Repetition.OPTIONAL));
            case MAP -> {
                List<ParquetColumn> pair = List.of(
                        exported("key", type.child(0), Repetition.REQUIRED),
                        exported("value", type.child(1), Repetition.OPTIONAL));
                yield repeated(
                        name, LogicalTypeAnnotation.mapType(), "key_value", pair, entry -> ((List<?>) entry)::get);
            }
            default -> ParquetLeaves.exported(name, type, repetition);
        };
    }

    private static ParquetColumn struct(String name, List<ParquetColumn> members) {
        return new ParquetColumn(
                new GroupType(Repetition.OPTIONAL, name, types(members)),
                (value, out) -> writeGroup(members, ((List<?>) value)::get, out));
    }

    private static ParquetColumn list(String name, ParquetColumn element) {
        return repeated(name, LogicalTypeAnnotation.listType(), "list", List.of(element), entry -> only -> entry);
    }

    /** Parquet's three levels for a list or a map. */
    private static ParquetColumn repeated(
            String name,
            LogicalTypeAnnotation kind,
            String inner,
            List<ParquetColumn> parts,
            Function<@Nullable Object, IntFunction<@Nullable Object>> partsOf) {
        Type type = Types.optionalGroup()
                .as(kind)
                .addField(new GroupType(Repetition.REPEATED, inner, types(parts)))
                .named(name);
        return new ParquetColumn(type, (value, out) -> {
            List<?> entries = (List<?>) value;
            out.startGroup();
            if (!entries.isEmpty()) {
                out.startField(inner, 0);
                entries.forEach(entry -> writeGroup(parts, partsOf.apply(entry), out));
                out.endField(inner, 0);
            }
            out.endGroup();
        });
    }

    private static void writeGroup(
            List<ParquetColumn> parts, IntFunction<@Nullable Object> values, RecordConsumer out) {
        out.startGroup();
        writeAll(parts, values, out);
        out.endGroup();
    }
}

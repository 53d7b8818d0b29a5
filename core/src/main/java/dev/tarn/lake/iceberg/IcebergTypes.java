package dev.tarn.lake.iceberg;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Iceberg's types beside Tarn's and the engine's. */
final class IcebergTypes {
    private IcebergTypes() {}

    /** A new table's columns. All are optional, unless {@code keepNotNull}. */
    static Schema schema(List<Field> fields, boolean keepNotNull) {
        AtomicInteger ids = new AtomicInteger();
        List<NestedField> columns = new ArrayList<>();
        for (Field field : fields) {
            NestedField column = member(field, ids);
            columns.add(keepNotNull && !field.nullable() ? column.asRequired() : column);
        }
        return Failures.checking(ErrorCode.INVALID_DEFINITION, "Rename the column.", () -> new Schema(columns));
    }

    /** For a type that has no parts. */
    static Type plain(DataType type) {
        return of(type, new AtomicInteger());
    }

    private static NestedField member(Field field, AtomicInteger ids) {
        return NestedField.optional(ids.incrementAndGet(), field.name(), of(field.type(), ids));
    }

    private static Type of(DataType type, AtomicInteger ids) {
        List<Field> children = type.children();
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case TINYINT, SMALLINT, INT -> Types.IntegerType.get();
            case BIGINT -> Types.LongType.get();
            case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case DATE -> Types.DateType.get();
            case DATETIME -> Types.TimestampType.withoutZone();
            case TIMESTAMPTZ -> Types.TimestampType.withZone();
            case TIME -> Types.TimeType.get();
            case NULL, CHAR, VARCHAR, STRING, JSON, LARGEINT, DECIMAL256, IPV4, IPV6 -> Types.StringType.get();
            case VARBINARY -> Types.BinaryType.get();
            case ARRAY ->
                Types.ListType.ofOptional(
                        ids.incrementAndGet(), of(children.get(0).type(), ids));
            case MAP ->
                Types.MapType.ofOptional(
                        ids.incrementAndGet(),
                        ids.incrementAndGet(),
                        of(children.get(0).type(), ids),
                        of(children.get(1).type(), ids));
            case STRUCT ->
                Types.StructType.of(
                        children.stream().map(child -> member(child, ids)).toList());
            case BITMAP, HLL, QUANTILE_STATE ->
                throw TarnException.unsupported(
                        "The type " + type + " in an Iceberg table", null, "Store its count, or its text.");
        };
    }

    static List<Field> fields(List<NestedField> columns) {
        Set<String> names = new HashSet<>();
        for (NestedField column : columns) {
            if (!names.add(Names.fold(column.name()))) {
                throw TarnException.unsupported(
                        "An Iceberg table with two columns called '" + column.name() + "'",
                        null,
                        "Names match in any letter case; rename one.");
            }
        }
        return columns.stream()
                .map(column -> new Field(column.name(), shown(column.type())))
                .toList();
    }

    /** The type that a query sees. */
    static DataType shown(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case INTEGER -> DataType.INT;
            case LONG -> DataType.BIGINT;
            case FLOAT -> DataType.FLOAT;
            case DOUBLE -> DataType.DOUBLE;
            case DECIMAL ->
                DataType.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case DATE -> DataType.DATE;
            case TIME -> DataType.time(DataType.MAX_TIME_SCALE);
            case TIMESTAMP, TIMESTAMP_NANO -> DataType.datetime(DataType.MAX_TIME_SCALE);
            case BINARY, FIXED -> DataType.VARBINARY;
            case LIST -> DataType.array(shown(type.asListType().elementType()));
            case MAP ->
                DataType.map(
                        shown(type.asMapType().keyType()),
                        shown(type.asMapType().valueType()));
            case STRUCT -> DataType.struct(fields(type.asStructType().fields()));
            default -> DataType.STRING;
        };
    }

    /** The engine's type for the stored form. */
    static String stored(Type type) {
        return switch (type.typeId()) {
            case TIME, UUID -> type.typeId().name();
            case TIMESTAMP, TIMESTAMP_NANO -> hasZone(type) ? "TIMESTAMPTZ" : "TIMESTAMP";
            case LIST -> stored(type.asListType().elementType()) + "[]";
            case MAP ->
                "MAP(" + stored(type.asMapType().keyType()) + ", "
                        + stored(type.asMapType().valueType()) + ")";
            case STRUCT ->
                type.asStructType().fields().stream()
                        .map(member -> EngineSql.identifier(member.name()) + " " + stored(member.type()))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            default -> EngineSql.type(shown(type));
        };
    }

    static String cast(String sql, Type type) {
        return "CAST(" + sql + " AS " + stored(type) + ")";
    }

    static boolean hasZone(Type type) {
        return type.equals(Types.TimestampType.withZone()) || type.equals(Types.TimestampNanoType.withZone());
    }

    static boolean isReadable(Type type) {
        return !Set.of(TypeID.VARIANT, TypeID.GEOMETRY, TypeID.GEOGRAPHY).contains(type.typeId());
    }

    /** Whether the engine writes it as Iceberg's specification says, with nothing lost. */
    static boolean isWritable(Type type) {
        return isReadable(type)
                && !Set.of(TypeID.FIXED, TypeID.TIMESTAMP_NANO, TypeID.UNKNOWN).contains(type.typeId());
    }

    /** The name of a column's stored form in SQL. */
    static String column(int fieldId) {
        return "f" + fieldId;
    }
}

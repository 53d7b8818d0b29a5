package dev.tarn.lake.iceberg;

import dev.tarn.schema.Column;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** One version of one of Tarn's tables, as a read-only Iceberg table. */
public record IcebergView(String metadataLocation, List<HiveColumn> columns) {
    /** A column as a Hive Metastore describes it. */
    public record HiveColumn(String name, String type, String comment) {}

    public static IcebergView of(String metadataLocation, List<Column> columns) {
        return new IcebergView(
                metadataLocation,
                columns.stream()
                        .map(column -> new HiveColumn(
                                Names.fold(column.name()), hiveType(ViewSchema.typeOf(column)), column.comment()))
                        .toList());
    }

    /** The folder of this version's metadata. */
    public String location() {
        return metadataLocation.substring(0, metadataLocation.lastIndexOf('/'));
    }

    /** The parameters by which a client of a Hive Metastore knows an Iceberg table. */
    public Map<String, String> hiveParameters() {
        return Map.of("table_type", "ICEBERG", "EXTERNAL", "TRUE", "metadata_location", metadataLocation);
    }

    public static String hiveType(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE -> type.toString();
            case LONG -> "bigint";
            case TIMESTAMP, TIMESTAMP_NANO -> "timestamp";
            case BINARY, FIXED -> "binary";
            case DECIMAL ->
                "decimal(" + ((Types.DecimalType) type).precision() + "," + ((Types.DecimalType) type).scale() + ")";
            case LIST -> "array<" + hiveType(type.asListType().elementType()) + ">";
            case MAP ->
                "map<" + hiveType(type.asMapType().keyType()) + ","
                        + hiveType(type.asMapType().valueType()) + ">";
            case STRUCT ->
                type.asStructType().fields().stream()
                        .map(member -> member.name() + ":" + hiveType(member.type()))
                        .collect(Collectors.joining(",", "struct<", ">"));
            default -> "string";
        };
    }
}

package dev.tarn.lake.hive;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.lake.hive.LineFormat.CellRules;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Json;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Between the cells of a {@link LineFormat} and values. Text that is no value of its type is NULL, as in Hive. */
record TextCells(CellRules rules, ZoneId zone) {
    /** The cell of a row that is older than its column. A default that is a time names its zone. */
    static @Nullable Object absent(TableColumn column) {
        return column.absent() == null
                ? null
                : new TextCells(CellRules.HIVE, ZoneOffset.UTC)
                        .cell(column.constant(column.absent(), ZoneOffset.UTC), column.type());
    }

    /** A nested cell as JSON that the engine casts to the type's shape, with text for every primitive value. */
    static Json json(@Nullable Object cell, DataType type) {
        if (!(cell instanceof List<?> parts)) {
            return cell == null ? Json.Keyword.NULL : new Json.Text((String) cell);
        }
        return type.is(DataType.Kind.STRUCT)
                ? new Json.Members(IntStream.range(0, parts.size())
                        .mapToObj(i -> new Json.Member(EngineSql.member(i), json(parts.get(i), type.child(i))))
                        .toList())
                : new Json.Items(
                        parts.stream().map(item -> json(item, type.entry())).toList());
    }

    /** SQL for the value of a cell, which for a nested type is its {@link #json}. */
    String value(String sql, TableColumn column, EngineConnection engine) {
        DataType type = column.type().shown();
        if (!column.type().isReadable()) {
            return column.refused("has the type " + column.type(), type);
        }
        String cell = type.isNested() ? EngineSql.typed("CAST(" + sql + " AS JSON)", ofText(type)) : sql;
        return EngineSql.typed(value(cell, type, engine), type);
    }

    private static DataType ofText(DataType type) {
        return type.isNested()
                ? new DataType(
                        type.kind(),
                        0,
                        0,
                        type.children().stream()
                                .map(part -> new Field(part.name(), ofText(part.type())))
                                .toList())
                : DataType.STRING;
    }

    private String value(String sql, DataType type, EngineConnection engine) {
        return switch (type.kind()) {
            case ARRAY, MAP -> EngineSql.eachOf(sql, item -> value(item, type.entry(), engine));
            case STRUCT ->
                EngineSql.rebuilt(
                        sql, type.children().size(), i -> value(EngineSql.member(sql, i), type.child(i), engine));
            case STRING -> sql;
            case VARCHAR -> rules == CellRules.SPARK ? sql : "left(" + sql + ", " + type.precision() + ")";
            case CHAR -> "rtrim(left(" + sql + ", " + type.precision() + "), ' ')";
            case VARBINARY -> "unhex(" + sql + ")";
            case BOOLEAN ->
                "CASE lower(" + sql + ") WHEN 'true' THEN true WHEN 'false' THEN false"
                        + (rules == CellRules.HIVE_SHORT_BOOLEANS
                                ? " WHEN '1' THEN true WHEN 't' THEN true WHEN '0' THEN false WHEN 'f' THEN false"
                                : "")
                        + " END";
            // Hive cuts a fraction off.
            case TINYINT, SMALLINT, INT, BIGINT ->
                "CASE WHEN CAST(TRY_CAST(%1$s AS %2$s) AS VARCHAR) = %1$s THEN TRY_CAST(%1$s AS %2$s) WHEN regexp_full_match(%1$s, '[+-]?\\d+%3$s') THEN TRY_CAST(split_part(%1$s, '.', 1) AS %2$s) END"
                        .formatted(sql, EngineSql.type(type), rules == CellRules.SPARK ? "" : "(\\.\\d*)?");
            // Tarn's own cast also takes bare digits and short years.
            case DATE, DATETIME ->
                "CASE WHEN ltrim(" + sql + ") LIKE '____-%-%' THEN "
                        + CastSql.cast(
                                type.is(DataType.Kind.DATE) ? sql : withoutNanos(sql),
                                DataType.STRING,
                                type,
                                zone,
                                engine)
                        + " END";
            default -> CastSql.cast(sql, DataType.STRING, type, zone, engine);
        };
    }

    /** Spark cuts them off, where a cast would round. */
    private static String withoutNanos(String sql) {
        return "(CASE WHEN strlen(%1$s) > 24 THEN regexp_replace(%1$s, '(\\.\\d{6})\\d+', '\\1') ELSE %1$s END)"
                .formatted(sql);
    }

    /** The cell that reads back as this value. */
    @Nullable
    Object cell(@Nullable Object value, HiveType type) {
        if (value instanceof List<?> parts) {
            return type.is(DataType.Kind.STRUCT)
                    ? members(parts, type)
                    : parts.stream()
                            .map(item -> type.is(DataType.Kind.MAP)
                                    ? members((List<?>) item, type)
                                    : cell(item, type.parts().get(0)))
                            .toList();
        }
        if (value instanceof LocalDateTime moment && rules == CellRules.SPARK) {
            return type.isMoment()
                    ? DateTimeFormatter.ISO_INSTANT.format(moment.atZone(zone))
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
        }
        return value == null ? null : text(value);
    }

    /** A primitive value as Hive prints it, in a file or in a partition's name. */
    static String text(Object value) {
        if (value instanceof LocalDateTime moment) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private List<?> members(List<?> values, HiveType type) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> cell(values.get(i), type.parts().get(i)))
                .toList();
    }
}

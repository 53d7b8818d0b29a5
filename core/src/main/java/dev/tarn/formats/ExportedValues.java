package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The form of each type in exported files, as SQL, and the way back. Nothing is lost in either direction. */
final class ExportedValues {
    private static final int SECONDS_LENGTH = "2024-03-01 10:15:00".length();

    private final EngineConnection engine;

    ExportedValues(EngineConnection engine) {
        this.engine = engine;
    }

    /** A nested value with Parquet's own maps and the user's names for members. Any other stays as it is. */
    String toParquet(String sql, DataType type) {
        return switch (type.kind()) {
            case ARRAY -> EngineSql.eachOf(sql, element -> partToParquet(element, type.child(0)));
            case MAP -> "map_from_entries(" + EngineSql.eachOf(sql, entry -> toParquet(entry, type.entry())) + ")";
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(
                                i -> EngineSql.identifier(type.children().get(i).name()) + ": "
                                        + partToParquet(EngineSql.member(sql, i), type.child(i)))
                        .collect(Collectors.joining(", ", "CASE WHEN " + sql + " IS NOT NULL THEN {", "} END"));
            default -> sql;
        };
    }

    private String partToParquet(String sql, DataType type) {
        return ExportedText.isTextInParquet(type) ? toText(sql, type) : toParquet(sql, type);
    }

    String toText(String sql, DataType type) {
        String plain = EngineSql.typed(sql, DataType.STRING);
        return switch (type.kind()) {
            // The engine writes .5 where no digit can stand before the point.
            case DECIMAL ->
                type.precision() == type.scale() ? "regexp_replace(" + plain + ", '^(-?)\\.', '\\10.')" : plain;
            // Within this range the engine's digits are Java's.
            case FLOAT, DOUBLE ->
                "CASE WHEN %1$s = 0 OR abs(%1$s) BETWEEN 0.001 AND 9999999 THEN %2$s ELSE %3$s END"
                        .formatted(sql, plain, call("java_text", sql, type, DataType.STRING, row -> row[0].toString()));
            case DATE -> "strftime(" + sql + ", '%Y-%m-%d')";
            case DATETIME ->
                type.scale() == 0
                        ? "strftime(" + sql + ", '%Y-%m-%d %H:%M:%S')"
                        : "left(strftime(" + sql + ", '%Y-%m-%d %H:%M:%S.%f'), " + (SECONDS_LENGTH + 1 + type.scale())
                                + ")";
            case DECIMAL256, TIMESTAMPTZ, TIME, IPV4, IPV6, ARRAY, MAP, STRUCT ->
                call("export", sql, type, DataType.STRING, row -> ExportedText.of(row[0], type));
            case VARBINARY -> "to_base64(" + sql + ")";
            default -> plain;
        };
    }

    String fromText(String sql, DataType type) {
        return switch (type.kind()) {
            case DECIMAL256, TIMESTAMPTZ, TIME, IPV4, IPV6, ARRAY, MAP, STRUCT ->
                call("import", sql, DataType.STRING, type, row -> parse(row[0], type));
            case VARBINARY -> "from_base64(" + sql + ")";
            default -> EngineSql.typed(sql, type);
        };
    }

    private static Object parse(Object text, DataType type) {
        Object value = Conversions.cast(text, type.isNested() ? DataType.JSON : DataType.STRING, type, ZoneOffset.UTC);
        if (value == null) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "An exported file holds '" + text + "' in a column of type " + type,
                    "It has changed since Tarn wrote it; read it with TABLE(…), as text.");
        }
        return value;
    }

    private String call(String name, String sql, DataType from, DataType to, JavaFunction.RowBody body) {
        return engine.call(JavaFunction.perRow(name, List.of(from), to, body), List.of(sql));
    }
}

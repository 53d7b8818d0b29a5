package dev.tarn.formats;

import dev.tarn.engine.EngineSql;
import dev.tarn.engine.ZoneSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives each column of a Parquet file the Doris type that holds all its values. */
final class ParquetTypes {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
    private static final Map<String, DataType> BY_ENGINE_TYPE = Map.ofEntries(
            Map.entry("BOOLEAN", DataType.BOOLEAN),
            Map.entry("TINYINT", DataType.TINYINT),
            Map.entry("SMALLINT", DataType.SMALLINT),
            Map.entry("INTEGER", DataType.INT),
            Map.entry("BIGINT", DataType.BIGINT),
            Map.entry("UTINYINT", DataType.SMALLINT),
            Map.entry("USMALLINT", DataType.INT),
            Map.entry("UINTEGER", DataType.BIGINT),
            Map.entry("UBIGINT", DataType.LARGEINT),
            Map.entry("FLOAT", DataType.FLOAT),
            Map.entry("DOUBLE", DataType.DOUBLE),
            Map.entry("DATE", DataType.DATE),
            Map.entry("VARCHAR", DataType.STRING),
            Map.entry("UUID", DataType.character(36)),
            Map.entry("JSON", DataType.JSON),
            Map.entry("BLOB", DataType.VARBINARY),
            Map.entry("\"NULL\"", DataType.NULL));

    /** A column as the footer describes it. A nested one has the columns that hold its values. */
    record Element(String name, String engineType, List<Element> leaves, boolean millis, int precision) {}

    private ParquetTypes() {}

    /** Moments with a zone are shown in {@code zone}. */
    static FileScan.Column column(Element element, String sql, ZoneId zone) {
        if (NestedParquet.describes(element.engineType())) {
            return NestedParquet.column(element, sql, zone);
        }
        // The engine would read it as a DOUBLE.
        if (element.precision() > DataType.MAX_DECIMAL_PRECISION) {
            return refused(element, "has " + element.precision() + " digits");
        }
        Matcher decimal = DECIMAL.matcher(element.engineType());
        if (decimal.matches()) {
            DataType type = DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
            return new FileScan.Column(element.name(), type, sql);
        }
        int scale = element.millis() ? 3 : DataType.MAX_TIME_SCALE;
        return switch (element.engineType()) {
            case "TIMESTAMP", "TIMESTAMP_MS", "TIMESTAMP_NS" -> cast(element, sql, DataType.datetime(scale));
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" ->
                cast(element, ZoneSql.local("CAST(" + sql + " AS TIMESTAMPTZ)", zone), DataType.datetime(scale));
            case "TIME", "TIME_NS", "TIME WITH TIME ZONE" ->
                cast(element, "epoch_us(CAST(" + sql + " AS TIME))", DataType.time(scale));
            default -> {
                DataType type = BY_ENGINE_TYPE.get(element.engineType());
                yield type == null
                        ? refused(element, "has the type " + element.engineType())
                        : cast(element, sql, type);
            }
        };
    }

    private static FileScan.Column cast(Element element, String sql, DataType type) {
        return new FileScan.Column(element.name(), type, EngineSql.typed(sql, type));
    }

    // The engine drops what a query does not use, so the file's other columns can still be read.
    private static FileScan.Column refused(Element element, String why) {
        String reason = "The column '" + element.name() + "' " + why + ", which is not supported";
        String failure =
                EngineSql.failure(ErrorCode.UNSUPPORTED, EngineSql.text(reason), "Select the other columns by name.");
        return cast(element, failure, DataType.STRING);
    }
}

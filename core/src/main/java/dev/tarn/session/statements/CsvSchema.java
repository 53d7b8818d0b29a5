package dev.tarn.session.statements;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.DorisProperties;
import dev.tarn.formats.RowSource;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names and types that s3() and local() give to text: {@code "csv_schema" = "id:int;price:decimal(9,2)"}. */
final class CsvSchema {
    static final String PROPERTY = "csv_schema";

    private static final Pattern SCALED = Pattern.compile("(decimal)\\((\\d{1,2}),(\\d{1,2})\\)|datetime\\((\\d)\\)");
    private static final Map<String, DataType> TYPES = Map.ofEntries(
            Map.entry("tinyint", DataType.TINYINT),
            Map.entry("smallint", DataType.SMALLINT),
            Map.entry("int", DataType.INT),
            Map.entry("bigint", DataType.BIGINT),
            Map.entry("largeint", DataType.LARGEINT),
            Map.entry("float", DataType.FLOAT),
            Map.entry("double", DataType.DOUBLE),
            Map.entry("date", DataType.DATE),
            Map.entry("datetime", DataType.DATETIME),
            Map.entry("boolean", DataType.BOOLEAN),
            Map.entry("string", DataType.STRING));

    private CsvSchema() {}

    static List<Field> parse(String schema) {
        return Stream.of(schema.split(";")).map(CsvSchema::field).toList();
    }

    private static Field field(String declaration) {
        String[] parts = declaration.split(":", 2);
        String name = parts.length < 2 ? "" : Names.fold(parts[1]).replace(" ", "");
        Matcher scaled = SCALED.matcher(name);
        DataType type = TYPES.get(name);
        if (scaled.matches()) {
            type = scaled.group(1) == null
                    ? DataType.datetime(Integer.parseInt(scaled.group(4)))
                    : DataType.decimal(Integer.parseInt(scaled.group(2)), Integer.parseInt(scaled.group(3)));
        }
        if (type == null || parts[0].isBlank()) {
            throw DorisProperties.invalid(
                    PROPERTY, "name:type;… with decimal(p,s), datetime(s) or one of " + new TreeSet<>(TYPES.keySet()));
        }
        return new Field(parts[0].strip(), type);
    }

    /** The last columns come from folders, and stay. A value that does not fit its type is an error. */
    static RowSource apply(List<Field> schema, RowSource rows, int folderColumns, StatementContext context) {
        int width = rows.fields().size() - folderColumns;
        if (width != schema.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    PROPERTY + " has " + schema.size() + " columns, and the files have " + width,
                    "Check it and column_separator.");
        }
        List<Field> fields = new ArrayList<>(schema);
        fields.addAll(rows.fields().subList(width, rows.fields().size()));
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < fields.size(); i++) {
            String value =
                    fitted("file." + RowSource.column(i), rows.fields().get(i).type(), fields.get(i), context);
            values.add(value + " AS " + RowSource.column(i));
        }
        return new RowSource("SELECT " + values + " FROM (" + rows.sql() + ") AS file", fields, rows.estimatedRows());
    }

    private static String fitted(String column, DataType from, Field to, StatementContext context) {
        if (from.equals(to.type())) {
            return column;
        }
        if (!from.isText()) {
            throw TarnException.unsupported(PROPERTY + " for files with types of their own", null, "Use CAST.");
        }
        String failure = EngineSql.failure(
                ErrorCode.INVALID_VALUE,
                EngineSql.text("The column '" + to.name() + "' is " + to.type() + ", but a file holds '") + " || "
                        + column + " || ''''",
                "Declare it as string, and use CAST.");
        String value = CastSql.fit(column, from, to.type(), context.now().getZone(), context.engine());
        return "CASE WHEN %s <> '' THEN coalesce(%s, %s) END"
                .formatted(column, value, EngineSql.typed(failure, to.type()));
    }
}

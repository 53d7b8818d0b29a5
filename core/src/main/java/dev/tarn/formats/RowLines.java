package dev.tarn.formats;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.FileFormat.Dialect;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The content of a text or JSON file, as SQL over the columns of a {@link RowSource}.
 *
 * @param start what comes before the first row
 * @param row the text of one row, without its ending
 */
record RowLines(String start, String row, String ending) {
    static final String BOM = "\uFEFF";

    static RowLines of(Export export, ExportedValues values) {
        List<Field> fields = export.rows().fields();
        return export.format() instanceof FileFormat.Text text
                ? text(text, export.layout(), fields, values)
                : json(((FileFormat.Json) export.format()).prettyPrint(), fields, values);
    }

    private static RowLines text(
            FileFormat.Text format, Export.Layout layout, List<Field> fields, ExportedValues values) {
        Dialect dialect = format.dialect();
        List<String> cells = new ArrayList<>();
        for (Field field : fields) {
            String value = values.toText(RowSource.column(cells.size()), field.type());
            cells.add(quotedValue(value, dialect, layout.nullText()));
        }
        return new RowLines(
                start(format, layout, fields),
                "concat(" + String.join(", " + EngineSql.text(dialect.delimiter()) + ", ", cells) + ")",
                dialect.lineDelimiter());
    }

    static String start(FileFormat.Text format, Export.Layout layout, List<Field> fields) {
        Dialect dialect = format.dialect();
        return (format.bom() ? BOM : "")
                + (format.header() ? heading(fields, Field::name, dialect) : "")
                + (layout.typeRow()
                        ? heading(fields, field -> Names.fold(field.type().toString()), dialect)
                        : "");
    }

    private static String heading(List<Field> fields, Function<Field, String> word, Dialect dialect) {
        return fields.stream()
                .map(field -> Quoting.of(dialect).ifNeeded(word.apply(field)))
                .collect(Collectors.joining(dialect.delimiter(), "", dialect.lineDelimiter()));
    }

    private static String quotedValue(String value, Dialect dialect, String nullText) {
        String escape = dialect.escape();
        String inner = escape.equals(dialect.quote()) ? value : replace(value, escape, escape + escape);
        String needsQuotes = Quoting.of(dialect)
                .special()
                .codePoints()
                .mapToObj("\\x{%x}"::formatted)
                .collect(Collectors.joining("", "^\\Q" + nullText + "\\E$|[", "]"));
        return "CASE WHEN regexp_matches(%1$s, '%2$s') THEN %3$s || %4$s || %3$s ELSE coalesce(%1$s, %5$s) END"
                .formatted(
                        value,
                        needsQuotes,
                        EngineSql.text(dialect.quote()),
                        replace(inner, dialect.quote(), escape + dialect.quote()),
                        EngineSql.text(nullText));
    }

    private static String replace(String sql, String from, String to) {
        return "replace(" + sql + ", " + EngineSql.text(from) + ", " + EngineSql.text(to) + ")";
    }

    private static RowLines json(boolean pretty, List<Field> fields, ExportedValues values) {
        List<String> frame = jsonFrame(pretty, fields);
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            parts.add(EngineSql.text(frame.get(i)));
            parts.add("coalesce(" + jsonValue(RowSource.column(i), fields.get(i).type(), values) + ", 'null')");
        }
        parts.add(EngineSql.text(frame.get(fields.size())));
        return new RowLines("", "concat(" + String.join(", ", parts) + ")", "\n");
    }

    /** What stands before each value of a row, and after the last. */
    static List<String> jsonFrame(boolean pretty, List<Field> fields) {
        List<String> frame = new ArrayList<>();
        for (Field field : fields) {
            String key = jsonString(field.name());
            frame.add((frame.isEmpty() ? "{" : ",") + (pretty ? "\n  " + key + " : " : key + ":"));
        }
        frame.add(pretty ? "\n}" : "}");
        return frame;
    }

    static String jsonString(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    static boolean isBareInJson(DataType type) {
        return type.isNumeric() || type.equals(DataType.BOOLEAN) || type.equals(DataType.JSON) || type.isNested();
    }

    private static String jsonValue(String column, DataType type, ExportedValues values) {
        String text = values.toText(column, type);
        String string = "CAST(to_json(" + text + ") AS VARCHAR)";
        if (type.isFloating()) {
            // JSON has no NaN and no infinity.
            return "CASE WHEN isfinite(" + column + ") THEN " + text + " ELSE " + string + " END";
        }
        return isBareInJson(type) ? text : string;
    }
}

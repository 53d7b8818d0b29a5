package dev.tarn.formats;

import com.google.common.collect.MoreCollectors;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.storage.LocalPlace;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The formats in which a whole result becomes one file, written as a CTAS with a single writer writes it. */
public enum Download {
    /** For spreadsheets, which need the byte order mark to read UTF-8. */
    CSV,
    JSON,
    PARQUET;

    /** Java and the engine read both patterns alike. */
    private static final String FORMULA = "^([\\t\\r\\n]|\\s*[-=+@＝＋－＠])";

    private static final String NEGATIVE_NUMBER = "-[0-9]+(\\.[0-9]+)?";

    /** Gives the file, which is somewhere below the empty folder. Repeated names of columns get numbers. */
    public Path write(RowSource rows, Path folder, EngineConnection engine) throws IOException {
        List<String> names =
                Headings.forTable(rows.fields().stream().map(Field::name).toList());
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), rows.fields().get(i).type()))
                .toList();
        RowSource named = new RowSource(rows.sql(), fields, rows.estimatedRows());
        Export export = new Export(
                this == CSV ? withoutFormulas(named, engine) : named,
                FormatOptions.forWriting(options()),
                List.of(),
                List.of(),
                List.of(),
                new Export.Layout(true, Export.Layout.UNLIMITED, "snappy", "", false));
        return FileWriters.write(engine, export, folder, new LocalPlace(folder)).stream()
                .collect(MoreCollectors.onlyElement())
                .path();
    }

    private Map<String, ?> options() {
        return switch (this) {
            case CSV -> Map.of(FormatOptions.TYPE, "text", "lineDelimiter", "\r\n", "bom", true);
            case JSON -> Map.of(FormatOptions.TYPE, "json", "prettyPrint", false);
            case PARQUET -> Map.of(FormatOptions.TYPE, "parquet");
        };
    }

    /** An apostrophe before text that a spreadsheet would compute makes it text again. */
    private static RowSource withoutFormulas(RowSource rows, EngineConnection engine) {
        StringJoiner values = new StringJoiner(", ");
        List<Field> fields = new ArrayList<>();
        for (Field field : rows.fields()) {
            String column = RowSource.column(fields.size());
            // Base64 may start with a plus.
            boolean text = field.type().isText() || field.type().is(DataType.Kind.VARBINARY);
            String value = text ? guarded(new ExportedValues(engine).toText(column, field.type())) : column;
            values.add(value + " AS " + column);
            boolean formula = Pattern.compile(FORMULA).matcher(field.name()).find()
                    && !field.name().matches(NEGATIVE_NUMBER);
            fields.add(new Field((formula ? "'" : "") + field.name(), text ? DataType.STRING : field.type()));
        }
        return new RowSource("SELECT " + values + " FROM (" + rows.sql() + ")", fields, rows.estimatedRows());
    }

    private static String guarded(String text) {
        return "CASE WHEN regexp_matches(%1$s, %2$s) AND NOT regexp_full_match(%1$s, %3$s) THEN '''' || %1$s ELSE %1$s END"
                .formatted(text, EngineSql.text(FORMULA), EngineSql.text(NEGATIVE_NUMBER));
    }
}

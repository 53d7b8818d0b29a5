package dev.tarn.formats;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes an export with the engine's COPY wherever that gives the right bytes. */
public final class FileWriters {
    private static final String PARQUET = "FORMAT parquet, COMPRESSION snappy";

    private final EngineConnection engine;
    private final ExportedValues values;
    private final Export export;
    private final List<Field> fields;
    private final Path folder;
    private final PartitionNumbers partitions = new PartitionNumbers();

    private FileWriters(EngineConnection engine, Export export, Path folder) {
        this.engine = engine;
        this.export = export;
        this.folder = folder;
        values = new ExportedValues(engine);
        fields = export.rows().fields();
    }

    /** Writes at least one file, anywhere below the empty folder. Without partitions or sorting, rows keep their order. */
    public static List<Export.File> write(EngineConnection engine, Export export, Path folder) throws IOException {
        try (Callbacks callbacks = engine.callbacks()) {
            return new FileWriters(engine, export, folder).write(callbacks);
        }
    }

    private List<Export.File> write(Callbacks callbacks) throws IOException {
        boolean partitioned = !export.partitionBy().isEmpty();
        FileFormat format = export.format();
        if (format instanceof FileFormat.Parquet) {
            String items = items(ExportedValues::isTextInParquet);
            return partitioned ? partitionedParquet(items, callbacks) : copy(sorted(items), PARQUET);
        }
        if (!partitioned && format instanceof FileFormat.Text text && engineWrites(text)) {
            String options = "FORMAT csv, HEADER %b, DELIMITER %s, NEW_LINE %s"
                    .formatted(
                            text.header(),
                            EngineSql.text(text.dialect().delimiter()),
                            EngineSql.text(text.dialect().lineDelimiter()));
            return copy(sorted(items(type -> true)), options);
        }
        RowLines lines = RowLines.of(format, fields, values);
        if (!partitioned && format instanceof FileFormat.Json) {
            return copy(sorted(lines.row()), "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', NEW_LINE '\n'");
        }
        String sql = partitioned
                ? select(lines.row() + ", " + partitionNumber(callbacks) + " AS part", List.of("part"))
                : sorted(lines.row() + ", CAST(NULL AS INTEGER)");
        try (Rows rows =
                engine.query(sql, List.of(new Field("row", DataType.STRING), new Field("part", DataType.INT)))) {
            return LineWriter.write(rows, lines, partitions::values, folder);
        }
    }

    private boolean engineWrites(FileFormat.Text text) {
        // The engine leaves U+FEFF unquoted, and at the start of a file it would be taken for a BOM.
        boolean mayStartWithBom = text.header()
                ? fields.get(0).name().startsWith(RowLines.BOM)
                : fields.get(0).type().isText();
        return text.dialect().standard() && !text.bom() && !mayStartWithBom;
    }

    private List<Export.File> copy(String query, String options) {
        Path file = folder.resolve("all");
        Object rows = copy(query, file, options + ", RETURN_FILES").get(0).get(0);
        return List.of(new Export.File(file, List.of(), ((Number) Objects.requireNonNull(rows)).longValue()));
    }

    private List<List<@Nullable Object>> copy(String query, Path target, String options) {
        return engine.execute("COPY (" + query + ") TO " + EngineSql.text(target.toString()) + " (" + options + ")");
    }

    private List<Export.File> partitionedParquet(String items, Callbacks callbacks) {
        String part = unusedName();
        // The engine ignores a query's ORDER BY when it partitions. Its option sees the columns as they are written.
        String order = export.sortBy().stream()
                .map(fields::get)
                .map(field -> ExportedValues.isTextInParquet(field.type())
                        ? values.fromText(EngineSql.identifier(field.name()), field.type())
                        : EngineSql.identifier(field.name()))
                .collect(Collectors.joining(", "));
        String options = PARQUET + ", RETURN_STATS, PARTITION_BY (" + part + ")"
                + (order.isEmpty() ? "" : ", ORDER_BY (" + order + ")");
        String query = "SELECT " + items + ", " + partitionNumber(callbacks) + " AS " + part + from();
        List<Export.File> files = new ArrayList<>();
        for (List<@Nullable Object> file : copy(query, folder.resolve("parts"), options)) {
            Object number = ((Map<?, ?>) Objects.requireNonNull(file.get(5))).get(part);
            files.add(new Export.File(
                    Path.of(String.valueOf(file.get(0))),
                    partitions.values(Integer.parseInt(String.valueOf(number))),
                    ((Number) Objects.requireNonNull(file.get(1))).longValue()));
        }
        return files.isEmpty() ? copy("SELECT " + items + from() + " LIMIT 0", PARQUET) : files;
    }

    private String unusedName() {
        List<String> taken =
                fields.stream().map(field -> Names.fold(field.name())).toList();
        String name = "part";
        while (taken.contains(name)) {
            name += "_";
        }
        return name;
    }

    private String partitionNumber(Callbacks callbacks) {
        List<String> texts = export.partitionBy().stream().map(this::text).toList();
        return callbacks.call(partitions, Collections.nCopies(texts.size(), DataType.STRING), texts, DataType.INT);
    }

    private String items(Predicate<DataType> asText) {
        List<String> items = new ArrayList<>();
        for (Field field : fields) {
            String value = asText.test(field.type()) ? text(items.size()) : column(items.size());
            items.add(value + " AS " + EngineSql.identifier(field.name()));
        }
        return String.join(", ", items);
    }

    private String sorted(String items) {
        return select(items, List.of());
    }

    private String select(String items, List<String> firstKeys) {
        List<String> keys = new ArrayList<>(firstKeys);
        export.sortBy().forEach(index -> keys.add(column(index)));
        return "SELECT " + items + from() + (keys.isEmpty() ? "" : " ORDER BY " + String.join(", ", keys));
    }

    private String from() {
        return " FROM (" + export.rows().sql() + ") AS source";
    }

    private String text(int index) {
        return values.toText(column(index), fields.get(index).type());
    }

    // Qualified, since the user may have called another column r0.
    private static String column(int index) {
        return "source." + RowSource.column(index);
    }
}

package dev.tarn.formats;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.CopiedFile;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The engine's SQL over the rows of one export, as the writers of all formats need it. */
final class ExportSql {
    private final EngineConnection engine;
    private final Callbacks callbacks;
    private final ExportedValues values;
    private final Export export;
    private final List<Field> fields;
    private final PartitionNumbers<List<Optional<String>>> partitions = new PartitionNumbers<>(
            Export.STATEMENT,
            texts -> texts.stream()
                    .map(text -> Optional.ofNullable((String) text))
                    .toList());

    ExportSql(EngineConnection engine, Callbacks callbacks, Export export) {
        this.engine = engine;
        this.callbacks = callbacks;
        this.export = export;
        values = new ExportedValues(engine);
        fields = export.rows().fields();
    }

    ExportedValues values() {
        return values;
    }

    /** Writes one file. */
    Export.File copy(String query, Path file, String options) {
        String all = options + ", RETURN_FILES, PRESERVE_ORDER " + export.keepsOrder();
        Object rows = engine.execute(statement(query, file, all)).get(0).get(0);
        return new Export.File(file, List.of(), ((Number) Objects.requireNonNull(rows)).longValue());
    }

    /** Writes any number of files. */
    List<CopiedFile> copyAll(String query, Path folder, String options) {
        return CopiedFile.by(statement(query, folder, options + ", RETURN_STATS"), engine);
    }

    private static String statement(String query, Path target, String options) {
        return "COPY (" + query + ") TO " + EngineSql.text(target.toString()) + " (" + options + ")";
    }

    /** These values of each row, and last its partition's number or NULL. The rows of a partition are adjacent. */
    Rows stream(List<String> values, List<DataType> types) {
        List<Field> columns = new ArrayList<>();
        types.forEach(type -> columns.add(new Field("value", type)));
        columns.add(new Field("part", DataType.INT));
        String items = String.join(", ", values);
        return engine.query(
                export.divided()
                        ? select(items + ", " + partitionNumber() + " AS part", List.of("part"))
                        : sorted(items + ", CAST(NULL AS INTEGER)"),
                columns);
    }

    String partitionNumber() {
        List<String> texts = new ArrayList<>();
        if (!export.bucketBy().isEmpty()) {
            String columns = export.bucketBy().stream().map(ExportSql::column).collect(Collectors.joining(", "));
            texts.add("CAST(hash(" + columns + ") % " + Export.BUCKETS + " AS VARCHAR)");
        }
        export.partitionBy().forEach(index -> texts.add(text(index)));
        return callbacks.call(partitions, Collections.nCopies(texts.size(), DataType.STRING), texts, DataType.INT);
    }

    List<Optional<String>> partition(long number) {
        return partitions.key(number);
    }

    /** The columns under their names. */
    String items(Predicate<DataType> asText) {
        List<String> items = new ArrayList<>();
        for (Field field : fields) {
            String value = asText.test(field.type())
                    ? text(items.size())
                    : values.toParquet(column(items.size()), field.type());
            items.add(value + " AS " + EngineSql.identifier(field.name()));
        }
        return String.join(", ", items);
    }

    String sorted(String items) {
        return select(items, List.of());
    }

    private String select(String items, List<String> firstKeys) {
        List<String> keys = new ArrayList<>(firstKeys);
        export.sortBy().forEach(index -> keys.add(column(index)));
        return "SELECT " + items + from() + (keys.isEmpty() ? "" : " ORDER BY " + String.join(", ", keys));
    }

    String from() {
        return " FROM (" + export.rows().sql() + ") AS source";
    }

    String text(int index) {
        return values.toText(column(index), fields.get(index).type());
    }

    // Qualified, since the user may have called another column r0.
    static String column(int index) {
        return "source." + RowSource.column(index);
    }
}

package dev.tarn.formats;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's whole result, in its order, in a Parquet file that whoever asked for it owns. */
public record KeptRows(Path file, List<Field> fields, long rows) {
    /** Small groups make a page quick to read. */
    private static final int GROUP_ROWS = 16_384;

    /** The column that a page is sorted by. Equal values keep the result's order. */
    public record Order(int column, boolean descending) {}

    /** The engine's statement that writes the file. */
    public static String writing(RowSource source, Path file) {
        String values = eachOf(source.fields(), EngineSql::toStored);
        return "COPY (SELECT %s FROM (%s) AS kept) TO %s (FORMAT parquet, ROW_GROUP_SIZE %s, PRESERVE_ORDER true, USE_TMP_FILE false)"
                .formatted(values, source.sql(), EngineSql.text(file.toString()), GROUP_ROWS);
    }

    /** What that statement has written. */
    public static KeptRows written(RowSource source, Path file, EngineConnection engine) {
        Object count = engine.execute("SELECT count(*) FROM " + scan(List.of(file)))
                .get(0)
                .get(0);
        return new KeptRows(file, source.fields(), ((Number) Objects.requireNonNull(count)).longValue());
    }

    /** Reads the rows to their end and closes them. They wait in parts beside the file, so that memory holds one part. */
    public static KeptRows of(Rows rows, Path file, EngineConnection engine) {
        List<Field> fields = rows.fields();
        List<Path> parts = new ArrayList<>();
        try (rows) {
            List<List<@Nullable Object>> batch;
            do {
                batch = rows.take(GROUP_ROWS);
                Path part = file.resolveSibling(file.getFileName() + "." + parts.size());
                parts.add(part);
                try (Callbacks callbacks = engine.callbacks()) {
                    engine.execute(writing(RowSource.of(fields, batch, callbacks), part));
                }
            } while (batch.size() == GROUP_ROWS);
            RowSource whole = new RowSource(select(fields, parts), fields, 0);
            engine.execute(writing(whole, file));
            return written(whole, file, engine);
        } finally {
            parts.forEach(part -> part.toFile().delete());
        }
    }

    public RowSource all() {
        return new RowSource(select(), fields, rows);
    }

    public RowSource page(long offset, int count) {
        String range = " WHERE file_row_number >= " + offset + " AND file_row_number < " + (offset + count);
        return new RowSource(select() + range + " ORDER BY file_row_number", fields, count);
    }

    public RowSource page(long offset, int count, Order order) {
        String key = (order.column() + 1) + (order.descending() ? " DESC" : "");
        return new RowSource(
                select() + " ORDER BY " + key + ", file_row_number LIMIT " + count + " OFFSET " + offset,
                fields,
                count);
    }

    private String select() {
        return select(fields, List.of(file));
    }

    private static String select(List<Field> fields, List<Path> files) {
        return "SELECT " + eachOf(fields, EngineSql::fromStored) + " FROM " + scan(files) + " AS kept";
    }

    private static String scan(List<Path> files) {
        return "read_parquet(" + EngineSql.fileList(files) + ", hive_partitioning = false)";
    }

    private static String eachOf(List<Field> fields, BiFunction<String, DataType, String> change) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> change.apply(
                                "kept." + RowSource.column(i), fields.get(i).type()) + " AS " + RowSource.column(i))
                .collect(Collectors.joining(", "));
    }
}

package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
        Object count =
                engine.execute("SELECT count(*) FROM " + scan(file)).get(0).get(0);
        return new KeptRows(file, source.fields(), ((Number) Objects.requireNonNull(count)).longValue());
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
        return "SELECT " + eachOf(fields, EngineSql::fromStored) + " FROM " + scan(file) + " AS kept";
    }

    private static String scan(Path file) {
        return "read_parquet(" + EngineSql.fileList(List.of(file)) + ", hive_partitioning = false)";
    }

    private static String eachOf(List<Field> fields, BiFunction<String, DataType, String> change) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> change.apply(
                                "kept." + RowSource.column(i), fields.get(i).type()) + " AS " + RowSource.column(i))
                .collect(Collectors.joining(", "));
    }
}

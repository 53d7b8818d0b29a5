package dev.tarn.write;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes and reads the Parquet files of a table's rows. */
final class SortedFiles {
    /** {@code number} is as in {@link FileLayout}, and {@code bounds} is by column id. */
    record Written(long number, Path path, long rows, Map<Integer, ColumnBounds> bounds) {}

    // The columns of COPY's RETURN_STATS.
    private static final int PATH = 0;
    private static final int ROWS = 1;
    private static final int COLUMN_STATISTICS = 4;
    private static final int PARTITION_KEYS = 5;

    private final TableDefinition table;
    private final List<Column> columns;
    private final EngineConnection engine;

    SortedFiles(TableDefinition table, List<Column> columns, EngineConnection engine) {
        this.columns = columns;
        this.table = table;
        this.engine = engine;
    }

    /** The select list for the table's columns in the form that the files hold. */
    String storedColumns() {
        return each(
                columns,
                column -> EngineSql.toStored(column.physicalName(), column.type()) + " AS " + column.physicalName());
    }

    /** One or more files for each {@link RoutedRows#FILE} of the rows, whose other columns are {@link #storedColumns}. */
    List<Written> write(String rowsSql, Path folder) {
        // ORDER BY in the query would leave files unsorted. Without ORDER_BY, the engine may split a file in several.
        String order = table.keyCount() == 0 ? RoutedRows.FILE : each(table.sortColumns(), SortedFiles::loaded);
        String copy = """
                COPY (%s) TO %s (FORMAT parquet, PARTITION_BY (%s), ORDER_BY (%s), FIELD_IDS {%s}, COMPRESSION %s,
                PARQUET_VERSION v2, HIVE_FILE_PATTERN false, FILENAME_PATTERN '{uuid}', APPEND, RETURN_STATS)
                """.formatted(
                        rowsSql,
                        EngineSql.text(folder.toString()),
                        RoutedRows.FILE,
                        order,
                        each(columns, FieldIds::of),
                        table.compression().parquetCodec());
        return engine.execute(copy).stream().map(this::written).toList();
    }

    /** SQL for a column's value in a row of the files. */
    static String loaded(Column column) {
        return EngineSql.fromStored(column.physicalName(), column.type());
    }

    /** What follows FROM to read the files. */
    static String scan(List<Written> files) {
        return "read_parquet("
                + EngineSql.fileList(files.stream().map(Written::path).toList()) + ", hive_partitioning = false)";
    }

    private Written written(List<@Nullable Object> row) {
        Map<Integer, ColumnBounds> bounds = boundsIn(row, columns);
        Map<?, ?> keys = (Map<?, ?>) Objects.requireNonNull(row.get(PARTITION_KEYS));
        return new Written(
                Long.parseLong(String.valueOf(keys.get(RoutedRows.FILE))),
                Path.of(String.valueOf(row.get(PATH))),
                rowsIn(row),
                bounds);
    }

    /** The rows of the file that this row of COPY's result describes. */
    static long rowsIn(List<@Nullable Object> row) {
        return Long.parseLong(String.valueOf(row.get(ROWS)));
    }

    static Map<Integer, ColumnBounds> boundsIn(List<@Nullable Object> row, List<Column> columns) {
        Map<?, ?> statistics = (Map<?, ?>) Objects.requireNonNull(row.get(COLUMN_STATISTICS));
        Map<Integer, ColumnBounds> bounds = new HashMap<>();
        for (Column column : columns) {
            if (statistics.get(EngineSql.identifier(column.physicalName())) instanceof Map<?, ?> reported) {
                ReportedBounds.read(reported, column.type()).ifPresent(found -> bounds.put(column.id(), found));
            }
        }
        return bounds;
    }

    private static String each(List<Column> listed, Function<Column, String> sql) {
        return listed.stream().map(sql).collect(Collectors.joining(", "));
    }
}

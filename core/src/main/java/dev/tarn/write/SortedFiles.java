package dev.tarn.write;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.engine.CopiedFile;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes and reads the Parquet files of a table's rows. */
final class SortedFiles {
    /** {@code number} is as in {@link FileLayout}, and {@code bounds} is by column id. */
    record Written(long number, Path path, long rows, Map<Integer, ColumnBounds> bounds) {}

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
        return CopiedFile.by(copy, engine).stream()
                .map(file ->
                        new Written(file.partition(RoutedRows.FILE), file.path(), file.rows(), boundsIn(file, columns)))
                .toList();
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

    static Map<Integer, ColumnBounds> boundsIn(CopiedFile file, List<Column> columns) {
        Map<Integer, ColumnBounds> bounds = new HashMap<>();
        for (Column column : columns) {
            file.statistics(column.physicalName())
                    .flatMap(reported -> ReportedBounds.read(reported, column.type()))
                    .ifPresent(found -> bounds.put(column.id(), found));
        }
        return bounds;
    }

    private static String each(List<Column> listed, Function<Column, String> sql) {
        return listed.stream().map(sql).collect(Collectors.joining(", "));
    }
}

package dev.tarn.formats;

import dev.tarn.types.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * How the engine reads one file. The table function's columns are called c0, c1 and so on.
 *
 * @param path the file itself, or a copy in a form that the engine reads exactly
 * @param place names the row with this number, counted from 1, for a message
 * @param marked whether the function's first columns are those of {@link Care#MARKED}
 */
record FileScan(
        InputFile file,
        Path path,
        Call call,
        List<Column> columns,
        long estimatedRows,
        LongFunction<String> place,
        boolean marked) {
    FileScan(
            InputFile file,
            Path path,
            Call call,
            List<Column> columns,
            long estimatedRows,
            LongFunction<String> place) {
        this(file, path, call, columns, estimatedRows, place, false);
    }

    /**
     * Files with equal calls are read together.
     *
     * @param options each with a comma before it
     * @param schema one entry for each of the function's columns
     * @param filter a condition on the rows to keep, or empty
     */
    record Call(String function, String options, List<?> schema, String filter) {}

    /**
     * @param sql the value, in the engine type of {@code type}
     * @param heading what the file calls it, which may be empty or repeat another
     */
    record Column(String name, DataType type, String sql, String heading) {
        Column(String name, DataType type, String sql) {
            this(name, type, sql, name);
        }
    }

    static String column(int index) {
        return "c" + index;
    }

    static List<String> columns(int count) {
        return IntStream.range(0, count).mapToObj(FileScan::column).toList();
    }

    FileScan with(List<Column> others) {
        return new FileScan(file, path, call, others, estimatedRows, place, marked);
    }
}

package dev.tarn.formats;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.Field;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows that the engine can produce: a SELECT whose columns are named by {@link #column} and have the engine types of
 * the fields.
 *
 * @param estimatedRows a rough guess, good only for sizing files
 */
public record RowSource(String sql, List<Field> fields, long estimatedRows) {
    public RowSource {
        fields = List.copyOf(fields);
    }

    /** A few rows that are at hand. */
    public static RowSource of(List<Field> fields, List<? extends List<?>> rows) {
        List<? extends List<?>> listed = rows.isEmpty() ? List.of(Collections.nCopies(fields.size(), null)) : rows;
        String values = listed.stream()
                .map(row -> join(
                        fields, i -> EngineSql.literal(row.get(i), fields.get(i).type())))
                .collect(Collectors.joining("), (", "(", ")"));
        String sql = "SELECT * FROM (VALUES " + values + ") AS listed(" + join(fields, RowSource::column) + ")";
        return new RowSource(rows.isEmpty() ? sql + " WHERE false" : sql, fields, rows.size());
    }

    private static String join(List<Field> fields, IntFunction<String> text) {
        return IntStream.range(0, fields.size()).mapToObj(text).collect(Collectors.joining(", "));
    }

    /** The engine's name for the column at this index. */
    public static String column(int index) {
        return "r" + index;
    }
}

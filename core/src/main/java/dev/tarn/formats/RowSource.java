package dev.tarn.formats;

import dev.tarn.types.Field;
import java.util.List;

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

    /** The engine's name for the column at this index. */
    public static String column(int index) {
        return "r" + index;
    }
}

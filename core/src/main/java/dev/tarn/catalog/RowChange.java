package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement that changed a SQLite catalog, as the journal keeps it. Run on the same rows, it must do the same again.
 *
 * @param returnsRows whether it has a RETURNING clause
 * @param rows how many it changed
 */
record RowChange(String statement, List<@Nullable Object> arguments, boolean returnsRows, long rows) {
    static RowChange of(List<@Nullable Object> flat) {
        return new RowChange(
                String.valueOf(flat.get(0)), ValueCodec.list(flat.get(1)), Objects.equals(flat.get(2), true), (Long)
                        Objects.requireNonNull(flat.get(3)));
    }

    List<?> flatten() {
        List<@Nullable Object> values = new ArrayList<>();
        arguments.forEach(argument -> values.add(storable(argument)));
        return List.of(statement, values, returnsRows, rows);
    }

    void repeat(Sql sql) {
        @Nullable Object[] values = arguments.toArray();
        long changed = returnsRows ? sql.list(statement, row -> true, values).size() : sql.update(statement, values);
        if (changed != rows) {
            throw new TarnException(
                    ErrorCode.INTERNAL,
                    "A statement of the journal changed " + changed + " rows instead of " + rows + ": " + statement,
                    "This is a bug in Tarn. Restore a backup.");
        }
    }

    private static @Nullable Object storable(@Nullable Object argument) {
        if (argument instanceof Collection<?> values) {
            return new ArrayList<>(values);
        }
        return argument instanceof Short number ? Long.valueOf(number) : argument;
    }
}

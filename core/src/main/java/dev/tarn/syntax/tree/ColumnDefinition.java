package dev.tarn.syntax.tree;

import dev.tarn.types.DataType;
import dev.tarn.types.Position;
import org.jspecify.annotations.Nullable;

/**
 * A column of CREATE TABLE.
 *
 * @param aggregation in upper case, such as SUM or REPLACE_IF_NOT_NULL
 * @param nullable null when neither NULL nor NOT NULL is written
 * @param autoIncrement the first value, which is 1 unless stated
 * @param defaultValue a literal, or a call of current_timestamp (with its precision, if stated), current_date, pi, e
 *     or bitmap_empty
 * @param onUpdate a call of current_timestamp
 */
public record ColumnDefinition(
        Position position,
        String name,
        DataType type,
        boolean key,
        @Nullable String aggregation,
        @Nullable Generated generated,
        @Nullable Boolean nullable,
        @Nullable Long autoIncrement,
        @Nullable Expression defaultValue,
        @Nullable Expression onUpdate,
        String comment) {
    /** The expression after AS, and its text. */
    public record Generated(Expression value, String text) {}
}

package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's column. Its id never changes and is never reused, so files and other definitions refer to it by id. */
public record Column(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable ColumnDefault defaultValue,
        Aggregation aggregation,
        String comment) {

    /** A value column with no default and no comment. */
    public Column(int id, String name, DataType type, boolean nullable) {
        this(id, name, type, nullable, null, Aggregation.NONE, "");
    }

    static List<Integer> idsOf(List<Column> columns) {
        return columns.stream().map(Column::id).toList();
    }

    /** The column's name in data files. */
    public String physicalName() {
        return "c" + id;
    }

    public Field field() {
        return new Field(name, type, nullable);
    }

    /** Whether a write must give this column a value. */
    public boolean isRequired() {
        return !nullable && defaultValue == null;
    }

    /** What a write at this moment stores when it gives the column no value. */
    public @Nullable Object defaultAt(ZonedDateTime now) {
        return defaultValue == null ? null : defaultValue.valueAt(now, type);
    }
}

package dev.tarn.schema;

import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Sketches;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's column. Its id never changes and is never reused, so files and other definitions refer to it by id.
 *
 * @param backfill the text of its value in files that were written before it was added; null means NULL
 */
public record Column(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable ColumnDefault defaultValue,
        Aggregation aggregation,
        String comment,
        @Nullable String backfill)
        implements Serializable {
    /** The most elements, keys, values and members that a nested type may declare, at all depths together. */
    public static final int MOST_PARTS = 4096;

    private static final int FIRST_PART_BLOCK = 1 << 24;

    /** A column that is as old as its table. */
    public Column(
            int id,
            String name,
            DataType type,
            boolean nullable,
            @Nullable ColumnDefault defaultValue,
            Aggregation aggregation,
            String comment) {
        this(id, name, type, nullable, defaultValue, aggregation, comment, null);
    }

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

    /** In files, a nested column's parts are numbered depth first from here, which lies above every column's own id. */
    public int firstPartId() {
        return FIRST_PART_BLOCK + id * MOST_PARTS;
    }

    public Field field() {
        return new Field(name, type, nullable);
    }

    /** Whether a write must give this column a value. */
    public boolean isRequired() {
        return !nullable && defaultValue == null && !type.isSketch();
    }

    /** What a write at this moment stores when it gives the column no value. */
    public @Nullable Object defaultAt(ZonedDateTime now) {
        if (type.isSketch()) {
            return Sketches.EMPTY;
        }
        return defaultValue == null ? null : defaultValue.valueAt(now, type);
    }

    /** Its value in files that lack it. */
    public @Nullable Object backfillValue() {
        if (type.isSketch()) {
            return Sketches.EMPTY;
        }
        return backfill == null ? null : Conversions.cast(backfill, DataType.STRING, type, ZoneOffset.UTC);
    }

    /** Whether Tarn numbers the rows that give this column no value, or NULL. */
    public boolean isAutoIncrement() {
        return defaultValue != null && defaultValue.kind() == ColumnDefault.Kind.AUTO_INCREMENT;
    }

    public boolean isGenerated() {
        return defaultValue != null && defaultValue.kind() == ColumnDefault.Kind.GENERATED;
    }

    /** Its default as listings show it. */
    public @Nullable String shownDefault() {
        return defaultValue == null || isAutoIncrement() || isGenerated() ? null : defaultValue.toString();
    }

    /** Whether an update that gives this column no value sets it to its default again. */
    public boolean renewsOnUpdate() {
        return defaultValue != null && defaultValue.kind() == ColumnDefault.Kind.UPDATE_TIMESTAMP;
    }

    public boolean defaultsToNow() {
        return renewsOnUpdate()
                || (defaultValue != null && defaultValue.kind() == ColumnDefault.Kind.CURRENT_TIMESTAMP);
    }

    Column described(String otherName, String otherComment) {
        return new Column(id, otherName, type, nullable, defaultValue, aggregation, otherComment, backfill);
    }
}

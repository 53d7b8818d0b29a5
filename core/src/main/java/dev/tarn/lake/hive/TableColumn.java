package dev.tarn.lake.hive;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A column of a Hive table.
 *
 * @param absent Spark's SQL for the value of rows that were written before the column was added
 * @param omitted Spark's SQL for the value of an INSERT that leaves it out
 */
public record TableColumn(
        String name,
        HiveType type,
        String comment,
        @Nullable String absent,
        @Nullable String omitted) {
    public TableColumn(String name, HiveType type, String comment) {
        this(name, type, comment, null, null);
    }

    public Field field() {
        return new Field(name, type.shown());
    }

    /** The value of {@link #absent} or {@link #omitted}, which must be a plain literal. */
    @Nullable
    Object constant(@Nullable String sql, ZoneId zone) {
        if (sql == null || sql.matches("(?i)null|cast\\(null as .*\\)")) {
            return null;
        }
        String text = sql.replaceFirst("^(-?[\\d.]+(?:E-?\\d+)?)(?:[YSLDF]|BD)$", "$1")
                .replaceFirst("^(?:DATE |TIMESTAMP(?:_NTZ)? )?'([^'\\\\]*)'$", "$1");
        boolean plain = !text.equals(sql) || text.matches("(?i)-?[\\d.]+|true|false");
        Object value =
                plain && !type.shown().isNested() ? Conversions.cast(text, DataType.STRING, type.shown(), zone) : null;
        if (value == null) {
            throw TarnException.unsupported(
                    "The default " + sql + " of the column '" + name + "'",
                    null,
                    "Tarn follows a default that is a plain literal.");
        }
        return value;
    }

    String refused(String why, DataType as) {
        return EngineSql.typed(EngineSql.unreadable(name, why), as);
    }
}

package dev.tarn.spark;

import dev.tarn.formats.RowSource;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as a client reads them: NULL for each sketch, and text in its own zone for each TIMESTAMPTZ. */
final class ClientRows implements Rows {
    private final Rows rows;
    private final ZoneId zone;
    private final List<Field> fields;

    ClientRows(Rows rows, ZoneId zone) {
        this.rows = rows;
        this.zone = zone;
        this.fields = rows.fields().stream().map(RowSource::forClient).toList();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        return rows.next();
    }

    @Override
    public @Nullable Object get(int column) {
        DataType type = rows.fields().get(column).type();
        DataType shown = fields.get(column).type();
        Object value = type.isSketch() ? null : rows.get(column);
        return value == null || shown.equals(type) ? value : Conversions.cast(value, type, shown, zone);
    }

    @Override
    public void close() {
        rows.close();
    }
}

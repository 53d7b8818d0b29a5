package dev.tarn.engine;

import dev.tarn.types.CellSink;
import dev.tarn.types.DataType;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBReadableVector;

/** Hands a column's common values to a sink straight from the engine's memory, whose layout its C API documents. */
final class RawVector {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int STRING_BYTES = 16;
    private static final int MOST_INLINE_BYTES = 12;

    private enum Layout {
        WHOLE,
        DECIMAL,
        DATE,
        DATETIME,
        TEXT,
        OTHER
    }

    private final int column;
    private final InputVector values;
    private final Layout layout;
    private final ByteBuffer data;
    private final int width;

    RawVector(int column, InputVector values, DuckDBReadableVector vector) {
        this.column = column;
        this.values = values;
        this.layout = layout(values.type(), vector.getType());
        this.data = DriverInternals.data(vector);
        this.width = layout == Layout.OTHER ? 0 : data.capacity() / (int) vector.rowCount();
    }

    private static Layout layout(DataType type, DuckDBColumnType actual) {
        return switch (actual) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT ->
                type.kind() == DataType.Kind.BOOLEAN || (type.isInteger() && type.bits() <= Long.SIZE)
                        ? Layout.WHOLE
                        : Layout.OTHER;
            case DECIMAL -> type.is(DataType.Kind.DECIMAL) ? Layout.DECIMAL : Layout.OTHER;
            case DATE -> type.is(DataType.Kind.DATE) ? Layout.DATE : Layout.OTHER;
            case TIMESTAMP -> type.is(DataType.Kind.DATETIME) ? Layout.DATETIME : Layout.OTHER;
            case VARCHAR -> type.isText() ? Layout.TEXT : Layout.OTHER;
            default -> Layout.OTHER;
        };
    }

    void send(int row, CellSink sink) {
        if (values.isNull(row)) {
            sink.value(column, null);
            return;
        }
        int at = row * width;
        switch (layout) {
            case WHOLE -> sink.whole(column, integer(at));
            case DATE -> {
                InputVector.checkDay(data.getInt(at));
                sink.date(column, data.getInt(at));
            }
            case DATETIME -> {
                InputVector.checkDay(Math.floorDiv(data.getLong(at), MICROS_PER_DAY));
                sink.datetime(column, data.getLong(at));
            }
            case DECIMAL -> {
                long low = integer(at);
                if (width <= Long.BYTES || data.getLong(at + Long.BYTES) == low >> 63) {
                    sink.unscaled(column, low);
                } else {
                    sink.value(column, values.get(row));
                }
            }
            case TEXT -> {
                int length = data.getInt(row * STRING_BYTES);
                if (length >= 0 && length <= MOST_INLINE_BYTES) {
                    sink.text(column, data, row * STRING_BYTES + Integer.BYTES, length);
                } else {
                    byte[] text = DriverInternals.text(data, row);
                    sink.text(column, ByteBuffer.wrap(text), 0, text.length);
                }
            }
            case OTHER -> sink.value(column, values.get(row));
        }
    }

    private long integer(int at) {
        return switch (width) {
            case Byte.BYTES -> data.get(at);
            case Short.BYTES -> data.getShort(at);
            case Integer.BYTES -> data.getInt(at);
            default -> data.getLong(at);
        };
    }
}

package dev.tarn.types;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Takes a row's values, left to right. A source may use the primitive forms to save an object for each cell. */
public interface CellSink {
    /** Any value, as {@link Rows#get} gives it. */
    void value(int column, @Nullable Object value);

    /** TINYINT to BIGINT, or BOOLEAN as 1 or 0. */
    void whole(int column, long value);

    /** A DECIMAL's digits without the point. */
    void unscaled(int column, long digits);

    void date(int column, int epochDay);

    void datetime(int column, long epochMicros);

    /** Text as UTF-8. The bytes last only for this call. */
    void text(int column, ByteBuffer bytes, int offset, int length);
}

package dev.tarn.write;

import com.google.common.base.Utf8;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.JavaFunction;
import dev.tarn.schema.Column;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.ValueRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How values become values of their columns, in Java and in SQL. Both give NULL for a value that does not fit.
 *
 * @param strict whether a row that does not fit fails the write. Otherwise text is cut, other values are cast, and a row
 *     that still has no place is left out.
 * @param now the moment of defaults, in the session's time zone
 * @param spelling how the files spell their values; null where the rows do not come from files
 */
public record Fitting(
        boolean strict, ZonedDateTime now, @Nullable FileSpelling spelling) implements Serializable {
    private static final ValueRange YEARS = ValueRange.of(0, 9999);
    private static final JavaFunction CUT = JavaFunction.perRow(
            "cut_to_bytes",
            List.of(DataType.STRING, DataType.INT),
            DataType.STRING,
            values -> cut((String) values[0], ((Long) values[1]).intValue()));

    @Nullable
    Object fit(Object value, DataType from, Column column) {
        requirePossible(from, column);
        return convert(value, from, column.type());
    }

    /** The same for types that have passed {@link #requirePossible}. */
    @Nullable
    Object convert(Object value, DataType from, DataType to) {
        if (from.isDate() && to.isDate() && !YEARS.isValidValue(((TemporalAccessor) value).get(ChronoField.YEAR))) {
            return null;
        }
        if (strict) {
            return Conversions.fit(value, from, to, now.getZone());
        }
        Object cast = Conversions.cast(value, from, to, now.getZone());
        return cast instanceof String text && hasLength(to) ? cut(text, to.precision()) : cast;
    }

    String fitSql(String sql, DataType from, Column column, EngineConnection engine) {
        requirePossible(from, column);
        // A file's JSON is not yet normalised.
        if (spelling != null && (from.isText() || (from.is(DataType.Kind.JSON) && from.equals(column.type())))) {
            return spelling.read(sql, column.type(), (value, type) -> convertSql(value, type, column.type(), engine));
        }
        String value = convertSql(sql, from, column.type(), engine);
        // Parquet files can hold dates that no column can, such as infinity.
        return from.isDate() && column.type().isDate()
                ? "CASE WHEN %1$s >= DATE '0000-01-01' AND %1$s < DATE '10000-01-01' THEN %2$s END"
                        .formatted(sql, value)
                : value;
    }

    static boolean alwaysFits(DataType from, DataType to) {
        return !to.isDate() && CastSql.alwaysFits(from, to);
    }

    private String convertSql(String sql, DataType from, DataType to, EngineConnection engine) {
        if (strict) {
            return CastSql.fit(sql, from, to, now.getZone(), engine);
        }
        String cast = CastSql.cast(sql, from, to, now.getZone(), engine);
        if (!hasLength(to)) {
            return cast;
        }
        String length = Integer.toString(to.precision());
        return "CASE WHEN strlen(" + cast + ") > " + length + " THEN " + engine.call(CUT, List.of(cast, length))
                + " ELSE " + cast + " END";
    }

    static void requirePossible(DataType from, Column column) {
        if (!CastSql.isPossible(from, column.type())) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "Column '" + column.name() + "' is " + column.type() + " and cannot take a value of type " + from,
                    "Check the order of the columns, or convert the value first.");
        }
    }

    static boolean hasLength(DataType type) {
        return type.isText() && type.precision() > 0;
    }

    /** The encoder stops before the first character that does not fit whole. */
    private static String cut(String text, int bytes) {
        if (Utf8.encodedLength(text) <= bytes) {
            return text;
        }
        CharBuffer rest = CharBuffer.wrap(text);
        StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(bytes), true);
        return text.substring(0, rest.position());
    }
}

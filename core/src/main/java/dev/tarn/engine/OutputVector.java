package dev.tarn.engine;

import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The results of a Java function for a chunk of rows. Every row must be set. */
public final class OutputVector {
    private final DuckDBWritableVector vector;
    private final DataType type;

    OutputVector(DuckDBWritableVector vector, DataType type) {
        this.vector = vector;
        this.type = type;
    }

    /** For the types whose values are Long. */
    public void setLong(int row, long value) {
        switch (type.kind()) {
            case TINYINT -> vector.setByte(row, (byte) value);
            case SMALLINT -> vector.setShort(row, (short) value);
            case INT -> vector.setInt(row, (int) value);
            default -> vector.setLong(row, value);
        }
    }

    public void setBoolean(int row, boolean value) {
        vector.setBoolean(row, value);
    }

    public void set(int row, @Nullable Object value) {
        if (value == null) {
            vector.setNull(row);
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> vector.setBoolean(row, (Boolean) value);
            case TINYINT, SMALLINT, INT, BIGINT, IPV4 -> setLong(row, (Long) value);
            case LARGEINT -> vector.setHugeInt(row, (BigInteger) value);
            case DECIMAL -> vector.setBigDecimal(row, (BigDecimal) value);
            case DECIMAL256 -> vector.setString(row, WideDecimalSql.encode((BigDecimal) value, type));
            case FLOAT -> vector.setFloat(row, (Float) value);
            case DOUBLE -> vector.setDouble(row, (Double) value);
            case DATE -> vector.setDate(row, (LocalDate) value);
            case DATETIME, TIMESTAMPTZ -> vector.setTimestamp(row, (LocalDateTime) value);
            case TIME -> vector.setLong(row, ((Duration) value).toNanos() / 1000);
            case VARBINARY -> vector.setString(row, HexFormat.of().formatHex((byte[]) value));
            case IPV6 -> vector.setString(row, EngineSql.ipv6Digits((BigInteger) value));
            case ARRAY, MAP, STRUCT -> vector.setString(row, Transfer.ENGINE.encode(value, type));
            default -> vector.setString(row, (String) value);
        }
    }
}

package dev.tarn.engine;

import dev.tarn.types.DataType;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** One column of a chunk of rows. The typed getters need a row that is not NULL. */
public final class InputVector {
    private final DuckDBReadableVector vector;
    private final DataType type;

    InputVector(DuckDBReadableVector vector, DataType type) {
        this.vector = vector;
        this.type = type;
    }

    public DataType type() {
        return type;
    }

    public boolean isNull(int row) {
        return vector.isNull(row);
    }

    /** For the types whose values are Long. */
    public long getLong(int row) {
        return switch (type.kind()) {
            case TINYINT -> vector.getByte(row);
            case SMALLINT -> vector.getShort(row);
            case INT -> vector.getInt(row);
            default -> vector.getLong(row);
        };
    }

    public @Nullable Object get(int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> vector.getBoolean(row);
            case TINYINT, SMALLINT, INT, BIGINT, IPV4 -> getLong(row);
            case LARGEINT -> vector.getHugeInt(row);
            case DECIMAL -> vector.getBigDecimal(row);
            case FLOAT -> vector.getFloat(row);
            case DOUBLE -> vector.getDouble(row);
            case DATE -> vector.getLocalDate(row);
            case DATETIME -> vector.getLocalDateTime(row);
            case TIME -> Duration.of(vector.getLong(row), ChronoUnit.MICROS);
            case VARBINARY -> HexFormat.of().parseHex(vector.getString(row));
            case IPV6 -> new BigInteger(vector.getString(row), 16);
            case ARRAY, MAP, STRUCT -> Transfer.decode(vector.getString(row), type);
            default -> vector.getString(row);
        };
    }
}

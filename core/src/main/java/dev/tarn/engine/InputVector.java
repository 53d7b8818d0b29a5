package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** One column of a chunk of rows. The typed getters need a row that is not NULL. */
public final class InputVector {
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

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
            case DECIMAL256 -> WideDecimalSql.decode(text(row), type);
            case FLOAT -> vector.getFloat(row);
            case DOUBLE -> vector.getDouble(row);
            case DATE -> date(row);
            case DATETIME, TIMESTAMPTZ -> datetime(row);
            case TIME -> Duration.of(vector.getLong(row), ChronoUnit.MICROS);
            case VARBINARY -> HexFormat.of().parseHex(text(row));
            case IPV6 -> new BigInteger(text(row), 16);
            case ARRAY, MAP, STRUCT -> Transfer.ENGINE.decode(text(row), type);
            default -> text(row);
        };
    }

    /** The driver's native code throws an SQLException that it does not declare when the heap is too small. */
    private String text(int row) {
        try {
            return vector.getString(row);
        } catch (Exception failure) {
            if (failure instanceof SQLException undeclared) {
                throw EngineErrors.translate(undeclared);
            }
            throw failure;
        }
    }

    private LocalDate date(int row) {
        LocalDate date = vector.getLocalDate(row);
        checkDay(date.toEpochDay());
        return date;
    }

    private LocalDateTime datetime(int row) {
        LocalDateTime moment = vector.getLocalDateTime(row);
        checkDay(moment.toLocalDate().toEpochDay());
        return moment;
    }

    /** Other programs' files may hold later or infinite dates, which no client could read. */
    static void checkDay(long epochDay) {
        if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE,
                    "A date that was read is infinite, or outside the years 0 to 9999",
                    "Leave such rows out with a condition, such as BETWEEN '0000-01-01' AND '9999-12-31'.");
        }
    }
}

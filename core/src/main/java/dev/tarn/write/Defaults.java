package dev.tarn.write;

import dev.tarn.catalog.RowNumbers;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Objects;

/** The values of columns that a write leaves out, in Java and in SQL. */
record Defaults(Table table, RowNumbers numbers, ZonedDateTime now, EngineConnection engine) {
    String sql(Column column) {
        if (!column.isAutoIncrement()) {
            return EngineSql.literal(column.defaultAt(now), column.type());
        }
        JavaFunction.Body next = (arguments, rows, results) -> {
            long first = firstOf(rows, column);
            for (int row = 0; row < rows; row++) {
                results.setLong(row, first + row);
            }
        };
        return engine.statementCallbacks().call(next, List.of(), List.of(), DataType.BIGINT);
    }

    /** Takes so many values of an AUTO_INCREMENT column, and gives the first. */
    long firstOf(int count, Column column) {
        long start =
                Long.parseLong(Objects.requireNonNull(column.defaultValue()).text());
        long offset = numbers.take(table, count);
        if (start > Long.MAX_VALUE - offset - (count - 1)) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE,
                    "AUTO_INCREMENT column '" + column.name() + "' has no values left",
                    "Give it values yourself.");
        }
        return start + offset;
    }
}

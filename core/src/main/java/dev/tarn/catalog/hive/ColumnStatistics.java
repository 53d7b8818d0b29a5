package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column of a table or a partition. A figure that its kind lacks is null.
 *
 * @param low a Double for DOUBLE, a BigDecimal for DECIMAL, otherwise a Long: days for DATE, seconds for TIMESTAMP
 * @param bitVector another engine's sketch of the distinct values
 */
public record ColumnStatistics(
        String column,
        String type,
        Kind kind,
        @Nullable Number low,
        @Nullable Number high,
        long nulls,
        @Nullable Long distinct,
        @Nullable Double averageLength,
        @Nullable Long longest,
        @Nullable Long trues,
        @Nullable Long falses,
        @Nullable ByteBuffer bitVector,
        @Nullable ByteBuffer histogram,
        long analyzedTime) {

    public enum Kind {
        BOOLEAN,
        LONG,
        DOUBLE,
        STRING,
        BINARY,
        DECIMAL,
        DATE,
        TIMESTAMP
    }

    public ColumnStatistics {
        column = Names.fold(column);
    }
}

package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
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
        long analyzedTime,
        @Nullable Extras extras) {

    /** What Tarn's ANALYZE keeps beyond Hive's figures: the count of rows, and the bounds as text. */
    public record Extras(
            long rows, @Nullable String least, @Nullable String greatest) {}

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

    /** One for each column, over all their rows. Distinct values are the largest count, and sketches are left out. */
    public static List<ColumnStatistics> merge(List<ColumnStatistics> parts) {
        Map<String, ColumnStatistics> merged = new TreeMap<>();
        parts.forEach(part -> merged.merge(part.column(), part, ColumnStatistics::plus));
        return List.copyOf(merged.values());
    }

    private ColumnStatistics plus(ColumnStatistics other) {
        if (kind != other.kind) {
            return other;
        }
        return new ColumnStatistics(
                column,
                other.type,
                kind,
                both(low, other.low, BinaryOperator.minBy(ColumnStatistics::compare)),
                both(high, other.high, BinaryOperator.maxBy(ColumnStatistics::compare)),
                nulls + other.nulls,
                both(distinct, other.distinct, Math::max),
                both(averageLength, other.averageLength, Math::max),
                both(longest, other.longest, Math::max),
                both(trues, other.trues, Long::sum),
                both(falses, other.falses, Long::sum),
                null,
                null,
                Math.max(analyzedTime, other.analyzedTime),
                null);
    }

    private static <T> @Nullable T both(@Nullable T one, @Nullable T other, BinaryOperator<T> combination) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return combination.apply(one, other);
    }

    private static int compare(Number one, Number other) {
        return one instanceof Double
                ? Double.compare(one.doubleValue(), other.doubleValue())
                : new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
    }
}

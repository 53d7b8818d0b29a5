package dev.tarn.lake.iceberg;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.schema.Column;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of an Iceberg view.
 *
 * @param columns the ids of those that it holds; the others are NULL
 * @param hidden the rows that a reader must skip
 */
public record ViewFile(
        String location, long bytes, Set<Integer> columns, FileStatistics statistics, DeletedRows hidden) {
    private static final int LONGEST_TEXT_BOUND = 32;

    boolean showsRows() {
        return statistics.rows() > hidden.count();
    }

    DataFile describe(List<Column> shown) {
        return DataFiles.builder(PartitionSpec.unpartitioned())
                .withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(bytes)
                .withMetrics(metrics(shown))
                .build();
    }

    private Metrics metrics(List<Column> shown) {
        long rows = statistics.rows();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, Long> nans = new HashMap<>();
        Map<Integer, ByteBuffer> least = new HashMap<>();
        Map<Integer, ByteBuffer> greatest = new HashMap<>();
        for (Column column : shown) {
            ColumnBounds bounds = boundsOf(column);
            if (bounds != null) {
                values.put(column.id(), rows);
                nulls.put(column.id(), bounds.nulls());
                // Tarn knows a greatest value only where there is no NaN.
                if (column.type().isFloating() && bounds.greatest() != null) {
                    nans.put(column.id(), 0L);
                }
                encode(bounds.least(), column, true).ifPresent(bound -> least.put(column.id(), bound));
                encode(bounds.greatest(), column, false).ifPresent(bound -> greatest.put(column.id(), bound));
            }
        }
        return new Metrics(rows, null, values, nulls, nans, least, greatest);
    }

    private @Nullable ColumnBounds boundsOf(Column column) {
        if (column.type().isNested()) {
            return null;
        }
        if (columns.contains(column.id())) {
            return statistics.bounds(column.id()).orElse(null);
        }
        return new ColumnBounds(null, null, statistics.rows());
    }

    private static Optional<ByteBuffer> encode(@Nullable Object bound, Column column, boolean isLeast) {
        return Optional.ofNullable(bound)
                // Where a copy holds a value's text, the bounds are those of the text.
                .map(value -> value instanceof String ? value : ViewSchema.value(value, column.type()))
                .map(value -> widened(value, isLeast))
                .map(value -> Conversions.toByteBuffer(ViewSchema.typeOf(column), value));
    }

    /** Iceberg puts -0.0 below 0.0, and Tarn's bounds do not tell them apart. */
    private static @Nullable Object widened(Object bound, boolean isLeast) {
        if (bound instanceof String text) {
            return isLeast
                    ? UnicodeUtil.truncateStringMin(text, LONGEST_TEXT_BOUND)
                    : UnicodeUtil.truncateStringMax(text, LONGEST_TEXT_BOUND);
        }
        if (bound instanceof Float number) {
            return (float) FileMetrics.withZeroSigned(number, isLeast);
        }
        return bound instanceof Double number ? (Object) FileMetrics.withZeroSigned(number, isLeast) : bound;
    }
}

package dev.tarn.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What pruning knows of a file without opening it.
 *
 * @param rowsByBucket the buckets that have rows in the file
 * @param leastKey a short key that no row's lies below; empty if unknown
 * @param greatestKey a short key that no row's lies above; empty if unknown
 * @param columns by column id; nothing is known of a column that is absent
 */
public record FileStatistics(
        Map<Integer, Long> rowsByBucket,
        List<@Nullable Object> leastKey,
        List<@Nullable Object> greatestKey,
        Map<Integer, ColumnBounds> columns) {

    public FileStatistics {
        rowsByBucket = Map.copyOf(rowsByBucket);
        leastKey = Collections.unmodifiableList(new ArrayList<>(leastKey));
        greatestKey = Collections.unmodifiableList(new ArrayList<>(greatestKey));
        columns = Map.copyOf(columns);
    }

    public long rows() {
        long rows = 0;
        for (long inBucket : rowsByBucket.values()) {
            rows += inBucket;
        }
        return rows;
    }
}

package dev.tarn.schema;

import java.io.Serializable;
import java.util.List;

/** The hash columns, in hashing order, or none for RANDOM; and the number of buckets that a new partition gets. */
public record Distribution(List<Integer> columnIds, int buckets) implements Serializable {
    public static final int DEFAULT_BUCKETS = 10;

    public Distribution {
        columnIds = List.copyOf(columnIds);
    }

    public static Distribution random(int buckets) {
        return new Distribution(List.of(), buckets);
    }

    public boolean isRandom() {
        return columnIds.isEmpty();
    }
}

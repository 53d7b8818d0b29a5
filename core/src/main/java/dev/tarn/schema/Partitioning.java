package dev.tarn.schema;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's PARTITION BY clause, without its partitions.
 *
 * @param auto whether writes make the partitions that they need
 * @param autoUnit the period of each automatic range
 */
public record Partitioning(
        Kind kind,
        List<Integer> columnIds,
        boolean auto,
        @Nullable CalendarUnit autoUnit) implements Serializable {
    /** The table has one partition, named like the table. */
    public static final Partitioning NONE = new Partitioning(Kind.NONE, List.of());

    public enum Kind {
        NONE,
        RANGE,
        LIST
    }

    public Partitioning {
        columnIds = List.copyOf(columnIds);
    }

    public Partitioning(Kind kind, List<Integer> columnIds) {
        this(kind, columnIds, false, null);
    }

    public boolean isPartitioned() {
        return kind != Kind.NONE;
    }
}

package dev.tarn.schema;

import java.util.List;

/** A table's PARTITION BY clause, without its partitions. */
public record Partitioning(Kind kind, List<Integer> columnIds) {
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

    public boolean isPartitioned() {
        return kind != Kind.NONE;
    }
}

package dev.tarn.formats;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a table outside the warehouse, in terms that another engine can follow. */
public sealed interface SharedRows {
    /** The numbers from 0, or one value as often. */
    record Numbers(long count, @Nullable Long constant) implements SharedRows {}

    /**
     * @param snapshot null for the metadata's current one, under its current schema
     * @param unfiltered the indexes of integer columns on which Iceberg must not be given a filter
     */
    record Iceberg(String metadataLocation, @Nullable Long snapshot, List<Cells> columns, Set<Integer> unfiltered)
            implements SharedRows {}

    /** The locations of the files, by where their columns come from. */
    record Parquet(Map<List<Cells>, List<String>> files) implements SharedRows {}

    /** Where a column's values come from. */
    sealed interface Cells {}

    /** @param zoned whether its timestamps are moments, which a query sees in its session's zone */
    record Stored(String name, boolean zoned) implements Cells {}

    record Fixed(@Nullable Object value) implements Cells {}

    /** Values that another engine would read differently, or not at all. */
    record Opaque() implements Cells {}
}

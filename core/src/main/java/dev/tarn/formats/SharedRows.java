package dev.tarn.formats;

import org.jspecify.annotations.Nullable;

/** The rows of a table, in terms that another engine can follow. */
public sealed interface SharedRows {
    /** The numbers from 0, or one value as often. */
    record Numbers(long count, @Nullable Long constant) implements SharedRows {}

    /** Rows that only Tarn has, and must send. */
    record Listed(RowSource rows) implements SharedRows {}

    /**
     * One version of an Iceberg table.
     *
     * @param snapshot null for the file's current one
     */
    record Iceberg(String metadataLocation, @Nullable Long snapshot) implements SharedRows {}
}

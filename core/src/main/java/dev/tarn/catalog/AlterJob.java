package dev.tarn.catalog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The record of a change of columns, a new rollup or a BUILD INDEX, for the scripts that poll.
 *
 * @param index the name of the rollup, of the table, or of the index
 * @param failure why it was given up, or null if it was made
 */
public record AlterJob(
        Kind kind,
        String index,
        long indexId,
        int schemaVersion,
        Instant began,
        @Nullable String failure) {
    public enum Kind {
        COLUMN,
        ROLLUP,
        INDEX
    }

    /** A job as the catalog lists it. */
    public record Listed(long id, String table, Instant ended, AlterJob job) {}

    public AlterJob failedWith(String reason) {
        return new AlterJob(kind, index, indexId, schemaVersion, began, reason);
    }
}

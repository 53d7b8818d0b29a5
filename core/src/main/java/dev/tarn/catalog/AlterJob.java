package dev.tarn.catalog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The record of a change of columns or of a new rollup, for the scripts that poll SHOW ALTER TABLE.
 *
 * @param index the name of the rollup, or of the table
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
        ROLLUP
    }

    /** A job as the catalog lists it. */
    public record Listed(long id, String table, Instant ended, AlterJob job) {}

    public AlterJob failedWith(String reason) {
        return new AlterJob(kind, index, indexId, schemaVersion, began, reason);
    }
}

package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;

/**
 * A definition changed after the statement took its snapshot, so that the old one can no longer be read or built on.
 * Whatever threw this changed nothing: run the statement again on a new snapshot.
 */
public final class StaleSnapshotException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StaleSnapshotException(String name) {
        super("Another statement changed " + name + " at the same moment");
    }

    /** The failure to report when the statement cannot be run again. */
    public TarnException toConflict() {
        return new TarnException(ErrorCode.CONFLICT, String.valueOf(getMessage()), "Run the statement again.")
                .because(this);
    }
}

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

    /** The same for a cause that running again cures just as well, such as a copy of a file that has failed. */
    public StaleSnapshotException(TarnException failure) {
        super(failure.reason(), failure);
    }

    /** The failure to report when the statement cannot be run again. */
    public TarnException toConflict() {
        if (getCause() instanceof TarnException failure) {
            return failure;
        }
        return new TarnException(ErrorCode.CONFLICT, String.valueOf(getMessage()), "Run the statement again.")
                .because(this);
    }
}

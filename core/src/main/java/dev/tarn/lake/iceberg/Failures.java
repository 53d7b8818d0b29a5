package dev.tarn.lake.iceberg;

import com.google.common.base.Throwables;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;

/** Words the failures of Iceberg's library. */
final class Failures {
    private Failures() {}

    static <T> T translate(String table, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            throw translated(table, failure);
        }
    }

    private static RuntimeException translated(String table, RuntimeException failure) {
        String subject = "the Iceberg table '" + table + "'";
        if (failure instanceof CommitStateUnknownException) {
            return new TarnException(
                            ErrorCode.COMMIT_UNKNOWN,
                            "The change to " + subject + " may or may not have been committed: "
                                    + Throwables.getRootCause(failure).getMessage(),
                            "Look at table_history before running the statement again.")
                    .because(failure);
        }
        // Manifests are read and written on other threads, which wrap what they meet.
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof TarnException known) {
                return known;
            }
        }
        if (failure instanceof CommitFailedException) {
            return conflict(table, failure);
        }
        return new TarnException(
                        ErrorCode.INVALID_FILE,
                        "Cannot use " + subject + ": " + failure.getMessage(),
                        "Its metadata may be damaged, or of a newer format.")
                .because(failure);
    }

    static TarnException conflict(String table, RuntimeException cause) {
        return new TarnException(
                        ErrorCode.CONFLICT,
                        "Other writers changed the Iceberg table '" + table + "' meanwhile",
                        "Nothing was written. Run the statement again.")
                .because(cause);
    }

    /** For work whose failure says that the statement asked for something impossible. */
    static <T> T checking(ErrorCode code, String fix, Supplier<T> work) {
        try {
            return work.get();
        } catch (ValidationException | IllegalArgumentException refusal) {
            throw new TarnException(code, String.valueOf(refusal.getMessage()), fix).because(refusal);
        }
    }
}

package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;

/** What became of one labelled load. {@code tableName} is empty once the table is gone. */
public record LoadRecord(long id, String label, long tableId, String tableName, State state) {
    /** Under Doris's names. */
    public enum State {
        PREPARE,
        PRECOMMITTED,
        VISIBLE,
        ABORTED
    }

    /** Connectors match this wording, and that of the next two. */
    public TarnException labelUsed() {
        return new TarnException(
                ErrorCode.CONFLICT,
                "Label [%s] has already been used, relate to txn [%d], status [%s]".formatted(label, id, state),
                "");
    }

    public TarnException notPrecommitted() {
        String status = state == State.PREPARE ? "still running" : "already " + Names.fold(state.name());
        return new TarnException(
                ErrorCode.CONFLICT, "transaction [" + id + "] is " + status + ", not pre-committed", "");
    }

    public static TarnException notFound(String idOrLabel) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, "transaction [" + idOrLabel + "] not found", "");
    }
}

package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The record of the latest EXPORT statements. It is not part of a snapshot. */
public final class ExportJobs {
    private static final int KEPT = 2000;

    public enum State {
        EXPORTING,
        FINISHED,
        CANCELLED
    }

    /** @param task what was asked for, as JSON */
    public record Request(String database, String label, String user, String task, String path, long timeoutSeconds) {}

    /** @param outcome the error of one that was cancelled, or the files of one that finished, as JSON */
    public record Job(
            long id,
            Request request,
            State state,
            Instant started,
            @Nullable Instant ended,
            String outcome) {}

    private final Metastore metastore;
    private final Locks locks;

    ExportJobs(Metastore metastore, Locks locks) {
        this.metastore = metastore;
        this.locks = locks;
    }

    /** Runs an export, which gives its outcome. It fails if one that was not cancelled has the same label. */
    public void run(Request request, InstantSource clock, Supplier<String> export) {
        cancelAbandoned();
        try (Locks.Held claim = locks.claimNew()) {
            long id = metastore.write(
                    (sql, version) -> insert(sql, version, claim.claimedId(), request, clock.instant()));
            String outcome;
            try {
                outcome = export.get();
            } catch (TarnException failure) {
                end(id, State.CANCELLED, clock.millis(), String.valueOf(failure.getMessage()));
                throw failure;
            }
            end(id, State.FINISHED, clock.millis(), outcome);
        }
    }

    /** Oldest first. */
    public List<Job> in(String database) {
        cancelAbandoned();
        return metastore.read(sql -> sql.list(
                "SELECT `JOB_ID`, `LABEL`, `USER_NAME`, `TASK`, `PATH`, `TIMEOUT`, `STATE`, `STARTED`, `ENDED`, `OUTCOME`"
                        + " FROM `TARN_EXPORTS` WHERE `DB_NAME` = ? ORDER BY `JOB_ID`",
                row -> new Job(
                        row.getLong(1),
                        new Request(
                                database,
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getLong(6)),
                        State.valueOf(row.getString(7)),
                        Instant.ofEpochMilli(row.getLong(8)),
                        row.getObject(9) == null ? null : Instant.ofEpochMilli(row.getLong(9)),
                        row.getString(10)),
                Names.fold(database)));
    }

    private static long insert(Sql sql, long id, long claim, Request request, Instant now) {
        String database = Names.fold(request.database());
        if (sql.exists(
                "SELECT 1 FROM `TARN_EXPORTS` WHERE `DB_NAME` = ? AND `LABEL` = ? AND `STATE` <> 'CANCELLED'",
                database,
                request.label())) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Label [" + request.label() + "] has already been used",
                    "Choose another.");
        }
        sql.insert(
                "TARN_EXPORTS",
                "JOB_ID, CLAIM_ID, DB_NAME, LABEL, USER_NAME, TASK, PATH, TIMEOUT, STATE, STARTED, OUTCOME",
                id,
                claim,
                database,
                request.label(),
                request.user(),
                request.task(),
                request.path(),
                request.timeoutSeconds(),
                State.EXPORTING.name(),
                now.toEpochMilli(),
                "");
        sql.update(
                "DELETE FROM `TARN_EXPORTS` WHERE `JOB_ID` <="
                        + " (SELECT `JOB_ID` FROM `TARN_EXPORTS` ORDER BY `JOB_ID` DESC LIMIT 1 OFFSET ?)",
                KEPT);
        return id;
    }

    private void cancelAbandoned() {
        record Running(long id, long claim) {}
        for (Running job : metastore.read(sql -> sql.list(
                "SELECT `JOB_ID`, `CLAIM_ID` FROM `TARN_EXPORTS` WHERE `STATE` = 'EXPORTING'",
                row -> new Running(row.getLong(1), row.getLong(2))))) {
            try (Locks.Held claim = locks.tryClaim(job.claim()).orElse(null)) {
                if (claim != null) {
                    end(job.id(), State.CANCELLED, null, "Its process ended before it did");
                }
            }
        }
    }

    private void end(long id, State state, @Nullable Long millis, String outcome) {
        metastore.update(sql -> sql.update(
                "UPDATE `TARN_EXPORTS` SET `STATE` = ?, `ENDED` = ?, `OUTCOME` = ? WHERE `JOB_ID` = ? AND `STATE` = 'EXPORTING'",
                state.name(),
                millis,
                outcome,
                id));
    }
}

package dev.tarn.catalog;

import dev.tarn.catalog.LoadRecord.State;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of TARN_LOADS at one moment. A prepared load that is past its time counts as aborted from then on. */
public final class LoadChanges {
    public static final String LABEL_LIFE_VARIABLE = "label_keep_max_second";
    public static final long DEFAULT_LABEL_SECONDS = 12 * 3600;

    private final Sql sql;
    private final long now;

    LoadChanges(Sql sql, Instant now) {
        this.sql = sql;
        this.now = now.toEpochMilli();
    }

    /** Ends the wait of a prepared load, or fails if something else has. */
    public void decide(Database database, long id, State outcome) {
        LoadRecord load = byId(database, id).orElseThrow(() -> LoadRecord.notFound(Long.toString(id)));
        if (load.state() != State.PRECOMMITTED) {
            throw load.notPrecommitted();
        }
        end(id, outcome);
    }

    void add(Database database, LoadRecord load, @Nullable Duration wait) {
        sql.insert(
                "TARN_LOADS",
                "TXN_ID, DB_ID, LABEL, TBL_ID, STATE, UNTIL_MILLIS",
                load.id(),
                database.id(),
                load.label(),
                load.tableId(),
                load.state().name(),
                now + (wait == null ? labelLife() : wait).toMillis());
    }

    Optional<LoadRecord> byId(Database database, long id) {
        return find(database, "`TXN_ID` = ?", id);
    }

    /** The load that holds the label, or else the last that did. */
    Optional<LoadRecord> byLabel(Database database, String label) {
        return find(database, "`LABEL` = ?", label);
    }

    boolean hasExpired() {
        return sql.exists("SELECT 1 FROM `TARN_LOADS` WHERE `UNTIL_MILLIS` <= ? LIMIT 1", now);
    }

    void expire() {
        sql.numbers("SELECT `TXN_ID` FROM `TARN_LOADS` WHERE `UNTIL_MILLIS` <= ? AND `STATE` = 'PRECOMMITTED'", now)
                .forEach(id -> end(id, State.ABORTED));
        sql.update("DELETE FROM `TARN_LOADS` WHERE `UNTIL_MILLIS` <= ?", now);
    }

    private void end(long id, State outcome) {
        sql.update(
                "UPDATE `TARN_LOADS` SET `STATE` = ?, `UNTIL_MILLIS` = ? WHERE `TXN_ID` = ?",
                outcome.name(),
                now + labelLife().toMillis(),
                id);
        if (outcome == State.ABORTED) {
            new ParkedWrites(sql).remove(id);
        }
    }

    private Duration labelLife() {
        return Duration.ofSeconds(sql.find(
                        "SELECT `VALUE` FROM `TARN_VARIABLES` WHERE `NAME` = ?",
                        row -> Long.parseLong(row.getString(1).strip()),
                        LABEL_LIFE_VARIABLE)
                .orElse(DEFAULT_LABEL_SECONDS));
    }

    private Optional<LoadRecord> find(Database database, String condition, Object value) {
        return sql
                .list(
                        "SELECT `TXN_ID`, `LABEL`, l.`TBL_ID`, coalesce(`TBL_NAME`, ''),"
                                + " CASE WHEN `STATE` = 'PRECOMMITTED' AND `UNTIL_MILLIS` <= ? THEN 'ABORTED'"
                                + " ELSE `STATE` END FROM `TARN_LOADS` l LEFT JOIN `TBLS` t ON t.`TBL_ID` = l.`TBL_ID`"
                                + " WHERE l.`DB_ID` = ? AND " + condition,
                        row -> new LoadRecord(
                                row.getLong(1),
                                row.getString(2),
                                row.getLong(3),
                                row.getString(4),
                                State.valueOf(row.getString(5))),
                        now,
                        database.id(),
                        value)
                .stream()
                .max(Comparator.comparing((LoadRecord load) -> load.state() != State.ABORTED)
                        .thenComparingLong(LoadRecord::id));
    }
}

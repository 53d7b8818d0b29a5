package dev.tarn.catalog;

import dev.tarn.schema.TableProperty;
import java.time.Duration;
import java.time.Instant;

/** How far back a table's versions can be read, and the removal of the rows that describe older ones. */
final class History {
    // Clean-up may be about to delete a file whose time is nearly up, so that one cannot get more.
    private static final Duration MARGIN = Duration.ofMinutes(1);
    // Those of dropped partitions belong to the recycle bin.
    private static final String KEPT_FILES =
            " WHERE `TBL_ID` = ? AND `TO_VERSION` IS NOT NULL AND `KEEP_UNTIL_MILLIS` > ?"
                    + " AND `PART_ID` IN (SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?)";

    private History() {}

    static Duration retention(Table table) {
        return Duration.ofSeconds(TableProperty.HISTORY_RETENTION_SECONDS.valueIn(
                table.definition().properties()));
    }

    static long oldestVersion(Sql sql, long tableId) {
        return sql.find(
                        "SELECT `OLDEST_VERSION` FROM `TARN_TABLE_STATE` WHERE `TBL_ID` = ?",
                        row -> row.getLong(1),
                        tableId)
                .orElse(0L);
    }

    static boolean isKept(Sql sql, long tableId, long version, Instant now) {
        return version >= oldestKept(sql, tableId, now);
    }

    /** Clean-up deletes a file before it says so, and so a file that it may delete counts as gone. */
    static long oldestKept(Sql sql, long tableId, Instant now) {
        long expired = sql.number(
                "SELECT coalesce(max(`TO_VERSION`), 0) FROM `TARN_FILES`"
                        + " WHERE `TBL_ID` = ? AND `TO_VERSION` > 0 AND `KEEP_UNTIL_MILLIS` <= ?",
                tableId,
                now.toEpochMilli());
        return Math.max(expired, oldestVersion(sql, tableId));
    }

    /** Starts the history afresh, after DDL that took rows away or brought them in. A partition's time marks when. */
    static void cut(Transaction transaction, long tableId) {
        transaction.sql().update("""
                INSERT INTO `TARN_PARTITION_VERSIONS` (`PART_ID`, `VERSION`, `TBL_ID`, `VISIBLE_VERSION`, `COMMIT_MILLIS`)
                SELECT `PART_ID`, ?, `TBL_ID`, `VISIBLE_VERSION`, ? FROM `TARN_PARTITION_VERSIONS`
                WHERE `TBL_ID` = ? ORDER BY `VERSION` DESC LIMIT 1 ON CONFLICT DO NOTHING
                """, transaction.version(), transaction.time().toEpochMilli(), tableId);
        end(transaction, tableId);
    }

    /** Gives up every earlier version, and so the files that were kept only for them. */
    static void end(Transaction transaction, long tableId) {
        forgetBefore(transaction.sql(), tableId, transaction.version());
        transaction.sql().update("UPDATE `TARN_FILES` SET `KEEP_UNTIL_MILLIS` = 0" + KEPT_FILES, tableId, 0, tableId);
    }

    /** Keeps the files that are retired already for so much longer, or shorter. */
    static void shiftRetention(Transaction transaction, long tableId, Duration shift) {
        long safeFrom = shift.isNegative() ? 0 : transaction.time().plus(MARGIN).toEpochMilli();
        transaction
                .sql()
                .update(
                        "UPDATE `TARN_FILES` SET `KEEP_UNTIL_MILLIS` = `KEEP_UNTIL_MILLIS` + ?" + KEPT_FILES,
                        shift.toMillis(),
                        tableId,
                        safeFrom,
                        tableId);
    }

    /** Gives up the versions before this one, which no statement may be reading. */
    static void forgetBefore(Sql sql, long tableId, long version) {
        if (version <= oldestVersion(sql, tableId)) {
            return;
        }
        sql.update("""
                INSERT INTO `TARN_TABLE_STATE` (`TBL_ID`, `OLDEST_VERSION`) VALUES (?, ?)
                ON CONFLICT (`TBL_ID`) DO UPDATE SET `OLDEST_VERSION` = excluded.`OLDEST_VERSION`
                """, tableId, version);
        sql.update("""
                DELETE FROM `TARN_PARTITION_VERSIONS` AS old WHERE `TBL_ID` = ? AND `VERSION` < ? AND EXISTS (
                    SELECT 1 FROM `TARN_PARTITION_VERSIONS`
                    WHERE `PART_ID` = old.`PART_ID` AND `VERSION` > old.`VERSION` AND `VERSION` <= ?
                        AND (`VISIBLE_VERSION` > old.`VISIBLE_VERSION` OR `COMMIT_MILLIS` > old.`COMMIT_MILLIS`))
                """, tableId, version, version);
        sql.numbers("""
                SELECT `FILE_ID` FROM `TARN_DELETED_ROWS` WHERE `TBL_ID` = ? AND `VERSION` <= ?
                GROUP BY `FILE_ID` HAVING count(*) > 1
                """, tableId, version).forEach(file -> foldDeletedRows(sql, tableId, file, version));
    }

    private static void foldDeletedRows(Sql sql, long tableId, long fileId, long version) {
        DeletedRows all = DeletedRows.union(sql.list(
                "DELETE FROM `TARN_DELETED_ROWS` WHERE `FILE_ID` = ? AND `VERSION` <= ? RETURNING `POSITIONS`",
                row -> DeletedRows.decode(row.getBytes(1)),
                fileId,
                version));
        sql.insert("TARN_DELETED_ROWS", "FILE_ID, VERSION, TBL_ID, POSITIONS", fileId, version, tableId, all.encode());
    }
}

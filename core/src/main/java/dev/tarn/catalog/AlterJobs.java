package dev.tarn.catalog;

import java.time.Instant;
import java.util.List;

/** The latest {@link AlterJob}s of each table, as rows. */
final class AlterJobs {
    private static final int MOST_PER_TABLE = 100;

    private AlterJobs() {}

    /** A table that is gone gets none. */
    static void insert(Transaction transaction, long tableId, AlterJob job) {
        Sql sql = transaction.sql();
        if (!sql.exists("SELECT 1 FROM `TBLS` WHERE `TBL_ID` = ?", tableId)) {
            return;
        }
        sql.insert(
                "TARN_ALTER_JOBS",
                "JOB_ID, TBL_ID, KIND, INDEX_NAME, INDEX_ID, SCHEMA_VERSION, BEGIN_MILLIS, END_MILLIS, FAILURE",
                Sequence.ALTER_JOB.next(sql),
                tableId,
                job.kind().name(),
                job.index(),
                job.indexId(),
                job.schemaVersion(),
                job.began().toEpochMilli(),
                transaction.time().toEpochMilli(),
                job.failure());
        sql.update("""
                DELETE FROM `TARN_ALTER_JOBS` WHERE `TBL_ID` = ? AND `JOB_ID` NOT IN (
                    SELECT `JOB_ID` FROM `TARN_ALTER_JOBS` WHERE `TBL_ID` = ? ORDER BY `JOB_ID` DESC LIMIT ?)
                """, tableId, tableId, MOST_PER_TABLE);
    }

    static List<AlterJob.Listed> read(Sql sql, long databaseId, AlterJob.Kind kind) {
        Sql.Reader<AlterJob.Listed> job = row -> new AlterJob.Listed(
                row.getLong(1),
                row.getString(2),
                Instant.ofEpochMilli(row.getLong(3)),
                new AlterJob(
                        kind,
                        row.getString(4),
                        row.getLong(5),
                        row.getInt(6),
                        Instant.ofEpochMilli(row.getLong(7)),
                        row.getString(8)));
        return sql.list("""
                SELECT `JOB_ID`, `TYPED_NAME`, `END_MILLIS`, `INDEX_NAME`, `INDEX_ID`, `SCHEMA_VERSION`, `BEGIN_MILLIS`, `FAILURE`
                FROM `TARN_ALTER_JOBS` JOIN `TBLS` USING (`TBL_ID`) JOIN `TARN_RELATIONS` USING (`TBL_ID`)
                WHERE `DB_ID` = ? AND `KIND` = ? ORDER BY `JOB_ID`
                """, job, databaseId, kind.name());
    }
}

package dev.tarn.catalog;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One state of a table's rows that can still be read.
 *
 * @param id the catalog version that made it
 * @param lastVersion the last catalog version at which it held, whose files are kept longest
 */
public record TableSnapshot(long id, Instant made, long lastVersion) {
    /** Those that were current at some time within the table's retention, oldest first. */
    static List<TableSnapshot> readAll(Sql sql, Table table, long version, Instant now) {
        // Compaction repeats a partition's visible version and time.
        List<TableSnapshot> writes = sql.list(
                """
                SELECT `FIRST`, max(`COMMIT_MILLIS`) FROM (
                    SELECT min(`VERSION`) AS `FIRST`, `COMMIT_MILLIS` FROM `TARN_PARTITION_VERSIONS`
                    WHERE `TBL_ID` = ? AND `VERSION` <= ? GROUP BY `PART_ID`, `VISIBLE_VERSION`, `COMMIT_MILLIS`) writes
                GROUP BY `FIRST` ORDER BY `FIRST` DESC
                """,
                row -> new TableSnapshot(row.getLong(1), Instant.ofEpochMilli(row.getLong(2)), version),
                table.id(),
                version);
        long oldest = History.oldestKept(sql, table.id(), now);
        Instant horizon = now.minus(History.retention(table));
        List<TableSnapshot> kept = new ArrayList<>();
        long last = version;
        for (TableSnapshot write : writes) {
            kept.add(new TableSnapshot(write.id(), write.made(), last));
            last = write.id() - 1;
            if (last < oldest || !write.made().isAfter(horizon)) {
                break;
            }
        }
        return Lists.reverse(kept);
    }
}

package dev.tarn.catalog;

import java.util.ArrayList;
import java.util.List;

/**
 * A rule of the catalog that no constraint of its database holds.
 *
 * @param fault what is wrong with each thing that the query lists
 */
record Invariant(String fault, String query) {
    private static final int MOST_NAMED = 5;
    private static final String NOW = "(SELECT `VERSION` FROM `TARN_WAREHOUSE`)";
    private static final List<Invariant> ALL = List.of(
            new Invariant("Live files belong to no partition of their table", """
                    SELECT `FILE_ID` FROM `TARN_FILES` f WHERE `TO_VERSION` IS NULL AND NOT EXISTS (
                        SELECT 1 FROM `PARTITIONS` WHERE `PART_ID` = f.`PART_ID` AND `TBL_ID` + 0 = f.`TBL_ID`)"""),
            new Invariant("Live files belong to no rollup of their table", """
                    SELECT `FILE_ID` FROM `TARN_FILES` f WHERE `TO_VERSION` IS NULL AND `INDEX_ID` <> 0 AND NOT EXISTS (
                        SELECT 1 FROM `TARN_ROLLUPS` WHERE `TBL_ID` = f.`TBL_ID` AND `ROLLUP_ID` = f.`INDEX_ID`)"""),
            new Invariant(
                    "Files have versions that are out of order",
                    "SELECT `FILE_ID` FROM `TARN_FILES` WHERE coalesce(`TO_VERSION`, `FROM_VERSION`) NOT BETWEEN `FROM_VERSION` AND "
                            + NOW),
            new Invariant("Files have neither a folder, a path and a checksum, nor their rows", """
                    SELECT `FILE_ID` FROM `TARN_FILES` WHERE CASE WHEN `PATH` IS NULL THEN `INLINE_ROWS` IS NULL
                        ELSE `FOLDER_ID` IS NULL OR `CRC32C` IS NULL END"""),
            new Invariant("Live files are listed twice", """
                    SELECT max(`FILE_ID`) FROM `TARN_FILES` WHERE `TO_VERSION` IS NULL AND `PATH` IS NOT NULL
                    GROUP BY `PATH` HAVING count(*) > 1"""),
            new Invariant(
                    "Files lie in folders that clean-up takes for abandoned",
                    "SELECT `FILE_ID` FROM `TARN_FILES` JOIN `TARN_FOLDERS` USING (`FOLDER_ID`) WHERE NOT `HAS_FILES`"),
            new Invariant("Live files have copies that clean-up takes for surplus", """
                    SELECT `FILE_ID` FROM `TARN_LEFTOVERS` JOIN `TARN_COPIES` USING (`PATH`, `BACKEND_ID`)
                    JOIN `TARN_FILES` USING (`PATH`) WHERE `TO_VERSION` IS NULL"""),
            new Invariant("Files have deleted rows of another table, or of a version to come", """
                    SELECT `FILE_ID` FROM `TARN_DELETED_ROWS` d JOIN `TARN_FILES` f USING (`FILE_ID`)
                    WHERE d.`TBL_ID` <> f.`TBL_ID` OR `VERSION` >\s""" + NOW),
            new Invariant("Partitions lack a tablet for each bucket", """
                    SELECT `PART_ID` FROM `TARN_PARTITIONS` JOIN `PARTITIONS` p USING (`PART_ID`) JOIN `SDS` USING (`SD_ID`)
                    WHERE `NUM_BUCKETS` <> (SELECT count(*) FROM `TARN_TABLETS` WHERE `PART_ID` = p.`PART_ID`)"""),
            new Invariant("Partitions have no version", """
                    SELECT `PART_ID` FROM `TARN_PARTITIONS` p
                    WHERE NOT EXISTS (SELECT 1 FROM `TARN_PARTITION_VERSIONS` WHERE `PART_ID` = p.`PART_ID`)"""),
            new Invariant("Tables have no definition", """
                    SELECT `TBL_ID` FROM `TBLS` t WHERE NOT EXISTS (
                        SELECT 1 FROM `TARN_RELATIONS` WHERE `TBL_ID` = t.`TBL_ID` AND (`IS_FOREIGN`
                            OR `TBL_ID` IN (SELECT `TBL_ID` FROM `TARN_TABLES` UNION ALL SELECT `TBL_ID` FROM `TARN_VIEWS`)))"""),
            new Invariant("Tables are neither in a database nor in the recycle bin", """
                    SELECT `TBL_ID` FROM `TBLS` t WHERE `DB_ID` IS NULL
                    AND NOT EXISTS (SELECT 1 FROM `TARN_RECYCLED` WHERE `KIND` = 'TABLE' AND `OBJECT_ID` = t.`TBL_ID`)"""),
            counted(Sequence.FILE, "TARN_FILES", "FILE_ID"),
            counted(Sequence.TABLE, "TBLS", "TBL_ID"),
            counted(Sequence.PARTITION, "PARTITIONS", "PART_ID"),
            counted(Sequence.TABLET, "TARN_TABLETS", "TABLET_ID"));

    /** A line for each rule that does not hold. */
    static List<String> broken(Sql sql) {
        List<String> faults = new ArrayList<>();
        for (Invariant rule : ALL) {
            List<Long> ids = sql.numbers(rule.query + " ORDER BY 1 LIMIT " + MOST_NAMED);
            if (!ids.isEmpty()) {
                faults.add(rule.fault + ", such as " + ids);
            }
        }
        return faults;
    }

    private static Invariant counted(Sequence sequence, String table, String column) {
        return new Invariant(
                "Rows of " + table + " have ids that will be given out again",
                "SELECT `%2$s` FROM `%1$s` WHERE `%2$s` >= coalesce((SELECT `NEXT_VAL` FROM `SEQUENCE_TABLE` WHERE `SEQUENCE_NAME` = '%3$s'), 1)"
                        .formatted(table, column, sequence.key()));
    }
}

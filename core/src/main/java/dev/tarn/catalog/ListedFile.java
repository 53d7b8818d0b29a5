package dev.tarn.catalog;

import com.google.common.collect.Maps;
import dev.tarn.storage.StoredFile;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A data file and its copies, by backend or resource.
 *
 * @param live false for one that is only kept for the past or for the recycle bin
 * @param buckets those that have rows in it
 */
public record ListedFile(
        StoredFile file,
        long partitionId,
        long indexId,
        boolean live,
        Instant written,
        Set<Integer> buckets,
        Map<Long, Copy> copies) {
    /** @param checked when it was written, or last read through to its checksum */
    public record Copy(Instant checked, boolean damaged) {}

    public Set<Long> goodCopies() {
        return Set.copyOf(Maps.filterValues(copies, copy -> !copy.damaged()).keySet());
    }

    static List<ListedFile> ofTable(Sql sql, long tableId) {
        return read(sql, "f.`TBL_ID` = ?", tableId);
    }

    static List<ListedFile> ofPartition(Sql sql, long partitionId) {
        return read(sql, "`PART_ID` = ?", partitionId);
    }

    static List<ListedFile> inFolders(Sql sql, List<Long> folderIds) {
        return read(sql, "f.`FOLDER_ID` IS NOT NULL AND f.`FOLDER_ID` IN (?...)", folderIds);
    }

    /** A file that a rollback has listed again counts as its newest row says. */
    private static List<ListedFile> read(Sql sql, String condition, Object argument) {
        Map<String, Map<Long, Copy>> copies = new HashMap<>();
        sql.each(
                "SELECT `PATH`, `BACKEND_ID`, `CHECKED_MILLIS`, `DAMAGED` FROM `TARN_FILES` f JOIN `TARN_COPIES` USING (`PATH`) WHERE "
                        + condition,
                row -> copies.computeIfAbsent(row.getString(1), path -> new TreeMap<>())
                        .put(row.getLong(2), new Copy(Instant.ofEpochMilli(row.getLong(3)), row.getBoolean(4))),
                argument);
        Map<String, ListedFile> files = new LinkedHashMap<>();
        sql.each(
                """
                SELECT `PATH`, `BYTES`, `CRC32C`, `PART_ID`, `INDEX_ID`, `TO_VERSION` IS NULL, `WRITTEN_MILLIS`, `STATISTICS`
                FROM `TARN_FILES` f JOIN `TARN_FOLDERS` USING (`FOLDER_ID`) WHERE %s ORDER BY `FILE_ID`
                """.formatted(condition),
                row -> files.put(
                        row.getString(1),
                        new ListedFile(
                                new StoredFile(row.getString(1), row.getLong(2), row.getLong(3)),
                                row.getLong(4),
                                row.getLong(5),
                                row.getBoolean(6),
                                Instant.ofEpochMilli(row.getLong(7)),
                                new FileStatistics(row.getBytes(8))
                                        .rowsByBucket()
                                        .keySet(),
                                copies.getOrDefault(row.getString(1), Map.of()))),
                argument);
        return List.copyOf(files.values());
    }
}

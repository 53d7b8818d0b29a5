package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.storage.StoredFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Takes a table's partitions from the version at which they are known to the version wanted, reading only what lies
 * between the two. Knowing nothing is version 0. The wanted version is the older one when a later statement got here
 * first.
 */
final class PartitionLoader {
    private static final String CHANGED =
            "IN (SELECT `PART_ID` FROM `TARN_PARTITION_VERSIONS` WHERE `TBL_ID` = ? AND `VERSION` > ? AND `VERSION` <= ?)";

    private final Sql sql;
    private final long tableId;
    private final long known;
    private final long wanted;

    PartitionLoader(Sql sql, long tableId, long known, long wanted) {
        this.sql = sql;
        this.tableId = tableId;
        this.known = known;
        this.wanted = wanted;
    }

    /** After DDL: the partitions that remain, and the new ones without their files. */
    List<Partition> relist(List<Partition> old) {
        Map<Long, Partition> byId = new HashMap<>();
        for (Partition partition : old) {
            byId.put(partition.id(), partition);
        }
        Parameters.Found parameters = Parameters.PARTITION.readWhere(sql, CHANGED, tableId, known, wanted);
        Sql.Visitor added = row -> {
            long id = row.getLong(1);
            PartitionDefinition definition = new PartitionDefinition(
                    row.getString(2), Encodings.decodeBounds(row.getBytes(3)), row.getInt(4), parameters.of(id));
            byId.putIfAbsent(id, Partition.empty(id, definition, Instant.EPOCH));
        };
        sql.each("""
                SELECT `PART_ID`, `TYPED_NAME`, `BOUNDS`, `NUM_BUCKETS`
                FROM `PARTITIONS` JOIN `TARN_PARTITIONS` USING (`PART_ID`) JOIN `SDS` USING (`SD_ID`) WHERE `PART_ID`
                """ + CHANGED, added, tableId, known, wanted);
        return sql.list(
                "SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ? ORDER BY 1",
                row -> Objects.requireNonNull(byId.get(row.getLong(1))),
                tableId);
    }

    /** The same partitions with their files and visible versions as wanted. */
    List<Partition> withFiles(List<Partition> partitions) {
        Map<Long, Visible> changed = readVisibleVersions();
        if (changed.isEmpty()) {
            return partitions;
        }
        Map<Long, List<DataFile>> added = readAddedFiles();
        List<Partition> result = new ArrayList<>(partitions.size());
        for (Partition partition : partitions) {
            Visible visible = changed.get(partition.id());
            result.add(
                    visible == null
                            ? partition
                            : move(partition, visible, added.getOrDefault(partition.id(), List.of())));
        }
        return result;
    }

    private record Visible(long version, Instant time) {}

    private Partition move(Partition partition, Visible visible, List<DataFile> added) {
        List<DataFile> files = new ArrayList<>(partition.files());
        files.removeIf(file -> file.fromVersion() > wanted);
        files.addAll(added);
        return new Partition(partition.id(), partition.definition(), visible.version(), visible.time(), files);
    }

    private Map<Long, Visible> readVisibleVersions() {
        Map<Long, Visible> visible = new HashMap<>();
        Sql.Visitor latest =
                row -> visible.put(row.getLong(1), new Visible(row.getLong(2), Instant.ofEpochMilli(row.getLong(3))));
        sql.each("""
                SELECT v.`PART_ID`, `VISIBLE_VERSION`, `COMMIT_MILLIS`
                FROM (SELECT DISTINCT `PART_ID` FROM `TARN_PARTITION_VERSIONS`
                    WHERE `TBL_ID` = ? AND `VERSION` > ? AND `VERSION` <= ?) changed
                CROSS JOIN `TARN_PARTITION_VERSIONS` v
                WHERE v.`PART_ID` = changed.`PART_ID` AND v.`VERSION` = (
                    SELECT max(`VERSION`) FROM `TARN_PARTITION_VERSIONS`
                    WHERE `PART_ID` = changed.`PART_ID` AND `VERSION` <= ?)
                """, latest, tableId, Math.min(known, wanted), Math.max(known, wanted), wanted);
        return visible;
    }

    // Files retire only with their partition, so none of a listed partition's needs taking away.
    private Map<Long, List<DataFile>> readAddedFiles() {
        Map<Long, List<DataFile>> files = new HashMap<>();
        Sql.Visitor added = row -> files.computeIfAbsent(row.getLong(1), partition -> new ArrayList<>())
                .add(new DataFile(
                        row.getLong(2),
                        row.getLong(3),
                        row.getInt(4),
                        new StoredFile(row.getString(5), row.getLong(6), row.getLong(7)),
                        Encodings.decodeStatistics(row.getBytes(8))));
        sql.each("""
                SELECT `PART_ID`, `FILE_ID`, `FROM_VERSION`, `SCHEMA_VERSION`, `PATH`, `BYTES`, `CRC32C`, `STATISTICS`
                FROM `TARN_FILES`
                WHERE `TBL_ID` = ? AND `FROM_VERSION` > ? AND `FROM_VERSION` <= ? AND `TO_VERSION` IS NULL
                ORDER BY `FROM_VERSION`, `FILE_ID`
                """, added, tableId, known, wanted);
        return files;
    }
}

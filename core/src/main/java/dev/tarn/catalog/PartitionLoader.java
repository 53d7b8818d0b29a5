package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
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
            byId.merge(id, Partition.empty(id, definition, Instant.EPOCH), (kept, fresh) -> kept.definedAs(definition));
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
        FileDifference difference = new FileDifference(sql, tableId, known, wanted);
        List<Partition> result = new ArrayList<>(partitions.size());
        for (Partition partition : partitions) {
            Visible visible = changed.get(partition.id());
            result.add(
                    visible == null
                            ? partition
                            : partition
                                    .holding(difference.applyTo(partition), Table.BASE_INDEX)
                                    .visibleAs(visible.version(), visible.time()));
        }
        return result;
    }

    /** A partition that did not exist yet has version 0. */
    private record Visible(long version, Instant time) {}

    private Map<Long, Visible> readVisibleVersions() {
        Map<Long, Visible> visible = new HashMap<>();
        Sql.Visitor latest =
                row -> visible.put(row.getLong(1), new Visible(row.getLong(2), Instant.ofEpochMilli(row.getLong(3))));
        String versions = """
                SELECT changed.`PART_ID`, `VISIBLE_VERSION`, `COMMIT_MILLIS`
                FROM (%s) changed LEFT JOIN `TARN_PARTITION_VERSIONS` v
                ON v.`PART_ID` = changed.`PART_ID` AND v.`VERSION` = (
                    SELECT max(`VERSION`) FROM `TARN_PARTITION_VERSIONS`
                    WHERE `PART_ID` = changed.`PART_ID` AND `VERSION` <= ?)
                """;
        if (known == 0) {
            sql.each(
                    versions.replace("%s", "SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?"),
                    latest,
                    tableId,
                    wanted);
        } else {
            String touched =
                    "SELECT DISTINCT `PART_ID` FROM `TARN_PARTITION_VERSIONS` WHERE `TBL_ID` = ? AND `VERSION` > ? AND `VERSION` <= ?";
            sql.each(
                    versions.replace("%s", touched),
                    latest,
                    tableId,
                    Math.min(known, wanted),
                    Math.max(known, wanted),
                    wanted);
        }
        return visible;
    }
}

package dev.tarn.catalog;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A partition as placement sees it. Its tablets stand in the order of their buckets. */
public record PlacedPartition(
        long id, int buckets, Map<String, String> properties, Instant lastWrite, List<Tablet> tablets) {
    /** Those of the table, by id, each with its share of these tablets. */
    static List<PlacedPartition> read(Sql sql, long tableId, List<Tablet> tablets) {
        Map<Long, List<Tablet>> byPartition = tablets.stream().collect(Collectors.groupingBy(Tablet::partitionId));
        Parameters.Found parameters = Parameters.PARTITION.readWhere(
                sql, "IN (SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?)", tableId);
        return sql.list(
                """
                SELECT `PART_ID`, `NUM_BUCKETS`, (
                    SELECT `COMMIT_MILLIS` FROM `TARN_PARTITION_VERSIONS` WHERE `PART_ID` = p.`PART_ID`
                    ORDER BY `VERSION` DESC LIMIT 1)
                FROM `PARTITIONS` p JOIN `SDS` USING (`SD_ID`) WHERE `TBL_ID` = ? ORDER BY 1
                """,
                row -> new PlacedPartition(
                        row.getLong(1),
                        row.getInt(2),
                        parameters.of(row.getLong(1)),
                        Instant.ofEpochMilli(row.getLong(3)),
                        byPartition.getOrDefault(row.getLong(1), List.of())),
                tableId);
    }

    public List<Set<Long>> layout() {
        return tablets.stream().map(Tablet::backends).toList();
    }

    /** The backends that need a file with rows of these buckets. */
    public Set<Long> backendsOf(Collection<Integer> held) {
        return held.stream()
                .flatMap(bucket -> tablets.get(bucket).backends().stream())
                .collect(Collectors.toSet());
    }
}

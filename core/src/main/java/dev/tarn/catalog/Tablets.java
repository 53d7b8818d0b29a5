package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.ReplicaAllocation;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tablets and their replicas as rows, and the choice of backends for new ones. */
final class Tablets {
    /** One statement writes all its rows while other writers wait. */
    static final long MOST_PER_STATEMENT = 2_000_000;

    private Tablets() {}

    static void requireWithinLimit(List<PartitionDefinition> partitions) {
        long tablets =
                partitions.stream().mapToLong(PartitionDefinition::buckets).sum();
        if (tablets > MOST_PER_STATEMENT) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement would make " + tablets + " tablets, and the limit is " + MOST_PER_STATEMENT,
                    "Use fewer buckets, or fewer partitions at a time.");
        }
    }

    static void insert(Sql sql, List<Partition> partitions) {
        List<Backend> backends = Globals.readBackends(sql);
        for (Partition partition : partitions) {
            int buckets = partition.definition().buckets();
            ReplicaAllocation allocation = partition.definition().replicas();
            long tablet = Sequence.TABLET.take(sql, buckets);
            long replica = Sequence.REPLICA.take(sql, (long) buckets * allocation.total());
            for (int bucket = 0; bucket < buckets; bucket++, tablet++) {
                sql.insert("TARN_TABLETS", "TABLET_ID, PART_ID, BUCKET", tablet, partition.id(), bucket);
                for (Backend backend : place(tablet, allocation, backends)) {
                    sql.insert("TARN_REPLICAS", "TABLET_ID, BACKEND_ID, REPLICA_ID", tablet, backend.id(), replica++);
                }
            }
        }
    }

    static List<Tablet> read(Sql sql, long tableId) {
        Map<Long, List<Tablet.Replica>> replicas = new HashMap<>();
        Sql.Visitor replica = row -> replicas.computeIfAbsent(row.getLong(1), tablet -> new ArrayList<>())
                .add(new Tablet.Replica(row.getLong(2), row.getLong(3)));
        sql.each("""
                SELECT `TABLET_ID`, `REPLICA_ID`, `BACKEND_ID`
                FROM `PARTITIONS` JOIN `TARN_TABLETS` USING (`PART_ID`) JOIN `TARN_REPLICAS` USING (`TABLET_ID`)
                WHERE `TBL_ID` = ? ORDER BY `REPLICA_ID`
                """, replica, tableId);
        Sql.Reader<Tablet> tablet = row -> new Tablet(
                row.getLong(1), row.getLong(2), row.getInt(3), replicas.getOrDefault(row.getLong(1), List.of()));
        return sql.list("""
                SELECT `TABLET_ID`, `PART_ID`, `BUCKET` FROM `PARTITIONS` JOIN `TARN_TABLETS` USING (`PART_ID`)
                WHERE `TBL_ID` = ? ORDER BY `PART_ID`, `BUCKET`
                """, tablet, tableId);
    }

    /** Distinct backends of each tag, in turn by tablet id. */
    private static List<Backend> place(long tablet, ReplicaAllocation allocation, List<Backend> backends) {
        List<Backend> chosen = new ArrayList<>();
        allocation.copiesByTag().forEach((tag, copies) -> {
            List<Backend> tagged = new ArrayList<>(backends);
            tagged.removeIf(backend -> !backend.tag().equals(tag));
            if (tagged.size() < copies) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Failed to find enough backends: " + copies + " with the tag '" + tag
                                + "' are needed, and there are " + tagged.size(),
                        "Ask for fewer replicas.");
            }
            for (int copy = 0; copy < copies; copy++) {
                chosen.add(tagged.get((int) ((tablet + copy) % tagged.size())));
            }
        });
        return chosen;
    }
}

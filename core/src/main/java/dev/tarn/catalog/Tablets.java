package dev.tarn.catalog;

import com.google.common.collect.Sets;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tablets and their replicas as rows. A rollup's tablets lie with those of its table, and have no rows of their own. */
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

    /** Gives each partition, by id, the tablets of its layout. */
    static List<Tablet> insert(Sql sql, Map<Long, List<Set<Long>>> layouts) {
        List<Set<Long>> all = layouts.values().stream().flatMap(List::stream).toList();
        long id = Sequence.TABLET.take(sql, all.size());
        long replicaId =
                Sequence.REPLICA.take(sql, all.stream().mapToLong(Set::size).sum());
        List<Tablet> tablets = new ArrayList<>();
        for (Map.Entry<Long, List<Set<Long>>> layout : layouts.entrySet()) {
            for (int bucket = 0; bucket < layout.getValue().size(); bucket++, id++) {
                sql.insert("TARN_TABLETS", "TABLET_ID, PART_ID, BUCKET", id, layout.getKey(), bucket);
                List<Tablet.Replica> replicas = new ArrayList<>();
                for (long backend : layout.getValue().get(bucket)) {
                    replicas.add(insertReplica(sql, id, backend, replicaId++));
                }
                tablets.add(new Tablet(id, layout.getKey(), bucket, replicas));
            }
        }
        return tablets;
    }

    /** Gives the tablet these backends, unless it has been dropped. */
    static void move(Sql sql, Tablet tablet, Set<Long> backends) {
        if (!sql.exists("SELECT 1 FROM `TARN_TABLETS` WHERE `TABLET_ID` = ?", tablet.id())) {
            return;
        }
        for (long gone : Sets.difference(tablet.backends(), backends)) {
            sql.update("DELETE FROM `TARN_REPLICAS` WHERE `TABLET_ID` = ? AND `BACKEND_ID` = ?", tablet.id(), gone);
        }
        for (long added : Sets.difference(backends, tablet.backends())) {
            insertReplica(sql, tablet.id(), added, Sequence.REPLICA.next(sql));
        }
    }

    /** By partition, then bucket. */
    static List<Tablet> read(Sql sql, long tableId) {
        return readWhere(sql, "`TBL_ID`", tableId);
    }

    /** Empty if the partition has no tablets, as a draft has none. */
    static List<Set<Long>> layout(Sql sql, long partitionId) {
        return readWhere(sql, "`PART_ID`", partitionId).stream()
                .map(Tablet::backends)
                .toList();
    }

    private static List<Tablet> readWhere(Sql sql, String column, long id) {
        String tablets = " FROM `PARTITIONS` JOIN `TARN_TABLETS` USING (`PART_ID`)";
        Map<Long, List<Tablet.Replica>> replicas = new HashMap<>();
        sql.each(
                "SELECT `TABLET_ID`, `REPLICA_ID`, `BACKEND_ID`" + tablets
                        + " JOIN `TARN_REPLICAS` USING (`TABLET_ID`) WHERE " + column + " = ? ORDER BY `REPLICA_ID`",
                row -> replicas.computeIfAbsent(row.getLong(1), tablet -> new ArrayList<>())
                        .add(new Tablet.Replica(row.getLong(2), row.getLong(3))),
                id);
        return sql.list(
                "SELECT `TABLET_ID`, `PART_ID`, `BUCKET`" + tablets + " WHERE " + column
                        + " = ? ORDER BY `PART_ID`, `BUCKET`",
                row -> new Tablet(
                        row.getLong(1),
                        row.getLong(2),
                        row.getInt(3),
                        replicas.getOrDefault(row.getLong(1), List.of())),
                id);
    }

    private static Tablet.Replica insertReplica(Sql sql, long tablet, long backend, long id) {
        sql.insert("TARN_REPLICAS", "TABLET_ID, BACKEND_ID, REPLICA_ID", tablet, backend, id);
        return new Tablet.Replica(id, backend);
    }
}

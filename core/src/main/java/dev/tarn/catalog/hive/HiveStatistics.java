package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.catalog.hive.StatisticsRows.Level;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Statistics of columns, kept apart for each engine that made them. Tables go by id, so Tarn's own can have some too;
 * their partitions go by their names in lower case.
 */
public final class HiveStatistics {
    /** The engine of clients that name none. */
    public static final String DEFAULT_ENGINE = "hive";

    private final HiveStore store;

    HiveStatistics(HiveStore store) {
        this.store = store;
    }

    /** In order of the columns' names. */
    public List<ColumnStatistics> ofTable(long tableId, String engine) {
        return store.read(sql -> StatisticsRows.ofTable(sql, tableId, engine));
    }

    /** By the partitions' names. One without any is left out. */
    public Map<String, List<ColumnStatistics>> ofPartitions(
            long tableId, String engine, Collection<String> partitions) {
        return store.read(sql -> StatisticsRows.ofPartitions(sql, tableId, engine, partitions));
    }

    /** Replaces those of the given columns, for the table and for partitions by name. */
    public void put(
            long tableId,
            String engine,
            List<ColumnStatistics> ofTable,
            Map<String, List<ColumnStatistics>> ofPartitions) {
        store.update(work -> put(work, tableId, engine, ofTable, ofPartitions));
    }

    /** The same for the statistics of added rows, which are merged with those of the rows that were there. */
    public void add(
            long tableId,
            String engine,
            List<ColumnStatistics> ofTable,
            Map<String, List<ColumnStatistics>> ofPartitions) {
        store.update(work -> {
            Map<String, List<ColumnStatistics>> old =
                    StatisticsRows.ofPartitions(work.sql(), tableId, engine, ofPartitions.keySet());
            Map<String, List<ColumnStatistics>> merged = new HashMap<>();
            ofPartitions.forEach((name, added) -> merged.put(name, merge(old.getOrDefault(name, List.of()), added)));
            put(work, tableId, engine, merge(StatisticsRows.ofTable(work.sql(), tableId, engine), ofTable), merged);
        });
    }

    private static void put(
            Work work,
            long tableId,
            String engine,
            List<ColumnStatistics> ofTable,
            Map<String, List<ColumnStatistics>> ofPartitions) {
        requireColumns(
                work.sql(),
                tableId,
                Stream.concat(ofTable.stream(), ofPartitions.values().stream().flatMap(List::stream)));
        Map<Long, List<ColumnStatistics>> byId = new HashMap<>();
        Map<String, Long> ids = partitionIds(work.sql(), tableId, ofPartitions.keySet());
        ofPartitions.forEach((name, statistics) -> byId.put(ids.get(name), statistics));
        StatisticsRows.replace(work, Level.TAB_COL_STATS, engine, Map.of(tableId, ofTable));
        StatisticsRows.replace(work, Level.PART_COL_STATS, engine, byId);
    }

    private static List<ColumnStatistics> merge(List<ColumnStatistics> old, List<ColumnStatistics> added) {
        return added.isEmpty()
                ? added
                : ColumnStatistics.merge(
                        Stream.concat(old.stream(), added.stream()).toList());
    }

    /** Of the table itself if no partitions are named, and of every column if none are. Says how many there were. */
    public int delete(long tableId, String engine, Collection<String> partitions, Collection<String> columns) {
        Level level = partitions.isEmpty() ? Level.TAB_COL_STATS : Level.PART_COL_STATS;
        Set<String> folded = columns.stream().map(Names::fold).collect(Collectors.toSet());
        return store.write(work -> {
            Collection<Long> owners = partitions.isEmpty()
                    ? List.of(tableId)
                    : partitionIds(work.sql(), tableId, partitions).values();
            return StatisticsRows.delete(
                    work.sql(), level, engine, owners, (owner, column) -> folded.isEmpty() || folded.contains(column));
        });
    }

    private static void requireColumns(Sql sql, long tableId, Stream<ColumnStatistics> statistics) {
        Set<String> columns = new HashSet<>(sql.list("""
                SELECT `COLUMN_NAME` FROM `TBLS` JOIN `SDS` USING (`SD_ID`) JOIN `COLUMNS_V2` USING (`CD_ID`) WHERE `TBL_ID` = ?
                UNION ALL SELECT `PKEY_NAME` FROM `PARTITION_KEYS` WHERE `TBL_ID` = ?
                """, row -> row.getString(1), tableId, tableId));
        // Tarn's own figures may be of columns that only a table's parameters or metadata name.
        statistics
                .filter(figures -> figures.extras() == null)
                .map(ColumnStatistics::column)
                .filter(column -> !columns.contains(column))
                .findAny()
                .ifPresent(column -> {
                    throw HiveException.other("The table has no column '" + column + "' to keep statistics for", "");
                });
    }

    /** They go by a column's name, so they must not outlive its name or its type. */
    public static void forget(Sql sql, long tableId, String column) {
        sql.update("DELETE FROM `TAB_COL_STATS` WHERE `TBL_ID` = ? AND `COLUMN_NAME` = ?", tableId, column);
        sql.update(
                "DELETE FROM `PART_COL_STATS` WHERE `PART_ID` IN (SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?) AND `COLUMN_NAME` = ?",
                tableId,
                column);
    }

    static Map<String, Long> partitionIds(Sql sql, long tableId, Collection<String> names) {
        Map<String, Long> ids = new HashMap<>();
        sql.each(
                "SELECT `PART_NAME`, `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ? AND `PART_NAME` IN (?...)",
                row -> ids.put(row.getString(1), row.getLong(2)),
                tableId,
                names);
        for (String name : names) {
            if (!ids.containsKey(name)) {
                throw HiveException.missing(ErrorCode.UNKNOWN_PARTITION, "Partition " + name);
            }
        }
        return ids;
    }
}

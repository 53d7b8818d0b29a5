package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.ColumnStatistics.Kind;
import dev.tarn.catalog.hive.HiveStore.Work;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Statistics of columns as rows and back. */
final class StatisticsRows {
    private static final String FIGURES =
            "COLUMN_NAME, COLUMN_TYPE, KIND, LONG_LOW_VALUE, LONG_HIGH_VALUE, DOUBLE_LOW_VALUE, DOUBLE_HIGH_VALUE, "
                    + "BIG_DECIMAL_LOW_VALUE, BIG_DECIMAL_HIGH_VALUE, NUM_NULLS, NUM_DISTINCTS, AVG_COL_LEN, MAX_COL_LEN, "
                    + "NUM_TRUES, NUM_FALSES, BIT_VECTOR, HISTOGRAM, LAST_ANALYZED, NUM_ROWS, LOW_TEXT, HIGH_TEXT";
    private static final String SELECT = "SELECT `" + FIGURES.replace(", ", "`, `") + "`, `ENGINE`";

    enum Level {
        TAB_COL_STATS("TBL_ID", Sequence.TABLE_STATISTICS),
        PART_COL_STATS("PART_ID", Sequence.PARTITION_STATISTICS);

        private final String owner;
        private final Sequence ids;

        Level(String owner, Sequence ids) {
            this.owner = owner;
            this.ids = ids;
        }
    }

    private StatisticsRows() {}

    static List<ColumnStatistics> ofTable(Sql sql, long tableId, String engine) {
        return sql.list(
                SELECT + " FROM `TAB_COL_STATS` WHERE `TBL_ID` = ? AND `ENGINE` = ? ORDER BY 1",
                StatisticsRows::read,
                tableId,
                engine);
    }

    static Map<String, List<ColumnStatistics>> ofPartitions(
            Sql sql, long tableId, String engine, Collection<String> partitions) {
        Map<String, List<ColumnStatistics>> found = new TreeMap<>();
        String query = SELECT
                + ", `PART_NAME` FROM `PARTITIONS` JOIN `PART_COL_STATS` USING (`PART_ID`) WHERE `TBL_ID` = ? AND `PART_NAME` IN (?...) ORDER BY 1";
        Sql.Visitor add = row -> {
            if (row.getString("ENGINE").equals(engine)) {
                found.computeIfAbsent(row.getString("PART_NAME"), name -> new ArrayList<>())
                        .add(read(row));
            }
        };
        sql.each(query, add, tableId, partitions);
        return found;
    }

    static int delete(Sql sql, Level level, String engine, Collection<Long> owners, BiPredicate<Long, String> wanted) {
        List<Long> ids = new ArrayList<>();
        String query = "SELECT `CS_ID`, `%1$s`, `COLUMN_NAME`, `ENGINE` FROM `%2$s` WHERE `%1$s` IN (?...)"
                .formatted(level.owner, level);
        sql.each(
                query,
                row -> {
                    if (row.getString(4).equals(engine) && wanted.test(row.getLong(2), row.getString(3))) {
                        ids.add(row.getLong(1));
                    }
                },
                owners);
        sql.update("DELETE FROM `" + level + "` WHERE `CS_ID` IN (?...)", ids);
        return ids.size();
    }

    static void replace(Work work, Level level, String engine, Map<Long, List<ColumnStatistics>> byOwner) {
        Map<Map.Entry<Long, String>, ColumnStatistics> given = new LinkedHashMap<>();
        byOwner.forEach((owner, all) -> all.forEach(one -> given.put(Map.entry(owner, one.column()), one)));
        delete(
                work.sql(),
                level,
                engine,
                byOwner.keySet(),
                (owner, column) -> given.containsKey(Map.entry(owner, column)));
        long id = level.ids.take(work.sql(), given.size());
        for (Map.Entry<Map.Entry<Long, String>, ColumnStatistics> entry : given.entrySet()) {
            ColumnStatistics one = entry.getValue();
            ColumnStatistics.Extras extras = one.extras();
            work.sql()
                    .insert(
                            level.name(),
                            "CS_ID, " + level.owner + ", ENGINE, " + FIGURES,
                            id++,
                            entry.getKey().getKey(),
                            engine,
                            one.column(),
                            one.type(),
                            one.kind().name(),
                            one.low() instanceof Long ? one.low() : null,
                            one.high() instanceof Long ? one.high() : null,
                            one.low() instanceof Double ? one.low() : null,
                            one.high() instanceof Double ? one.high() : null,
                            one.low() instanceof BigDecimal low ? low.toString() : null,
                            one.high() instanceof BigDecimal high ? high.toString() : null,
                            one.nulls(),
                            one.distinct(),
                            one.averageLength(),
                            one.longest(),
                            one.trues(),
                            one.falses(),
                            bytes(one.bitVector()),
                            bytes(one.histogram()),
                            work.created(one.analyzedTime()),
                            extras == null ? null : extras.rows(),
                            extras == null ? null : extras.least(),
                            extras == null ? null : extras.greatest());
        }
    }

    private static ColumnStatistics read(ResultSet row) throws SQLException {
        Kind kind = Kind.valueOf(row.getString(3));
        return new ColumnStatistics(
                row.getString(1),
                row.getString(2),
                kind,
                bound(row, kind, 0),
                bound(row, kind, 1),
                row.getLong(10),
                whole(row, 11),
                row.getObject(12) == null ? null : row.getDouble(12),
                whole(row, 13),
                whole(row, 14),
                whole(row, 15),
                buffer(row.getBytes(16)),
                buffer(row.getBytes(17)),
                row.getLong(18),
                row.getObject(19) == null
                        ? null
                        : new ColumnStatistics.Extras(row.getLong(19), row.getString(20), row.getString(21)));
    }

    /** The low one is side 0, and the high one side 1. */
    private static @Nullable Number bound(ResultSet row, Kind kind, int side) throws SQLException {
        return switch (kind) {
            case DOUBLE -> row.getObject(6 + side) == null ? null : (Number) row.getDouble(6 + side);
            case DECIMAL -> row.getObject(8 + side) == null ? null : new BigDecimal(row.getString(8 + side));
            default -> whole(row, 4 + side);
        };
    }

    private static @Nullable Long whole(ResultSet row, int column) throws SQLException {
        return row.getObject(column) == null ? null : row.getLong(column);
    }

    private static @Nullable ByteBuffer buffer(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }

    private static byte @Nullable [] bytes(@Nullable ByteBuffer buffer) {
        if (buffer == null) {
            return null;
        }
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}

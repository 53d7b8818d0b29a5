package dev.tarn.catalog;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The tables of key and value pairs, which all have one shape. */
enum Parameters {
    DATABASE("DATABASE_PARAMS", "DB_ID"),
    TABLE("TABLE_PARAMS", "TBL_ID"),
    PARTITION("PARTITION_PARAMS", "PART_ID"),
    INDEX("INDEX_PARAMS", "INDEX_ID"),
    BACKEND("TARN_BACKEND_PARAMS", "BACKEND_ID"),
    LAKE_CATALOG("TARN_LAKE_CATALOG_PARAMS", "LAKE_ID");

    /** Where Hive keeps an object's comment. */
    private static final String COMMENT = "comment";

    /** The pairs of several owners. */
    record Found(Map<Long, Map<String, String>> byOwner) {
        Map<String, String> of(long owner) {
            return Collections.unmodifiableMap(byOwner.getOrDefault(owner, Map.of()));
        }

        String commentOf(long owner) {
            return of(owner).getOrDefault(COMMENT, "");
        }

        Map<String, String> withoutComment(long owner) {
            Map<String, String> pairs = new TreeMap<>(of(owner));
            pairs.remove(COMMENT);
            return pairs;
        }
    }

    private final String table;
    private final String ownerColumn;

    Parameters(String table, String ownerColumn) {
        this.table = table;
        this.ownerColumn = ownerColumn;
    }

    void insert(Sql sql, long owner, Map<String, String> pairs) {
        pairs.forEach((key, value) -> sql.insert(table, ownerColumn + ", PARAM_KEY, PARAM_VALUE", owner, key, value));
    }

    void insert(Sql sql, long owner, Map<String, String> pairs, String comment) {
        insert(sql, owner, pairs);
        if (!comment.isEmpty()) {
            insert(sql, owner, Map.of(COMMENT, comment));
        }
    }

    Found readAll(Sql sql) {
        return readWhere(sql, "IS NOT NULL");
    }

    /** The pairs of the owners whose id meets the condition, such as "= ?". */
    Found readWhere(Sql sql, String condition, Object... arguments) {
        Map<Long, Map<String, String>> byOwner = new HashMap<>();
        sql.each(
                "SELECT `" + ownerColumn + "`, `PARAM_KEY`, `PARAM_VALUE` FROM `" + table + "` WHERE `" + ownerColumn
                        + "` " + condition,
                row -> byOwner.computeIfAbsent(row.getLong(1), owner -> new TreeMap<>())
                        .put(row.getString(2), row.getString(3)),
                arguments);
        return new Found(byOwner);
    }
}

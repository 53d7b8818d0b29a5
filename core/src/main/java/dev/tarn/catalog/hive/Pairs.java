package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tables of parameters, read and written for many owners at once. */
enum Pairs {
    DATABASE_PARAMS("DB_ID"),
    TABLE_PARAMS("TBL_ID"),
    PARTITION_PARAMS("PART_ID"),
    SD_PARAMS("SD_ID"),
    SERDE_PARAMS("SERDE_ID");

    private final String owner;

    Pairs(String owner) {
        this.owner = owner;
    }

    Map<String, String> read(Sql sql, long id) {
        return read(sql, List.of(id)).getOrDefault(id, Map.of());
    }

    /** An owner without any is left out. */
    Map<Long, Map<String, String>> read(Sql sql, Collection<Long> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        Map<Long, Map<String, String>> found = new HashMap<>();
        sql.each(
                "SELECT `" + owner + "`, `PARAM_KEY`, `PARAM_VALUE` FROM `" + this + "` WHERE `" + owner
                        + "` IN (?...)",
                row -> found.computeIfAbsent(row.getLong(1), id -> new HashMap<>())
                        .put(row.getString(2), row.getString(3)),
                ids);
        return found;
    }

    void insert(Sql sql, Map<Long, Map<String, String>> byOwner) {
        byOwner.forEach((id, pairs) ->
                pairs.forEach((key, value) -> sql.insert(name(), owner + ", PARAM_KEY, PARAM_VALUE", id, key, value)));
    }

    void replace(Sql sql, Map<Long, Map<String, String>> byOwner) {
        sql.update("DELETE FROM `" + this + "` WHERE `" + owner + "` IN (?...)", byOwner.keySet());
        insert(sql, byOwner);
    }
}

package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Hive's materialized views were built from. Tarn keeps it for Hive, and makes no use of it. */
public final class Materializations {
    private final HiveStore store;

    /** @param transactions Hive's text for the writes that the view holds */
    public record Materialization(
            List<Source> sources, @Nullable String transactions, long millis) {}

    /** A table, with the rows changed in it since. */
    public record Source(HiveName table, long inserted, long updated, long deleted) {}

    Materializations(HiveStore store) {
        this.store = store;
    }

    /** A source that has been dropped is left out. */
    public Optional<Materialization> find(long viewId) {
        return store.read(sql -> sql.find(
                "SELECT `TXN_LIST`, `MATERIALIZATION_TIME` FROM `MV_CREATION_METADATA` WHERE `MV_CREATION_METADATA_ID` = ?",
                row -> new Materialization(sources(sql, viewId), row.getString(1), row.getLong(2)),
                viewId));
    }

    public void put(HiveName view, Materialization built) {
        store.update(work -> {
            Sql sql = work.sql();
            long id = TableRows.requireForeign(sql, view).id();
            sql.update("DELETE FROM `MV_CREATION_METADATA` WHERE `MV_CREATION_METADATA_ID` = ?", id);
            long millis = built.millis() == 0 ? work.time().toEpochMilli() : built.millis();
            sql.insert(
                    "MV_CREATION_METADATA",
                    "MV_CREATION_METADATA_ID, TXN_LIST, MATERIALIZATION_TIME",
                    id,
                    built.transactions(),
                    millis);
            Map<Long, Source> sources = new LinkedHashMap<>();
            built.sources()
                    .forEach(source ->
                            TableRows.header(sql, source.table()).ifPresent(table -> sources.put(table.id(), source)));
            sources.forEach((table, source) -> sql.insert(
                    "MV_TABLES_USED",
                    "MV_CREATION_METADATA_ID, TBL_ID, INSERTED_COUNT, UPDATED_COUNT, DELETED_COUNT",
                    id,
                    table,
                    source.inserted(),
                    source.updated(),
                    source.deleted()));
        });
    }

    private static List<Source> sources(Sql sql, long viewId) {
        return sql.list(
                """
                SELECT `CTLG_NAME`, `NAME`, `TBL_NAME`, `INSERTED_COUNT`, `UPDATED_COUNT`, `DELETED_COUNT`
                FROM `MV_TABLES_USED` JOIN `TBLS` USING (`TBL_ID`) JOIN `DBS` USING (`DB_ID`)
                WHERE `MV_CREATION_METADATA_ID` = ? AND `NAME` IS NOT NULL ORDER BY 2, 3
                """,
                row -> new Source(
                        new DatabaseName(row.getString(1), row.getString(2)).child(row.getString(3)),
                        row.getLong(4),
                        row.getLong(5),
                        row.getLong(6)),
                viewId);
    }
}

package dev.tarn.catalog.hive;

import dev.tarn.catalog.GlobalChanges;
import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rows of DBS. A relative location there lies in the catalog's, so that the data directory can move. */
public final class DatabaseRows {
    private DatabaseRows() {}

    /** For a new database: name.db, unless one that was renamed, or is in the recycle bin, has that directory. */
    public static String defaultLocation(Sql sql, DatabaseName name) {
        String location = PartitionNames.escape(name.name()) + ".db";
        String taken = "SELECT 1 FROM `DBS` WHERE `CTLG_NAME` = ? AND `DB_LOCATION_URI` = ?";
        for (int number = 2; sql.exists(taken, name.catalog(), location); number++) {
            location = PartitionNames.escape(name.name()) + "-" + number + ".db";
        }
        return location;
    }

    /** For Tarn's DROP DATABASE: deletes the tables of Hive's kind, and gives up the directories of the managed ones. */
    public static void deleteContents(Sql sql, long databaseId) {
        deleteContents(sql, databaseId, true);
    }

    static void deleteContents(Sql sql, long databaseId, boolean deleteData) {
        String foreign =
                "SELECT `TBL_ID` FROM `TBLS` JOIN `TARN_RELATIONS` USING (`TBL_ID`) WHERE `DB_ID` = ? AND `IS_FOREIGN`";
        sql.numbers(foreign, databaseId).forEach(table -> TableRows.delete(sql, table, deleteData));
        sql.update("DELETE FROM `DB_PRIVS` WHERE `DB_ID` = ? AND `AUTHORIZER` IS NOT NULL", databaseId);
    }

    static Optional<Long> id(Sql sql, DatabaseName name) {
        return sql.find(
                "SELECT `DB_ID` FROM `DBS` WHERE `NAME` = ? AND `CTLG_NAME` = ?",
                row -> row.getLong(1),
                name.name(),
                name.catalog());
    }

    static long requireId(Sql sql, DatabaseName name) {
        return id(sql, name).orElseThrow(() -> HiveException.missing(name));
    }

    static List<DatabaseName> names(Sql sql, String catalog) {
        return sql.list(
                "SELECT `NAME` FROM `DBS` WHERE `CTLG_NAME` = ? AND `NAME` IS NOT NULL ORDER BY 1",
                row -> new DatabaseName(catalog, row.getString(1)),
                Names.fold(catalog));
    }

    static Optional<HiveDatabase> find(HiveStore store, Sql sql, DatabaseName name) {
        return sql.find(
                """
                SELECT `DB_ID`, `DESC`, `DB_LOCATION_URI`, `DB_MANAGED_LOCATION_URI`, `OWNER_NAME`, `OWNER_TYPE`, `CREATE_TIME`
                FROM `DBS` WHERE `NAME` = ? AND `CTLG_NAME` = ?
                """,
                row -> new HiveDatabase(
                        name,
                        row.getString(2),
                        resolve(store, sql, name, row.getString(3)),
                        row.getString(4),
                        new Owner(row.getString(5), row.getString(6)),
                        Pairs.DATABASE_PARAMS.read(sql, row.getLong(1)),
                        row.getLong(7)),
                name.name(),
                name.catalog());
    }

    static HiveDatabase require(HiveStore store, Sql sql, DatabaseName name) {
        return find(store, sql, name).orElseThrow(() -> HiveException.missing(name));
    }

    static void insert(Work work, HiveDatabase database, String location) {
        Sql sql = work.sql();
        long id = Sequence.DATABASE.next(sql);
        sql.insert(
                "DBS",
                "DB_ID, NAME, CTLG_NAME, DESC, DB_LOCATION_URI, DB_MANAGED_LOCATION_URI, OWNER_NAME, OWNER_TYPE, CREATE_TIME",
                id,
                database.name().name(),
                database.name().catalog(),
                database.description(),
                location,
                Location.canonical(database.managedLocation()),
                database.owner().name(),
                database.owner().type(),
                work.created(database.createTime()));
        Pairs.DATABASE_PARAMS.insert(sql, Map.of(id, database.parameters()));
        if (database.name().isInMainCatalog()) {
            sql.insert(
                    "TARN_DATABASES", "DB_ID, TYPED_NAME", id, database.name().name());
        }
        changed(sql);
    }

    /** Makes the next snapshot read the databases again. */
    static void changed(Sql sql) {
        GlobalChanges.announce(sql);
    }

    private static String resolve(HiveStore store, Sql sql, DatabaseName name, String stored) {
        if (Location.isAbsolute(stored)) {
            return stored;
        }
        return HiveCatalogs.require(store, sql, name.catalog()).location() + (stored.isEmpty() ? "" : "/" + stored);
    }
}

package dev.tarn.catalog;

import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.DatabaseRows;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes what {@link Globals} reads. */
public final class GlobalChanges {
    private final Transaction transaction;
    private final Sql sql;

    GlobalChanges(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    boolean hasDatabase(String name) {
        return sql.exists("SELECT 1 FROM `DBS` WHERE `NAME` = ? AND `CTLG_NAME` = 'hive'", Names.fold(name));
    }

    boolean hasLakeCatalog(String name) {
        return Names.same(name, LakeCatalog.BUILT_IN) || lakeCatalogId(name).isPresent();
    }

    void createDatabase(String name, Map<String, String> properties) {
        requireFree("database", name);
        long id = Sequence.DATABASE.next(sql);
        sql.insert(
                "DBS",
                "DB_ID, NAME, DB_LOCATION_URI, CREATE_TIME",
                id,
                Names.fold(name),
                DatabaseRows.defaultLocation(sql, DatabaseName.of(name)),
                transaction.seconds());
        sql.insert("TARN_DATABASES", "DB_ID, TYPED_NAME", id, name);
        Parameters.DATABASE.insert(sql, id, properties);
        changed();
    }

    void dropDatabase(Database database) {
        hideDatabase(database);
        sql.update("DELETE FROM `DBS` WHERE `DB_ID` = ?", database.id());
    }

    void showDatabase(long id, String name) {
        requireFree("database", name);
        sql.update("UPDATE `DBS` SET `NAME` = ? WHERE `DB_ID` = ?", Names.fold(name), id);
        sql.update("UPDATE `TARN_DATABASES` SET `TYPED_NAME` = ? WHERE `DB_ID` = ?", name, id);
        changed();
    }

    void hideDatabase(Database database) {
        if (Names.same(database.name(), Database.DEFAULT)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "The database 'default' cannot be dropped, because sessions start in it",
                    "Drop its tables instead.");
        }
        if (sql.update("UPDATE `DBS` SET `NAME` = NULL WHERE `DB_ID` = ? AND `NAME` IS NOT NULL", database.id()) == 0) {
            throw new StaleSnapshotException(database.name());
        }
        changed();
    }

    void renameDatabase(Database database, String name) {
        if (Names.same(database.name(), Database.DEFAULT)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "The database 'default' cannot be renamed, because sessions start in it",
                    "");
        }
        if (!Names.same(database.name(), name)) {
            requireFree("database", name);
        }
        String rename = "UPDATE `DBS` SET `NAME` = ? WHERE `DB_ID` = ? AND `NAME` = ?";
        if (sql.update(rename, Names.fold(name), database.id(), Names.fold(database.name())) == 0) {
            throw new StaleSnapshotException(database.name());
        }
        sql.update("UPDATE `TARN_DATABASES` SET `TYPED_NAME` = ? WHERE `DB_ID` = ?", name, database.id());
        changed();
    }

    void createLakeCatalog(LakeCatalog catalog) {
        requireFree("catalog", catalog.name());
        long id = Sequence.LAKE_CATALOG.next(sql);
        sql.insert("TARN_LAKE_CATALOGS", "LAKE_ID, TYPED_NAME", id, catalog.name());
        Parameters.LAKE_CATALOG.insert(sql, id, catalog.properties());
        changed();
    }

    void dropLakeCatalog(String name) {
        long id = lakeCatalogId(name).orElseThrow(() -> new StaleSnapshotException(name));
        sql.update("DELETE FROM `TARN_LAKE_CATALOGS` WHERE `LAKE_ID` = ?", id);
        changed();
    }

    void setVariable(String name, @Nullable String value) {
        sql.update("DELETE FROM `TARN_VARIABLES` WHERE `NAME` = ?", Names.fold(name));
        if (value != null) {
            sql.insert("TARN_VARIABLES", "NAME, VALUE", Names.fold(name), value);
        }
        changed();
    }

    private Optional<Long> lakeCatalogId(String name) {
        return sql
                .list(
                        "SELECT `TYPED_NAME`, `LAKE_ID` FROM `TARN_LAKE_CATALOGS`",
                        row -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .filter(catalog -> Names.same(catalog.getKey(), name))
                .map(Map.Entry::getValue)
                .findAny();
    }

    /** Either kind can begin a table's name, so they cannot share one. */
    private void requireFree(String kind, String name) {
        boolean isDatabase = hasDatabase(name);
        if (isDatabase || hasLakeCatalog(name)) {
            String taken = isDatabase ? "database" : "catalog";
            throw new TarnException(
                    ErrorCode.DATABASE_EXISTS,
                    "Can't create " + kind + " '" + name + "'; " + taken + " exists",
                    taken.equals(kind)
                            ? "Choose another name, or add IF NOT EXISTS."
                            : "A database and a catalog cannot share a name; choose another.");
        }
    }

    private void changed() {
        announce(sql);
    }

    /** Has every process read the globals again. */
    public static void announce(Sql sql) {
        sql.update("UPDATE `TARN_WAREHOUSE` SET `GLOBALS_VERSION` = `VERSION`");
    }
}

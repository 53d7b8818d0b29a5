package dev.tarn.catalog.hive;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.util.List;

/** Hive's catalogs. Each begins with a database called default. */
public final class HiveCatalogs {
    private final HiveStore store;

    HiveCatalogs(HiveStore store) {
        this.store = store;
    }

    public List<String> names() {
        return store.read(sql -> sql.list("SELECT `NAME` FROM `CTLGS` ORDER BY 1", row -> row.getString(1)));
    }

    public HiveCatalog get(String name) {
        return store.read(sql -> require(store, sql, name));
    }

    public void create(HiveCatalog catalog) {
        HiveRules.checkWord("catalog", catalog.name());
        String location = location(catalog);
        store.update(work -> {
            Sql sql = work.sql();
            if (sql.exists("SELECT 1 FROM `CTLGS` WHERE `NAME` = ?", catalog.name())) {
                throw HiveException.exists(ErrorCode.DATABASE_EXISTS, "Catalog " + catalog.name());
            }
            sql.insert(
                    "CTLGS",
                    "CTLG_ID, NAME, DESC, LOCATION_URI, CREATE_TIME",
                    Sequence.CATALOG.next(sql),
                    catalog.name(),
                    catalog.description(),
                    location,
                    work.created(catalog.createTime()));
            DatabaseRows.insert(work, HiveDatabase.named(new DatabaseName(catalog.name(), Database.DEFAULT)), "");
            work.directories().make(location);
        });
    }

    /** Changes the description and the location. */
    public void alter(String name, HiveCatalog catalog) {
        if (!Names.same(name, catalog.name())) {
            throw HiveException.refused("The catalog " + name + " cannot be renamed", "");
        }
        store.update(work -> work.sql()
                .update(
                        "UPDATE `CTLGS` SET `DESC` = ?, `LOCATION_URI` = ? WHERE `NAME` = ?",
                        catalog.description(),
                        location(catalog),
                        requireOther(work.sql(), name).name()));
    }

    public void drop(String name) {
        store.update(work -> {
            Sql sql = work.sql();
            HiveCatalog catalog = requireOther(sql, name);
            for (DatabaseName database : DatabaseRows.names(sql, catalog.name())) {
                if (!database.name().equals(Database.DEFAULT)) {
                    throw HiveException.refused(
                            "The catalog " + name + " holds the database " + database.name(), "Drop it first.");
                }
                HiveDatabases.drop(store, work, database, true, false);
            }
            sql.update("DELETE FROM `CTLGS` WHERE `NAME` = ?", catalog.name());
        });
        Removal.finish(store);
    }

    static HiveCatalog require(HiveStore store, Sql sql, String name) {
        return sql.find(
                        "SELECT `NAME`, `DESC`, `LOCATION_URI`, `CREATE_TIME` FROM `CTLGS` WHERE `NAME` = ?",
                        row -> new HiveCatalog(
                                row.getString(1),
                                row.getString(2),
                                Names.same(name, HiveCatalog.MAIN) ? Location.of(store.root(sql)) : row.getString(3),
                                row.getLong(4)),
                        Names.fold(name))
                .orElseThrow(() -> HiveException.missing(ErrorCode.UNKNOWN_CATALOG, "Catalog " + name));
    }

    /** The main catalog's location bounds what Tarn deletes, so it is the operator's to set. */
    private HiveCatalog requireOther(Sql sql, String name) {
        if (Names.same(name, HiveCatalog.MAIN)) {
            throw HiveException.other(
                    "The catalog hive cannot be altered or dropped", "Its location is set with --metastore-warehouse.");
        }
        return require(store, sql, name);
    }

    private static String location(HiveCatalog catalog) {
        String location = Location.canonical(catalog.location());
        if (location == null) {
            throw HiveException.invalid("The catalog " + catalog.name() + " has no location", "Give one.");
        }
        return location;
    }
}

package dev.tarn.catalog.hive;

import com.google.common.base.Strings;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Databases as Hive sees them. Those of the main catalog are Tarn's, whoever made them. */
public final class HiveDatabases {
    /** What the first part of a name already means in Tarn's SQL. */
    private static final Set<String> RESERVED =
            Set.of("information_schema", "mysql", "sys", "internal", LakeCatalog.BUILT_IN);

    private final HiveStore store;
    private final Recent<DatabaseName, HiveDatabase> recent;

    HiveDatabases(HiveStore store) {
        this.store = store;
        this.recent = new Recent<>(store);
    }

    /** In order of name. */
    public List<DatabaseName> names(String catalog) {
        return store.read(sql -> DatabaseRows.names(sql, catalog));
    }

    public Optional<HiveDatabase> find(DatabaseName name) {
        return recent.find(name, sql -> DatabaseRows.find(store, sql, name));
    }

    public HiveDatabase get(DatabaseName name) {
        return find(name).orElseThrow(() -> HiveException.missing(name));
    }

    public void create(HiveDatabase database) {
        DatabaseName name = database.name();
        HiveRules.checkName("database", name.name());
        String stated = Location.canonical(database.location());
        store.update(work -> {
            Sql sql = work.sql();
            requireFree(sql, name);
            DatabaseRows.insert(work, database, stated != null ? stated : DatabaseRows.defaultLocation(sql, name));
            HiveDatabase stored = DatabaseRows.require(store, sql, name);
            work.directories().make(stored.location());
            work.directories().make(stored.managedLocation());
        });
    }

    /** Replaces the parameters and the owner, and what else is given. It never renames, and moves no files. */
    public void alter(DatabaseName name, HiveDatabase database) {
        store.update(work -> {
            Sql sql = work.sql();
            long id = DatabaseRows.requireId(sql, name);
            String location = Location.canonical(database.location());
            sql.update(
                    """
                    UPDATE `DBS` SET `OWNER_NAME` = ?, `OWNER_TYPE` = coalesce(?, `OWNER_TYPE`), `DESC` = coalesce(?, `DESC`),
                        `DB_LOCATION_URI` = coalesce(?, `DB_LOCATION_URI`),
                        `DB_MANAGED_LOCATION_URI` = coalesce(?, `DB_MANAGED_LOCATION_URI`)
                    WHERE `DB_ID` = ?
                    """,
                    database.owner().name(),
                    database.owner().type(),
                    Strings.emptyToNull(database.description()),
                    Objects.equals(
                                    location,
                                    DatabaseRows.require(store, sql, name).location())
                            ? null
                            : location,
                    Location.canonical(database.managedLocation()),
                    id);
            Pairs.DATABASE_PARAMS.replace(sql, Map.of(id, database.parameters()));
            DatabaseRows.changed(sql);
        });
    }

    /** A database that holds anything of Tarn's own is refused, even with a cascade. */
    public void drop(DatabaseName name, boolean deleteData, boolean cascade) {
        if (name.equals(DatabaseName.of(Database.DEFAULT))) {
            throw HiveException.other("The database default cannot be dropped", "Drop its tables instead.");
        }
        store.update(work -> drop(store, work, name, deleteData, cascade));
        Removal.finish(store);
    }

    static void drop(HiveStore store, Work work, DatabaseName name, boolean deleteData, boolean cascade) {
        Sql sql = work.sql();
        HiveDatabase database = DatabaseRows.require(store, sql, name);
        long id = DatabaseRows.requireId(sql, name);
        if (sql.exists("""
                SELECT 1 FROM `TBLS` JOIN `TARN_RELATIONS` USING (`TBL_ID`) WHERE `DB_ID` = ? AND NOT `IS_FOREIGN`
                UNION ALL SELECT 1 FROM `TARN_RECYCLED` WHERE `KIND` = 'TABLE' AND `PARENT_ID` = ?
                UNION ALL SELECT 1 FROM `FUNCS` WHERE `DB_ID` = ? AND `FUNC_TYPE` = ? LIMIT 1
                """, id, id, id, HiveFunctions.ALIAS)) {
            throw HiveException.refused(
                    "Database " + name + " holds Tarn's own tables, views or functions, or has some in the recycle bin",
                    "Drop it in Tarn's SQL.");
        }
        if (!cascade
                && sql.exists(
                        "SELECT 1 FROM `TBLS` WHERE `DB_ID` = ? UNION ALL SELECT 1 FROM `FUNCS` WHERE `DB_ID` = ? LIMIT 1",
                        id,
                        id)) {
            throw HiveException.refused(
                    "Database " + name + " is not empty", "Drop its tables and functions first, or cascade.");
        }
        DatabaseRows.deleteContents(sql, id, deleteData);
        sql.update("DELETE FROM `DBS` WHERE `DB_ID` = ?", id);
        DatabaseRows.changed(sql);
        if (deleteData) {
            Removal.list(
                    sql,
                    Removal.Kind.DATABASE,
                    0,
                    Stream.of(database.location(), database.managedLocation())
                            .filter(Objects::nonNull)
                            .toList());
        }
    }

    private static void requireFree(Sql sql, DatabaseName name) {
        if (!sql.exists("SELECT 1 FROM `CTLGS` WHERE `NAME` = ?", name.catalog())) {
            throw HiveException.invalid("Catalog " + name.catalog() + " does not exist", "");
        }
        if (DatabaseRows.id(sql, name).isPresent()) {
            throw HiveException.exists(ErrorCode.DATABASE_EXISTS, "Database " + name);
        }
        List<String> lakes =
                sql.list("SELECT `TYPED_NAME` FROM `TARN_LAKE_CATALOGS`", row -> Names.fold(row.getString(1)));
        if (name.isInMainCatalog() && (RESERVED.contains(name.name()) || lakes.contains(name.name()))) {
            throw HiveException.invalid(
                    "The name '" + name + "' belongs to one of Tarn's catalogs or system databases", "Choose another.");
        }
    }
}

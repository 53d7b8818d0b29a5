package dev.tarn.catalog;

import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The small part of the catalog that every snapshot holds whole. Its maps are keyed by folded name. */
record Globals(
        long version,
        Map<String, DatabaseRow> databases,
        Map<String, LakeCatalog> lakeCatalogs,
        Map<String, String> variables,
        List<Backend> backends,
        Accounts accounts) {

    /** Older than any catalog. */
    static final Globals UNREAD = new Globals(0, Map.of(), Map.of(), Map.of(), List.of(), Accounts.NONE);

    record DatabaseRow(long id, String name, Map<String, String> properties) {}

    static Globals read(Sql sql, long version) {
        Map<String, String> variables = new HashMap<>();
        sql.each(
                "SELECT `NAME`, `VALUE` FROM `TARN_VARIABLES`",
                row -> variables.put(row.getString(1), row.getString(2)));
        return new Globals(
                version,
                readDatabases(sql),
                readLakeCatalogs(sql),
                Map.copyOf(variables),
                Backend.readAll(sql),
                Accounts.read(sql));
    }

    private static Map<String, DatabaseRow> readDatabases(Sql sql) {
        Parameters.Found parameters = Parameters.DATABASE.readAll(sql);
        Map<String, DatabaseRow> databases = new TreeMap<>();
        sql.each(
                "SELECT `DB_ID`, `TYPED_NAME` FROM `TARN_DATABASES` JOIN `DBS` USING (`DB_ID`) WHERE `NAME` IS NOT NULL",
                row -> {
                    DatabaseRow database =
                            new DatabaseRow(row.getLong(1), row.getString(2), parameters.of(row.getLong(1)));
                    databases.put(Names.fold(database.name()), database);
                });
        return databases;
    }

    private static Map<String, LakeCatalog> readLakeCatalogs(Sql sql) {
        Parameters.Found parameters = Parameters.LAKE_CATALOG.readAll(sql);
        Map<String, LakeCatalog> catalogs = new TreeMap<>();
        sql.each("SELECT `LAKE_ID`, `TYPED_NAME` FROM `TARN_LAKE_CATALOGS`", row -> {
            LakeCatalog catalog = new LakeCatalog(row.getLong(1), row.getString(2), parameters.of(row.getLong(1)));
            catalogs.put(Names.fold(catalog.name()), catalog);
        });
        return catalogs;
    }
}

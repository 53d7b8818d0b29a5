package dev.tarn.scenario;

import dev.tarn.catalog.Catalog;
import dev.tarn.session.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The databases that can hold a catalog, for tests that run on both. Each data directory has a catalog of its own. */
public enum CatalogKind {
    SQLITE,
    POSTGRES;

    public Settings settings(Path data) {
        return this == SQLITE ? Settings.defaults() : Settings.defaults().withCatalog(url(data));
    }

    /** For the command line, beside {@code --data}. */
    public List<String> flags(Path data) {
        return this == SQLITE ? List.of() : List.of("--catalog", url(data));
    }

    public Catalog open(Path data) {
        return Catalog.open(data, settings(data).catalog());
    }

    /** Runs SQL on the catalog from outside, and returns the first column of its rows. Backticks quote names. */
    public List<String> query(Path data, String sql) {
        return PostgresServer.query(url(data), sql.replace('`', '"'));
    }

    /** The number of rows in each of the catalog's tables but the sequences, as "table count". */
    public List<String> rowCounts(Path data) {
        String tables = this == SQLITE
                ? "SELECT name FROM sqlite_master WHERE type = 'table'"
                : "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()";
        return query(
                data,
                query(data, tables).stream()
                        .filter(table -> !table.equals("SEQUENCE_TABLE"))
                        .map(table -> "SELECT '%s ' || count(*) FROM `%s`".formatted(table, table))
                        .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY 1")));
    }

    private String url(Path data) {
        return this == SQLITE
                ? "jdbc:sqlite:" + data.resolve("catalog.db").toUri()
                : PostgresServer.shared().urlFor(data);
    }
}

package dev.tarn.cli.shell;

import dev.tarn.types.Names;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that a user may see, asked for anew at each completion, so that they are never out of date. */
public record Listings(Function<String, List<List<String>>> rowsOf, Supplier<String> database) {
    List<String> catalogs() {
        return names("SHOW CATALOGS", 1);
    }

    /** Those of a catalog, or with an empty path the warehouse's own. */
    List<String> databases(List<String> path) {
        return names(path.isEmpty() ? "SHOW DATABASES" : "SHOW DATABASES FROM " + quoted(path), 0);
    }

    /** Those of a database, or with an empty path the current one. */
    List<String> tables(List<String> path) {
        return names("SHOW TABLES FROM " + quoted(path.isEmpty() ? List.of(database.get()) : path), 0);
    }

    List<String> columns(List<String> table) {
        return names("DESCRIBE " + quoted(table.size() > 1 ? table : List.of(database.get(), table.get(0))), 0);
    }

    List<String> functions() {
        return Stream.of("SHOW BUILTIN FUNCTIONS", "SHOW FUNCTIONS FROM " + Names.quote(database.get()))
                .flatMap(listing -> names(listing, 0).stream())
                .toList();
    }

    List<String> variables() {
        return names("SHOW VARIABLES", 0);
    }

    private static String quoted(List<String> path) {
        return path.stream().map(Names::quote).collect(Collectors.joining("."));
    }

    private List<String> names(String listing, int column) {
        try {
            return rowsOf.apply(listing).stream().map(row -> row.get(column)).toList();
        } catch (RuntimeException notThere) {
            // Half-typed SQL names much that does not exist.
            return List.of();
        }
    }
}

package dev.tarn.bench;

import java.nio.file.Path;
import java.util.List;

/** Tables, and queries over them that Tarn and DuckDB both take word for word. */
record Suite(String name, List<Table> tables, List<Query> queries) {
    /** The statements that make and fill a table, with the same column types in each engine. */
    record Table(String name, List<String> inTarn, List<String> inDuck) {}

    /** A query, after the statements that it needs. */
    record Query(String name, List<String> preparation, String sql) {}

    /** Declares the folder of this file as a catalog of Tarn's. */
    static String catalog(String name, Path file) {
        String folder = String.valueOf(file.getParent()).replace("\\", "\\\\").replace("'", "\\'");
        return "CREATE CATALOG IF NOT EXISTS " + name
                + " PROPERTIES ('type' = 'filesystem', 'read_only' = 'true', 'path' = '" + folder + "')";
    }
}

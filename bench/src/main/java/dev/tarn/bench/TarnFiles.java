package dev.tarn.bench;

import static java.util.stream.Collectors.joining;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineSql;
import java.nio.file.Path;

/** Shows DuckDB the files of a Tarn table. */
final class TarnFiles {
    private TarnFiles() {}

    /** DuckDB's SQL for the rows of the files that the catalog lists, in their order. */
    static String select(Path warehouse, String table) {
        try (Catalog catalog = Catalog.open(warehouse);
                Snapshot snapshot = catalog.snapshot()) {
            Table stored = snapshot.database("default")
                    .flatMap(found -> found.table(table))
                    .orElseThrow();
            String files = stored.partitions().stream()
                    .flatMap(partition -> partition.files().stream())
                    .map(file -> EngineSql.text(
                            catalog.storage().readable(file.stored()).toString()))
                    .collect(joining(", "));
            String columns = stored.definition().columns().stream()
                    .map(column -> column.physicalName() + " AS " + column.name())
                    .collect(joining(", "));
            return "SELECT " + columns + " FROM read_parquet([" + files + "], hive_partitioning = false)";
        }
    }
}

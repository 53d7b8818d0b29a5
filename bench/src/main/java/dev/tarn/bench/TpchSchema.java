package dev.tarn.bench;

import static java.util.stream.Collectors.joining;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineSql;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The statements that make and fill one TPC-H table, with the same column types in each contender. */
record TpchSchema(TpchTable<?> table) {
    private static final Map<String, String> PARTITION_COLUMNS =
            Map.of("lineitem", "l_shipdate", "orders", "o_orderdate");

    String name() {
        return table.getTableName();
    }

    List<String> createInTarn(Path csv) {
        String key = table.getColumns().get(0).getColumnName();
        String date = PARTITION_COLUMNS.get(name());
        String partitions = date == null
                ? ""
                : " PARTITION BY RANGE (" + date + ") (FROM ('1992-01-01') TO ('1999-01-01') INTERVAL 1 YEAR)";
        String folder = String.valueOf(csv.getParent()).replace("\\", "\\\\").replace("'", "\\'");
        return List.of(
                "CREATE CATALOG IF NOT EXISTS tpch PROPERTIES ('type' = 'filesystem', 'read_only' = 'true', 'path' = '"
                        + folder + "')",
                create() + " DUPLICATE KEY (" + key + ")" + partitions + " DISTRIBUTED BY HASH (" + key + ") BUCKETS "
                        + (date == null ? 1 : 8));
    }

    String loadInTarn(Path csv) {
        return "COPY INTO " + name() + " FROM '@tpch/" + csv.getFileName() + "'";
    }

    String create() {
        return table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column) + " NOT NULL")
                .collect(joining(", ", "CREATE TABLE " + name() + " (", ")"));
    }

    String loadInDuck(Path csv) {
        return "COPY " + name() + " FROM " + EngineSql.text(csv.toString()) + " (FORMAT csv, HEADER)";
    }

    /** A DuckDB view of the files that Tarn's catalog lists for the table. */
    String viewOfFiles(Path warehouse) {
        try (Catalog catalog = Catalog.open(warehouse);
                Snapshot snapshot = catalog.snapshot()) {
            Table stored = snapshot.database("default")
                    .flatMap(found -> found.table(name()))
                    .orElseThrow();
            String files = stored.partitions().stream()
                    .flatMap(partition -> partition.files().stream())
                    .map(file -> EngineSql.text(
                            catalog.storage().readable(file.stored()).toString()))
                    .collect(joining(", "));
            String columns = stored.definition().columns().stream()
                    .map(column -> column.physicalName() + " AS " + column.name())
                    .collect(joining(", "));
            return "CREATE VIEW " + name() + " AS SELECT " + columns + " FROM read_parquet([" + files
                    + "], hive_partitioning = false)";
        }
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INT";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
        };
    }
}

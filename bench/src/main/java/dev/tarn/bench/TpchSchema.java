package dev.tarn.bench;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.EngineSql;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The statements that make and fill one TPC-H table, with the same column types in each contender. */
record TpchSchema(TpchTable<?> table) {
    private static final Map<String, String> PARTITION_COLUMNS =
            Map.of("lineitem", "l_shipdate", "orders", "o_orderdate");
    private static final Map<String, List<String>> LONGER_KEYS = Map.of(
            "lineitem", List.of("l_orderkey", "l_linenumber", "l_shipdate"),
            "orders", List.of("o_orderkey", "o_orderdate"),
            "partsupp", List.of("ps_partkey", "ps_suppkey"));

    String name() {
        return table.getTableName();
    }

    List<String> createInTarn(Path csv) {
        return List.of(Suite.catalog("tpch", csv), create() + " DUPLICATE KEY (" + firstColumn() + ")" + layout());
    }

    /** Keyed by the specification's primary key and the partition column, which therefore come first. */
    String createUnique() {
        List<String> keys = LONGER_KEYS.getOrDefault(name(), List.of(firstColumn()));
        List<TpchColumn<?>> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(table.getColumn(key)));
        table.getColumns().stream().filter(column -> !columns.contains(column)).forEachOrdered(columns::add);
        return create(columns) + " UNIQUE KEY (" + String.join(", ", keys) + ")" + layout()
                + " PROPERTIES ('disable_auto_compaction' = 'true')";
    }

    /** Writes some rows again as they are, spread evenly over the table. */
    String upsertOfOneIn(int rows) {
        String key = String.join(", ", LONGER_KEYS.getOrDefault(name(), List.of(firstColumn())));
        return "INSERT INTO %1$s SELECT * FROM %1$s WHERE crc32(concat_ws(',', %2$s)) %% %3$d = 0"
                .formatted(name(), key, rows);
    }

    String loadInTarn(Path csv) {
        return "COPY INTO " + name() + " FROM '@tpch/" + csv.getFileName() + "'";
    }

    String create() {
        return create(table.getColumns());
    }

    String loadInDuck(Path csv) {
        return "COPY " + name() + " FROM " + EngineSql.text(csv.toString()) + " (FORMAT csv, HEADER)";
    }

    private String create(List<? extends TpchColumn<?>> columns) {
        return columns.stream()
                .map(column -> column.getColumnName() + " " + type(column) + " NOT NULL")
                .collect(joining(", ", "CREATE TABLE " + name() + " (", ")"));
    }

    private String firstColumn() {
        return table.getColumns().get(0).getColumnName();
    }

    private String layout() {
        String date = PARTITION_COLUMNS.get(name());
        String partitions = date == null
                ? ""
                : " PARTITION BY RANGE (" + date + ") (FROM ('1992-01-01') TO ('1999-01-01') INTERVAL 1 YEAR)";
        return partitions + " DISTRIBUTED BY HASH (" + firstColumn() + ") BUCKETS " + (date == null ? 1 : 8);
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

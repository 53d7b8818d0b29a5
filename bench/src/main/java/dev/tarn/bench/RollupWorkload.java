package dev.tarn.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.io.PrintStream;

/** Queries on a large table that Tarn answers from a rollup or a materialized view, against DuckDB on the base rows. */
final class RollupWorkload implements Workload {
    private static final int ROWS_AT_SCALE_ONE = 6_000_000;
    private static final int WARM_UP_RUNS = 30;
    private static final String KEYS = "day INT, customer INT, country VARCHAR(16), channel VARCHAR(16)";
    private static final String ROWS = """
            SELECT number %% 365, number %% 100003, concat('country ', number * 7 %% 31), concat('channel ', number %% 4),
                   number * 37 %% 10000, number %% 9
            FROM %s""";
    private static final String QUERY =
            "SELECT country, channel, sum(amount), max(items) FROM %s GROUP BY country, channel ORDER BY country, channel";

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (Database tarn = lab.tarn(lab.newFolder());
                Database duck = lab.duck(lab.newFolder())) {
            duck.execute("CREATE TABLE sales (" + KEYS + ", amount DECIMAL(18,2), items INT)");
            duck.execute("INSERT INTO sales " + ROWS.formatted("range(" + rows + ") AS numbers(number)"));
            duck.execute("CHECKPOINT");
            tarn.execute("CREATE TABLE summed (" + KEYS + ", amount DECIMAL(18,2) SUM, items INT MAX)"
                    + " DISTRIBUTED BY HASH(customer) BUCKETS 8 ROLLUP (by_country (country, channel, amount, items))");
            tarn.execute("CREATE TABLE sales (" + KEYS + ", amount DECIMAL(18,2), items INT) DISTRIBUTED BY HASH(customer) BUCKETS 8");
            tarn.execute("CREATE MATERIALIZED VIEW by_country AS SELECT country, channel, sum(amount), max(items) FROM sales GROUP BY 1, 2");
            Figures figures = new Figures(out, String.format(Locale.ROOT, "A report on %,d rows", rows), List.of("DuckDB's tables"));
            for (Map.Entry<String, String> table : List.of(Map.entry("Rollup", "summed"), Map.entry("View", "sales"))) {
                tarn.execute("INSERT INTO " + table.getValue() + " " + ROWS.formatted("numbers('number' = '" + rows + "')"));
                String inTarn = QUERY.formatted(table.getValue());
                String inDuck = QUERY.formatted("sales");
                Answers.requireSame(table.getKey(), duck.execute(inDuck), tarn.execute(inTarn));
                List<Race.Lap> contenders = List.of(() -> Race.millis(() -> tarn.execute(inTarn)), () -> Race.millis(() -> duck.execute(inDuck)));
                Race.medians(WARM_UP_RUNS, contenders);
                figures.row(table.getKey(), Race.medians(lab.runs(), contenders));
            }
        }
    }
}

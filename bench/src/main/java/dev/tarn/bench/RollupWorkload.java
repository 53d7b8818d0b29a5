package dev.tarn.bench;

import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Queries on a large table that Tarn answers from a rollup or a materialized view, against DuckDB on the base rows. */
final class RollupWorkload implements Workload {
    private static final int ROWS_AT_SCALE_ONE = 6_000_000;
    /** Enough for Java to compile the planner, as it has in a server. */
    private static final int WARM_UP_RUNS = 300;

    private static final String KEYS = "day INT, customer INT, country VARCHAR(16), channel VARCHAR(16)";
    private static final String ROWS = """
            SELECT number %% 365, number %% 100003, concat('country ', number * 7 %% 31), concat('channel ', number %% 4),
                   number * 37 %% 10000, number %% 9
            FROM %s""";
    private static final String LAYOUT = " DISTRIBUTED BY HASH(customer) BUCKETS 8";
    private static final String TOTALS = "SELECT country, channel, sum(amount), max(items) FROM %s GROUP BY 1, 2";
    private static final String REPORT = """
            SELECT upper(country), channel, count(*), sum(amount), sum(amount * items), min(amount), max(amount)
            FROM %s WHERE items > 0 GROUP BY 1, 2""";

    /** A query, and the table that Tarn reads for it. DuckDB has only one. */
    private record Question(String name, String query, String table) {}

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (Database tarn = lab.tarn(lab.newFolder());
                Database duck = lab.duck(lab.newFolder())) {
            load(tarn, duck, rows);
            Figures figures = new Figures(
                    out,
                    String.format(Locale.ROOT, "Queries that a rollup answers, on %,d rows", rows),
                    List.of("DuckDB's tables"));
            for (Question question : List.of(
                    new Question("Rollup", TOTALS, "summed"),
                    new Question("Coarser", "SELECT country, sum(amount) FROM %s GROUP BY 1", "summed"),
                    new Question("View", REPORT, "sales"))) {
                String inTarn = question.query().formatted(question.table()) + " ORDER BY 1, 2";
                String inDuck = question.query().formatted("sales") + " ORDER BY 1, 2";
                Answers.requireSame(question.name(), duck.execute(inDuck), tarn.execute(inTarn));
                Race.Lap inJava = () -> Race.millis(() -> tarn.execute(inTarn));
                Race.medians(WARM_UP_RUNS, List.of(inJava));
                figures.row(
                        question.name(),
                        Race.medians(lab.runs(), List.of(inJava, () -> Race.millis(() -> duck.execute(inDuck)))));
            }
        }
    }

    private static void load(Database tarn, Database duck, long rows) throws SQLException {
        String plain = "CREATE TABLE sales (" + KEYS + ", amount DECIMAL(12,2), items INT)";
        duck.execute(plain);
        duck.execute("INSERT INTO sales " + ROWS.formatted("range(" + rows + ") AS numbers(number)"));
        duck.execute("CHECKPOINT");
        tarn.execute(plain + LAYOUT);
        tarn.execute("CREATE MATERIALIZED VIEW report AS " + REPORT.formatted("sales"));
        tarn.execute("CREATE TABLE summed (" + KEYS + ", amount DECIMAL(18,2) SUM, items INT MAX)" + LAYOUT
                + " ROLLUP (by_country (country, channel, amount, items))");
        for (String table : List.of("sales", "summed")) {
            tarn.execute("INSERT INTO " + table + " " + ROWS.formatted("numbers('number' = '" + rows + "')"));
        }
    }
}

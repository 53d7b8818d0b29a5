package dev.tarn.bench;

import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Batches of random keys into a large keyed table, against DuckDB's upsert into a table with a primary key. */
final class UpsertWorkload implements Workload {
    private static final int ROWS_AT_SCALE_ONE = 6_000_000;
    private static final int KEYS_PER_BATCH = 10_000;
    private static final int WARM_UP_RUNS = 3;
    private static final String COLUMNS = "id BIGINT NOT NULL, customer INT, amount DECIMAL(12,2), status VARCHAR(16)";
    private static final String ROW =
            "SELECT %s, number %% 100003, (number * 37 + %d) %% 10000, concat('status ', number %% 5) FROM %s";
    private static final String SUMMARY = "SELECT count(*), sum(customer), sum(amount), max(status) FROM orders";

    /** A prime above any number of rows, so that multiplying by it scatters a batch over the table without repeats. */
    private static final long SCATTER = 2_654_435_761L;

    /** One database's table. Every contender gets the same batches. */
    private static final class Contender {
        private final Database database;
        private final String upsert;
        private final String numbers;
        private final long rows;
        private int batch;

        Contender(Database database, String create, String upsert, String numbers, long rows) throws SQLException {
            this.database = database;
            this.upsert = upsert;
            this.numbers = numbers;
            this.rows = rows;
            database.execute(create);
            database.execute("INSERT INTO orders " + ROW.formatted("number", 0, numbers.formatted(rows)));
        }

        double upsertBatch() throws Exception {
            batch++;
            String key = "(number + " + (long) batch * KEYS_PER_BATCH + ") * " + SCATTER + " % " + rows;
            return Race.millis(
                    () -> database.execute(upsert + ROW.formatted(key, batch, numbers.formatted(KEYS_PER_BATCH))));
        }
    }

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (Database tarn = lab.tarn(lab.newFolder());
                Database duck = lab.duck(lab.newFolder())) {
            Contender inTarn = new Contender(
                    tarn,
                    "CREATE TABLE orders (" + COLUMNS + ") UNIQUE KEY(id) DISTRIBUTED BY HASH(id) BUCKETS 8",
                    "INSERT INTO orders ",
                    "numbers('number' = '%d')",
                    rows);
            Contender inDuck = new Contender(
                    duck,
                    "CREATE TABLE orders (" + COLUMNS + ", PRIMARY KEY (id))",
                    "INSERT OR REPLACE INTO orders ",
                    "range(%d) AS numbers(number)",
                    rows);
            List<Race.Lap> contenders = List.of(inTarn::upsertBatch, inDuck::upsertBatch);
            Race.medians(WARM_UP_RUNS, contenders);
            String title = String.format(Locale.ROOT, "Upsert of %,d random keys into %,d rows", KEYS_PER_BATCH, rows);
            new Figures(out, title, List.of("DuckDB's tables")).row("orders", Race.medians(lab.runs(), contenders));
            Answers.requireSame("The table", duck.execute(SUMMARY), tarn.execute(SUMMARY));
        }
    }
}

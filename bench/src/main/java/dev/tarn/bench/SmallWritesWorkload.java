package dev.tarn.bench;

import java.io.PrintStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Durable single-row INSERTs from one session, and then what a scan of them costs against the same rows in one load. */
final class SmallWritesWorkload implements Workload {
    private static final int ROWS_AT_SCALE_ONE = 100_000;
    private static final int SCANS_PER_LAP = 100;
    private static final Duration REST = Duration.ofSeconds(2);
    private static final String TABLE =
            "CREATE TABLE %s (id BIGINT NOT NULL, kind VARCHAR(16), amount BIGINT) DUPLICATE KEY(id) DISTRIBUTED BY HASH(id) BUCKETS 8";
    private static final String SCAN =
            "SELECT kind, count(*), sum(amount), max(id) FROM %s GROUP BY kind ORDER BY kind";

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (Database tarn = lab.tarn(lab.newFolder())) {
            tarn.execute(TABLE.formatted("bulk"));
            tarn.execute(TABLE.formatted("trickled"));
            tarn.execute(
                    "INSERT INTO bulk SELECT number, concat('kind ', number % 7), number * 37 % 1000 FROM numbers('number' = '"
                            + rows + "')");
            scans(tarn, "bulk").millis();
            double millis = Race.millis(() -> insertEach(tarn, rows));
            out.printf(Locale.ROOT, "%,d single-row inserts: %.2f ms each%n", rows, millis / rows);
            Figures figures = new Figures(out, SCANS_PER_LAP + " scans after them", List.of("One load"));
            List<Race.Lap> contenders = List.of(scans(tarn, "trickled"), scans(tarn, "bulk"));
            figures.row("at once", Race.medians(1, contenders));
            Thread.sleep(REST.toMillis());
            figures.row("after 2 s", Race.medians(lab.runs(), contenders));
            Answers.requireSame(
                    "The scan", tarn.execute(SCAN.formatted("bulk")), tarn.execute(SCAN.formatted("trickled")));
        }
    }

    private static long insertEach(Database tarn, long rows) throws SQLException {
        for (long id = 0; id < rows; id++) {
            tarn.execute("INSERT INTO trickled VALUES (" + id + ", 'kind " + id % 7 + "', " + id * 37 % 1000 + ")");
        }
        return rows;
    }

    private static Race.Lap scans(Database tarn, String table) {
        return () -> Race.millis(() -> {
            for (int scan = 0; scan < SCANS_PER_LAP; scan++) {
                tarn.execute(SCAN.formatted(table));
            }
            return table;
        });
    }
}

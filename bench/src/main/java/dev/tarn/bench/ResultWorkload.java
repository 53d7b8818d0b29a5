package dev.tarn.bench;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** A whole large table through the MySQL port of a server with a memory limit. */
final class ResultWorkload implements Workload {
    private static final long ROWS_AT_SCALE_ONE = 50_000_000;

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (ServerProcess server = new ServerProcess(lab, MemoryWorkload.LIMIT_BYTES)) {
            server.execute("CREATE TABLE t (id BIGINT, shop INT, amount DECIMAL(12,2), day DATE, name VARCHAR(20))"
                    + " DUPLICATE KEY(id) DISTRIBUTED BY HASH(id) BUCKETS 1");
            server.execute("INSERT INTO t SELECT number, number % 1000, number % 99991 * 0.01,"
                    + " days_add(DATE '2020-01-01', CAST(number % 2000 AS INT)), concat('name-', number % 9973)"
                    + " FROM numbers('number' = '" + rows + "')");
            long start = System.nanoTime();
            List<Long> fetched = fetch(server);
            double seconds = (System.nanoTime() - start) / 1e9;
            Answers.requireEqual("The result", List.of(rows, rows * (rows - 1) / 2), fetched);
            long peak = server.peakMemory();
            out.println(String.format(
                    Locale.ROOT,
                    "Result under a limit of %d MB, once: %,d rows in %.1f s, with at most %d MB resident, load included",
                    MemoryWorkload.LIMIT_BYTES >> 20,
                    rows,
                    seconds,
                    peak >> 20));
            if (peak > MemoryWorkload.LIMIT_BYTES) {
                throw new IllegalStateException("The server went over its memory limit");
            }
        }
    }

    /** The count of rows, and the sum of their ids. */
    private static List<Long> fetch(ServerProcess server) throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.setFetchSize(1000);
            ResultSet result = statement.executeQuery("SELECT * FROM t");
            long count = 0;
            long sum = 0;
            for (; result.next(); count++) {
                sum += result.getLong(1);
            }
            return List.of(count, sum);
        }
    }
}

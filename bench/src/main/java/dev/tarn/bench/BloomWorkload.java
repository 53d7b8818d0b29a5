package dev.tarn.bench;

import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Look-ups in a column whose values are scattered over all files, with a bloom filter and without. */
final class BloomWorkload implements Workload {
    private static final int ROWS_AT_SCALE_ONE = 6_000_000;
    private static final int PARTITIONS = 100;
    private static final int LOOK_UPS = 200;
    private static final String CREATE = """
            CREATE TABLE %s (day INT, visitor BIGINT, amount INT) DUPLICATE KEY(day)
            PARTITION BY RANGE(day) (FROM (0) TO (%d) INTERVAL 1) DISTRIBUTED BY HASH(day) BUCKETS 1 %s""";
    /** Every visitor is even, and each day has the whole range of them. */
    private static final String LOAD =
            "INSERT INTO %s SELECT number %% %d, number * 2, number %% 97 FROM numbers('number' = '%d')";

    private static final Pattern FILES = Pattern.compile("files=(\\d+)/(\\d+)");

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (Database tarn = lab.tarn(lab.newFolder())) {
            tarn.execute(CREATE.formatted("filtered", PARTITIONS, "PROPERTIES ('bloom_filter_columns' = 'visitor')"));
            tarn.execute(CREATE.formatted("plain", PARTITIONS, ""));
            Figures figures = new Figures(
                    out,
                    String.format(Locale.ROOT, "A bloom filter on %,d distinct values", rows),
                    List.of("No filter"));
            figures.row(
                    "Load", Race.medians(lab.runs(), List.of(load(tarn, "filtered", rows), load(tarn, "plain", rows))));
            Answers.requireSame(
                    "A present value",
                    tarn.execute(lookUp("plain", rows / 2 * 2)),
                    tarn.execute(lookUp("filtered", rows / 2 * 2)));
            figures.row(
                    "Absent value",
                    Race.medians(
                            lab.runs() * 10, List.of(absent(tarn, "filtered", rows), absent(tarn, "plain", rows))));
            double share = shareOfFilesRead(tarn, "filtered", rows);
            out.printf(
                    Locale.ROOT,
                    "An absent value reads %.1f%% of the files, and %.1f%% without the filter%n",
                    100 * share,
                    100 * shareOfFilesRead(tarn, "plain", rows));
            if (share >= 0.1) {
                throw new IllegalStateException("The filter lets a tenth of the files through, or more");
            }
        }
    }

    private static Race.Lap load(Database tarn, String table, long rows) {
        return () -> {
            tarn.execute("TRUNCATE TABLE " + table + " FORCE");
            return Race.millis(() -> tarn.execute(LOAD.formatted(table, PARTITIONS, rows)));
        };
    }

    private static Race.Lap absent(Database tarn, String table, long rows) {
        Random random = new Random(1);
        return () -> Race.millis(() -> tarn.execute(lookUp(table, random.nextLong(rows) * 2 + 1)));
    }

    private static double shareOfFilesRead(Database tarn, String table, long rows) throws SQLException {
        Random random = new Random(2);
        double sum = 0;
        for (int i = 0; i < LOOK_UPS; i++) {
            MatchResult files = FILES.matcher(tarn.execute("EXPLAIN " + lookUp(table, random.nextLong(rows) * 2 + 1))
                            .toString())
                    .results()
                    .findFirst()
                    .orElseThrow();
            sum += Double.parseDouble(files.group(1)) / Double.parseDouble(files.group(2));
        }
        return sum / LOOK_UPS;
    }

    private static String lookUp(String table, long visitor) {
        return "SELECT day, amount FROM " + table + " WHERE visitor = " + visitor;
    }
}

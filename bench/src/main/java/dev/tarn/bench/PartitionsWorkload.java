package dev.tarn.bench;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A query that pruning narrows to one partition, on a table of 10,000 against one of 100. */
final class PartitionsWorkload implements Workload {
    private static final int PARTITIONS_AT_SCALE_ONE = 10_000;
    private static final int FEW = 100;
    private static final int ROWS_EACH = 200;
    private static final int QUERIES_PER_LAP = 100;
    private static final int WARM_UP_LAPS = 10;

    /** One statement may make only so many. */
    private static final int ADDED_AT_ONCE = 2_000;

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        int many =
                (int) Math.max(FEW, PARTITIONS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        try (ServerProcess server = new ServerProcess(lab, Lab.MEMORY_BYTES);
                Database tarn = server.database()) {
            List<Race.Lap> laps = List.of(load(tarn, "many", many), load(tarn, "few", FEW));
            Race.medians(WARM_UP_LAPS, laps);
            String title =
                    String.format(Locale.ROOT, "%d queries, each of one of %,d partitions", QUERIES_PER_LAP, many);
            new Figures(out, title, List.of("Of " + FEW)).row("Pruned", Race.medians(lab.runs(), laps));
        }
    }

    /** Each query has a text of its own, so no plan is kept. */
    private static Race.Lap load(Database tarn, String table, int partitions) throws Exception {
        tarn.execute("CREATE TABLE " + table + " (day INT NOT NULL, id BIGINT, amount INT) DUPLICATE KEY (day, id)"
                + " PARTITION BY RANGE (day) () DISTRIBUTED BY HASH (id) BUCKETS 1");
        for (int first = 0; first < partitions; first += ADDED_AT_ONCE) {
            int count = Math.min(ADDED_AT_ONCE, partitions - first);
            tarn.execute("ALTER TABLE %s ADD PARTITIONS FROM (%d) TO (%d) INTERVAL 1"
                    .formatted(table, first, first + count));
            tarn.execute("INSERT INTO %s SELECT %d + number DIV %d, number, 1 FROM numbers('number' = '%d')"
                    .formatted(table, first, ROWS_EACH, count * ROWS_EACH));
        }
        Random random = new Random(1);
        return () -> Race.millis(() -> {
            for (int query = 0; query < QUERIES_PER_LAP; query++) {
                String sql = "SELECT sum(amount) FROM %s WHERE day = %d AND id <> %d"
                        .formatted(table, random.nextInt(partitions), -1 - random.nextInt(1_000_000));
                Answers.requireSame(sql, List.of(List.of(ROWS_EACH)), tarn.execute(sql));
            }
            return table;
        });
    }
}

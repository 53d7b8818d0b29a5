package dev.tarn.bench;

import dev.tarn.types.Names;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** CREATE TABLE with many partitions, whose time must grow no faster than their number. */
final class CreationWorkload implements Workload {
    private static final int FEW = 100;
    private static final int MANY = 1_000;
    private static final int BUCKETS = 32;
    private static final int INDEXES = 2;
    private static final int MOST_RATIO = 12;
    private static final String CREATE = """
            CREATE TABLE t (day INT, k INT, v BIGINT) DUPLICATE KEY(day, k)
            PARTITION BY RANGE(day) (FROM (0) TO (%d) INTERVAL 1) DISTRIBUTED BY HASH(k) BUCKETS %d ROLLUP (by_v (v, k))""";

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Figures figures = new Figures(
                out,
                String.format(
                        Locale.ROOT, "A table of %,d partitions, %d buckets and %d indexes", MANY, BUCKETS, INDEXES),
                List.of(FEW + " partitions"));
        for (int replicas : List.of(1, 3)) {
            try (Database tarn = lab.tarn(lab.newFolder())) {
                for (int backend = 1; backend < replicas; backend++) {
                    tarn.execute("ALTER SYSTEM ADD BACKEND "
                            + Names.quoteText(lab.newFolder().toAbsolutePath().toString()));
                }
                List<Timing> timings =
                        Race.medians(lab.runs(), List.of(create(tarn, MANY, replicas), create(tarn, FEW, replicas)));
                figures.row(replicas == 1 ? "1 replica" : replicas + " replicas", timings);
                if (timings.get(0).median() > MOST_RATIO * timings.get(1).median()) {
                    out.println("That is over " + MOST_RATIO + " times as long");
                }
            }
        }
    }

    private static Race.Lap create(Database tarn, int partitions, int replicas) {
        return () -> {
            double millis = Race.millis(() -> tarn.execute(CREATE.formatted(partitions, BUCKETS)));
            int listed = tarn.execute("SHOW TABLETS FROM t").size();
            if (listed != partitions * BUCKETS * INDEXES * replicas) {
                throw new IllegalStateException(
                        "SHOW TABLETS has " + listed + " rows for " + partitions + " partitions");
            }
            tarn.execute("DROP TABLE t FORCE");
            return millis;
        };
    }
}

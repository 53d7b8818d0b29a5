package dev.tarn.bench;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Brings a server to the state that it has after a while of this work, with its default settings. */
final class WarmUp {
    private static final String BEHIND = "SELECT count(*) FROM information_schema.hot_copies WHERE behind";
    private static final int PASSES_TO_COPY = 2;
    private static final int MOST_PASSES = 30;
    private static final Duration LONGEST = Duration.ofSeconds(15);

    private WarmUp() {}

    /** Runs the queries, waits for the hot copies, and runs them again for a while, so that Java compiles the planner. */
    static void run(Database tarn, List<Suite.Query> queries) throws SQLException, InterruptedException {
        for (int pass = 0; pass < PASSES_TO_COPY; pass++) {
            pass(tarn, queries);
        }
        awaitCopies(tarn);
        long end = System.nanoTime() + LONGEST.toNanos();
        for (int pass = 0; pass < MOST_PASSES && System.nanoTime() < end; pass++) {
            pass(tarn, queries);
        }
    }

    static void awaitCopies(Database tarn) throws SQLException, InterruptedException {
        while (!tarn.execute(BEHIND).equals(List.of(List.of(0L)))) {
            Thread.sleep(100);
        }
    }

    private static void pass(Database tarn, List<Suite.Query> queries) throws SQLException {
        for (Suite.Query query : queries) {
            tarn.execute(query.sql());
        }
    }
}

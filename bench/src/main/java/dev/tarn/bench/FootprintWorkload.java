package dev.tarn.bench;

import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A server's memory when it is idle, and its peak while it loads and answers TPC-H under a limit. */
final class FootprintWorkload implements Workload {
    private static final long LIMIT_BYTES = 2L << 30;

    /** Long enough for the first rounds of upkeep. */
    private static final Duration IDLE = Duration.ofSeconds(12);

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Suite suite = TpchSuite.of(lab);
        try (ServerProcess server = new ServerProcess(lab, LIMIT_BYTES);
                Database tarn = server.database()) {
            tarn.executeAll(List.of("CREATE TABLE t (k INT)", "INSERT INTO t VALUES (1)", "SELECT sum(k) FROM t"));
            Thread.sleep(IDLE.toMillis());
            out.printf(Locale.ROOT, "Idle after one query: at most %d MB resident%n", server.peakMemory() >> 20);
            for (Suite.Table table : suite.tables()) {
                tarn.executeAll(table.inTarn());
            }
            for (Suite.Query query : suite.queries()) {
                tarn.executeAll(query.preparation());
            }
            WarmUp.run(tarn, suite.queries());
            out.printf(
                    Locale.ROOT,
                    "%s loaded, and each query run at least three times, under a limit of %d MB: at most %d MB resident%n",
                    suite.name(),
                    LIMIT_BYTES >> 20,
                    server.peakMemory() >> 20);
        }
    }
}

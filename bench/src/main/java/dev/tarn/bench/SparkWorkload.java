package dev.tarn.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** TPC-H in one warehouse, on its own engine and on a Spark cluster that has the same cores. */
public final class SparkWorkload implements Workload {
    private static final int EXECUTORS = 2;
    private static final int MEGABYTES_EACH = (int) (Lab.MEMORY_BYTES >> 20) / EXECUTORS;

    private record OnSpark(Database tarn) implements Database {
        @Override
        public List<List<@Nullable Object>> execute(String sql) throws SQLException {
            tarn.execute("SET engine = 'spark'");
            try {
                return tarn.execute(sql);
            } finally {
                tarn.execute("SET engine = 'local'");
            }
        }

        @Override
        public void close() {}
    }

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        int cores = Math.max(1, Runtime.getRuntime().availableProcessors() / EXECUTORS);
        SparkCluster.Size size = new SparkCluster.Size(cores, MEGABYTES_EACH, List.of("-XX:+UseParallelGC"));
        Suite suite = TpchSuite.of(lab);
        try (SparkCluster cluster = new SparkCluster(lab.project(), lab.newFolder(), 0, size, Map.of());
                Database tarn = load(lab, suite, cluster.url())) {
            // This pass warms both up.
            int same = checkAnswers(suite, tarn);
            QueryWorkload.race(
                    lab,
                    suite.queries(),
                    List.of(tarn, new OnSpark(tarn)),
                    new Figures(
                            out,
                            suite.name() + ": all " + same + " answers are the same on Spark",
                            List.of("On Spark")));
        }
    }

    /** Throws unless every query gives the same rows, in the same order, on both engines. Gives their number. */
    public static int checkAnswers(Path project, double scale, String url) throws IOException, SQLException {
        try (Lab lab = new Lab(project, scale, 1)) {
            Suite suite = TpchSuite.of(lab);
            try (Database tarn = load(lab, suite, url)) {
                return checkAnswers(suite, tarn);
            }
        }
    }

    private static int checkAnswers(Suite suite, Database tarn) throws SQLException {
        for (Suite.Query query : suite.queries()) {
            Answers.requireEqual(
                    query.name() + " on Spark", tarn.execute(query.sql()), new OnSpark(tarn).execute(query.sql()));
        }
        return suite.queries().size();
    }

    /** Both engines read the same files, so Tarn has no hot copy. */
    private static Database load(Lab lab, Suite suite, String url) throws IOException, SQLException {
        Database tarn = lab.tarn(lab.newFolder());
        try {
            tarn.executeAll(List.of("SET hot_copy = 'off'", "SET GLOBAL spark_url = '" + url + "'"));
            for (Suite.Table table : suite.tables()) {
                tarn.executeAll(table.inTarn());
            }
            for (Suite.Query query : suite.queries()) {
                tarn.executeAll(query.preparation());
            }
            return tarn;
        } catch (SQLException | RuntimeException failure) {
            tarn.close();
            throw failure;
        }
    }
}

package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SuitesTest {
    private static final Path PROJECT = Path.of("..");

    @Test
    void answersAreDuckDbsAtATinyScale() throws Exception {
        checkAnswers(TpchSuite::of, TpchData.LEAST_SCALE, "lineitem", 60_175, 22);
        checkAnswers(EventsSuite::of, TpchData.LEAST_SCALE, "events", 200_000, 30);
    }

    @Test
    @Tag("full")
    void answersAreDuckDbsAtScaleOne() throws Exception {
        checkAnswers(TpchSuite::of, 1, "lineitem", 6_001_215, 22);
    }

    @Test
    @Tag("full")
    void aLoadKeepsToItsMemoryLimit() throws Exception {
        try (Lab lab = new Lab(PROJECT, 1, 1)) {
            MemoryWorkload.Load load = MemoryWorkload.load(lab);
            assertThat(load.rows()).isEqualTo(6_001_215);
            assertThat(load.peakBytes()).isBetween(1L, MemoryWorkload.LIMIT_BYTES);
        }
    }

    /** The workload checks its own answers. */
    @Test
    @Tag("full")
    void madeUpFilesArePrunedOnBothCatalogs() throws Exception {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        try (Lab lab = new Lab(PROJECT, TpchData.LEAST_SCALE, 1)) {
            new CatalogWorkload().run(lab, new PrintStream(report, true, UTF_8));
        }

        assertThat(report.toString(UTF_8)).contains("SQLite: 10,000 files", "PostgreSQL: 10,000 files");
    }

    private static void checkAnswers(QueryWorkload.SuiteMaker maker, double scale, String table, long rows, int queries)
            throws Exception {
        try (Lab lab = new Lab(PROJECT, scale, 1)) {
            Suite suite = maker.make(lab);
            try (Contenders contenders = Contenders.load(lab, suite)) {
                contenders.tarn().execute("SET hot_copy = 'always'");
                assertThat(contenders.tarn().execute("SELECT count(*) FROM " + table))
                        .containsExactly(List.of(rows));
                assertThat(suite.queries()).hasSize(queries);
                assertAll(suite.queries().stream().map(query -> () -> contenders.checkAnswers(query)));
            }
        }
    }
}

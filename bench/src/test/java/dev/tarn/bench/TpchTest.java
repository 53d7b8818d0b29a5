package dev.tarn.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TpchTest {
    private static final Path PROJECT = Path.of("..");

    @Test
    void answersAreDuckDbsAtATinyScale() throws Exception {
        checkAnswers(TpchData.LEAST_SCALE, 60_175);
    }

    @Test
    @Tag("full")
    void answersAreDuckDbsAtScaleOne() throws Exception {
        checkAnswers(1, 6_001_215);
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

    private static void checkAnswers(double scale, long lineItems) throws Exception {
        try (Lab lab = new Lab(PROJECT, scale, 1);
                TpchContenders contenders = TpchContenders.load(lab)) {
            assertThat(contenders.tarn().execute("SELECT count(*) FROM lineitem"))
                    .containsExactly(List.of(lineItems));
            List<TpchQuery> queries = TpchQuery.all(lab.tpch().scale());
            assertThat(queries).hasSize(22);
            assertAll(queries.stream().map(query -> () -> contenders.checkAnswers(query)));
        }
    }
}

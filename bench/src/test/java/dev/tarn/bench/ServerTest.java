package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each workload checks its own rows, and throws if they are wrong. */
@Tag("full")
class ServerTest {
    private static String run(Workload workload) throws Exception {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        try (Lab lab = new Lab(Path.of(".."), 1, 1)) {
            workload.run(lab, new PrintStream(report, true, UTF_8));
        }
        return report.toString(UTF_8);
    }

    @Test
    void fiftyMillionRowsStreamWithinTheLimit() throws Exception {
        assertThat(run(new ResultWorkload())).contains("50,000,000 rows");
    }

    @Test
    void twoGigabytesLoadWithinTheLimit() throws Exception {
        assertThat(run(new LargeStreamWorkload())).contains("18,003,645 rows");
    }

    @Test
    void manyClientsLoseNothing() throws Exception {
        assertThat(run(new ClientsWorkload())).startsWith("64 clients for 120 s");
    }
}

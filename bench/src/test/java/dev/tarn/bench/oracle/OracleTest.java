package dev.tarn.bench.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.query.usage.Shortcut;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated tables, histories and queries give the same rows however they are asked for. {@code -Doracle.queries=N} sets
 * the length of the short run, and {@code -Doracle.seed=N} the seed of its first trial. Each later trial takes the next.
 */
class OracleTest {
    private static final Path SCRIPTS = Path.of("target", "oracle").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void aShortRunFindsNoMismatch() throws IOException {
        assertSound(run(
                Long.getLong("oracle.seed", 1),
                Integer.getInteger("oracle.queries", 1_200),
                UnaryOperator.identity(),
                SCRIPTS));
    }

    @Tag("full")
    @Test
    void aHundredThousandQueriesFindNoMismatch() throws IOException {
        assertSound(run(1_000, 100_000, UnaryOperator.identity(), SCRIPTS));
    }

    @Test
    void wrongAnswersAreNoticed() throws IOException {
        Report report = run(1, 100, query -> query.replace(" = ", " <> "), folder);

        assertThat(report.failures)
                .isNotEmpty()
                .allMatch(failure -> failure.kind().startsWith("Mismatch"));
        assertThat(report.failures.get(0).replay()).contains("CREATE TABLE", "INSERT INTO", "-- missing");
    }

    private Report run(long firstSeed, int queries, UnaryOperator<String> tampering, Path scripts) throws IOException {
        Report report = new Report(scripts);
        for (long seed = firstSeed; report.queries() < queries; seed++) {
            Path directory = folder.resolve("seed-" + seed);
            try (Client client = new Client(directory, tampering)) {
                new Trial(seed, client, report).run(() -> report.queries() >= queries);
            }
            if (seed % 10 == 0) {
                System.out.println("Up to seed " + seed + ": " + report);
            }
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return report;
    }

    private static void assertSound(Report report) {
        System.out.println(report);
        assertThat(report.describeFailures()).isEmpty();
        assertThat(report.shortcuts.elementSet()).containsExactly(Shortcut.values());
        assertThat(report.shareOfChecksCompleted()).isGreaterThan(0.95);
        assertThat(report.shareOfChecksWithRows()).isGreaterThan(0.75);
        assertThat(report.shareOfQueriesWithRows()).isGreaterThan(0.55);
        assertThat(report.shareOfChangesMade()).isGreaterThan(0.75);
    }
}

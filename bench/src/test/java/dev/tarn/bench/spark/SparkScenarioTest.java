package dev.tarn.bench.spark;

import static dev.tarn.bench.spark.ScenarioComparison.counts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.spark.ScenarioComparison.Finding;
import dev.tarn.bench.spark.ScenarioComparison.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The queries of the scenario tests give the same rows on Spark as on the local engine, or a refusal by name. With
 * {@code -Dscenario=REGEX}, the slice is the queries at the places that match; a failure prints the value that replays it.
 */
class SparkScenarioTest {
    private static final String SLICE = "functions/(aggregates|strict-casts)";
    private static final Set<Verdict> MEANT_FOR_SPARK = EnumSet.range(Verdict.SAME_ROWS, Verdict.DIFFERENT);

    @Test
    void aSliceAgrees(@TempDir Path scratch) throws IOException {
        List<Finding> findings = compare(System.getProperty("scenario", SLICE), scratch);

        assertNoneDiffers(findings);
        assertThat(findings).anyMatch(finding -> finding.verdict() == Verdict.SAME_ROWS);
    }

    @Test
    @Tag("full")
    void allAgreeAndAtMostATenthAreRefused(@TempDir Path scratch) throws IOException {
        List<Finding> all = compare("", scratch);

        assertNoneDiffers(all);
        List<Finding> meant = those(all, finding -> MEANT_FOR_SPARK.contains(finding.verdict()));
        assertAtMostATenth("refused, of those meant for Spark", meant, Set.of(Verdict.REFUSED));
        assertAtMostATenth(
                "refused, of those that read a table", those(meant, Finding::readsTable), Set.of(Verdict.REFUSED));
        assertAtMostATenth("refused or answered by Tarn, of all", all, Set.of(Verdict.REFUSED, Verdict.ABOUT_TARN));
    }

    private static List<Finding> compare(String places, Path scratch) throws IOException {
        List<Finding> findings = new ScenarioComparison(SharedCluster.url(), Pattern.compile(places)).run(scratch);
        System.out.println(findings.size() + " queries: " + counts(findings));
        System.out.println("Those that read a table: " + counts(those(findings, Finding::readsTable)));
        those(findings, finding -> finding.verdict() == Verdict.REFUSED).stream()
                .collect(Collectors.groupingBy(
                        Finding::detail, TreeMap::new, Collectors.mapping(Finding::place, Collectors.toList())))
                .forEach((reason, where) -> System.out.println(reason + ": " + where));
        return findings;
    }

    private static void assertNoneDiffers(List<Finding> findings) {
        List<Finding> different = those(findings, finding -> finding.verdict() == Verdict.DIFFERENT);
        String replay = different.stream().map(Finding::place).collect(Collectors.joining("|", "(", ")$"));
        assertThat(different.size())
                .as("queries that differ, printed above; replay them with -Dscenario='%s'", replay)
                .isZero();
    }

    private static void assertAtMostATenth(String what, List<Finding> findings, Set<Verdict> counted) {
        int count =
                those(findings, finding -> counted.contains(finding.verdict())).size();
        System.out.println(count + " of " + findings.size() + " " + what);
        assertThat(count).as(what).isLessThanOrEqualTo(findings.size() / 10);
    }

    private static List<Finding> those(List<Finding> findings, Predicate<Finding> test) {
        return findings.stream().filter(test).toList();
    }
}

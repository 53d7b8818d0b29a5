package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.spark.BothEngines.Reply;
import dev.tarn.query.function.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual's list of refused functions true. */
class SparkFunctionsTest {
    private static final Path PAGE = Path.of("../docs/spark-functions.md");

    private static BothEngines engines;

    @BeforeAll
    static void open(@TempDir Path data) {
        engines = new BothEngines(data, SharedCluster.url());
        SampleCalls.createTable(engines);
    }

    @AfterAll
    static void close() {
        engines.close();
    }

    @Test
    @Tag("full")
    void theManualNamesEveryFunctionThatIsRefused() throws IOException {
        Set<String> refused = new TreeSet<>();
        Set<String> untried = new TreeSet<>();
        for (String function : Functions.usages().keySet()) {
            Set<String> calls = SampleCalls.of(function, engines);
            if (calls.isEmpty()) {
                untried.add(function);
            }
            calls.stream()
                    .map(SparkFunctionsTest::sent)
                    .filter(plan -> plan.failure() != null)
                    .forEach(plan -> refused.add(plan.failure().reason()));
        }

        // These stand only in LATERAL VIEW, before OVER or beside grouping sets. The scenarios have them.
        assertThat(untried)
                .allMatch(
                        name -> name.matches(
                                "(pos)?explode.*|grouping.*|row_number|(dense_|percent_)?rank|cume_dist|ntile|lag|lead|(first|last|nth)_value"));
        assertThat(listedRefusals()).containsAll(refused);
    }

    @Test
    void allThatTheManualListsIsRefused() throws IOException {
        Map<String, String> examples = examples();

        assertThat(examples).isNotEmpty();
        examples.forEach((reason, sql) -> {
            Reply reply = engines.spark(sql);
            assertThat(engines.local(sql).failure()).as(sql).isNull();
            assertThat(reply.isRefusalByName()).as(sql).isTrue();
            assertThat(reply.failure().reason()).isEqualTo(reason);
        });
    }

    private static Reply sent(String call) {
        return engines.spark("EXPLAIN " + SampleCalls.query(call));
    }

    private static Set<String> listedRefusals() throws IOException {
        return examples().keySet();
    }

    /** The page's last table: each refusal's message, and a query that gets it. */
    private static Map<String, String> examples() throws IOException {
        String page = Files.readString(PAGE);
        return Pattern.compile("(?m)^\\| ([^|]+) \\| `(.+)` \\|$")
                .matcher(page.substring(page.indexOf("## Refused")))
                .results()
                .collect(Collectors.toMap(
                        row -> row.group(1).replace("`", "") + " on Spark is not supported", row -> row.group(2)));
    }
}

package dev.tarn.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A runner that let a wrong result pass would hide every other fault. */
class ScenarioRunnerTest {
    private static Outcome answer(String sql) {
        return switch (sql) {
            case "rows", "EXPLAIN rows" -> new Outcome.Answer(List.of(Arrays.asList("a\tb", null), List.of("c", "")));
            case "refused" -> new Outcome.Refusal("Unknown table 't'");
            default -> new Outcome.Fault("Unknown table 't'");
        };
    }

    private static void run(Scenario scenario) {
        new ScenarioRunner(ScenarioRunnerTest::answer).assertPasses(scenario);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rows;\n--> a\\tb\tNULL",
                "rows;\n--> c\t\n--> a\\tb\tNULL",
                "rows;\n--~ c\n--~ absent",
                "rows;\n--! table",
                "refused;",
                "refused;\n--! table\n--! column",
                "broken;\n--! table"
            })
    void failsOnAnUnmetExpectation(String text) {
        assertThatThrownBy(() -> run(Scenario.parse("t.sql", text))).hasMessageContaining("t.sql:1");
    }

    @Test
    void reportsEveryFailingStatementAndNoOther() {
        String text =
                "-- A comment;\nrows;\n--> a\\tb\tNULL\n--> c\t\nrefused;\n--> 1\n\nrefused;\n--! UNKNOWN\nbroken;";
        assertThatThrownBy(() -> run(Scenario.parse("t.sql", text)))
                .hasMessageContaining("2 of 4")
                .hasMessageContaining(
                        "t.sql:5\n    refused\n  expected:\n    1\n  actual:\n    error: Unknown table 't'")
                .hasMessageContaining("t.sql:10");
    }

    @Test
    void acceptsAnyPlanButNoOtherDifference() {
        Scenario scenario = Scenario.parse("t.sql", "EXPLAIN rows;\n--~ absent\nrows;\n--~ absent");
        assertThatThrownBy(() -> run(scenario.withAnyPlans())).hasMessageContainingAll("1 of 2", "t.sql:3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows", "--> 1", "rows\n--> 1\nrows;", "rows;\n--!", "rows;\n--> 1\n--! table"})
    void refusesAMalformedFile(String text) {
        assertThatThrownBy(() -> Scenario.parse("t.sql", text)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void takesOnlyTheSqlBlocksOfAPage() {
        Scenario page =
                Scenario.parse("p.md", "Text;\n```text\nno;\n```\n  ```sql\n  one\n  two;\n  --> 1\n  ```\nmore;");
        assertThat(page.steps()).containsExactly(new Step(6, "one\ntwo", List.of("1"), List.of(), List.of()));
    }
}

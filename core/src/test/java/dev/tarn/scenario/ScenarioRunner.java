package dev.tarn.scenario;

import static java.util.stream.Collectors.joining;

import dev.tarn.types.Names;
import dev.tarn.types.TabSeparated;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Replays a scenario to its end, and reports every step that went wrong. */
public final class ScenarioRunner {
    private static final int MOST_LINES_SHOWN = 40;

    private final Function<String, Outcome> client;

    public ScenarioRunner(Function<String, Outcome> client) {
        this.client = client;
    }

    public void assertPasses(Scenario scenario) {
        List<String> reports = new ArrayList<>();
        for (Step step : scenario.steps()) {
            Outcome outcome = client.apply(step.sql());
            unmet(step, outcome).ifPresent(expected -> reports.add(report(scenario, step, expected, outcome)));
        }
        if (!reports.isEmpty()) {
            throw new AssertionError("%d of %d statements went wrong%n%n%s"
                    .formatted(reports.size(), scenario.steps().size(), String.join("\n", reports)));
        }
    }

    /** The expectation that the outcome does not meet, in words. */
    private static Optional<String> unmet(Step step, Outcome outcome) {
        if (!step.errors().isEmpty()) {
            return step.errors().stream()
                    .filter(text -> !(outcome instanceof Outcome.Refusal refusal
                            && Names.fold(refusal.message()).contains(Names.fold(text))))
                    .map(text -> "an error that contains: " + text)
                    .findFirst();
        }
        if (!(outcome instanceof Outcome.Answer answer)) {
            return Optional.of(step.rows().isEmpty() ? "success" : String.join("\n", step.rows()));
        }
        if (!step.rows().isEmpty() && !step.rows().equals(printed(answer))) {
            return Optional.of(String.join("\n", step.rows()));
        }
        String whole = answer.rows().stream().map(ScenarioRunner::unescaped).collect(joining("\n"));
        return step.contained().stream()
                .filter(text -> !whole.contains(text))
                .map(text -> "a result that contains: " + text)
                .findFirst();
    }

    private static String unescaped(List<String> row) {
        return row.stream().map(value -> Objects.toString(value, "NULL")).collect(joining("\t"));
    }

    private static List<String> printed(Outcome.Answer answer) {
        if (answer.rows().isEmpty()) {
            return List.of("(no rows)");
        }
        return answer.rows().stream()
                .map(row -> row.stream().map(TabSeparated::field).collect(joining("\t")))
                .toList();
    }

    private static String report(Scenario scenario, Step step, String expected, Outcome outcome) {
        return scenario.name() + ":" + step.line() + "\n" + indented(step.sql()) + "  expected:\n" + indented(expected)
                + "  actual:\n" + indented(describe(outcome));
    }

    private static String describe(Outcome outcome) {
        if (outcome instanceof Outcome.Refusal refusal) {
            return "error: " + refusal.message();
        }
        if (outcome instanceof Outcome.Fault fault) {
            return "internal error: " + fault.detail();
        }
        List<String> rows = printed((Outcome.Answer) outcome);
        return rows.isEmpty() ? "success, with no rows" : String.join("\n", rows);
    }

    private static String indented(String text) {
        long leftOut = text.lines().count() - MOST_LINES_SHOWN;
        String shown = text.lines().limit(MOST_LINES_SHOWN).collect(joining("\n"));
        return (shown + (leftOut > 0 ? "\n... and " + leftOut + " more lines" : "") + "\n").indent(4);
    }
}

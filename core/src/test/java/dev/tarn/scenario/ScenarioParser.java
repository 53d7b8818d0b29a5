package dev.tarn.scenario;

import java.util.ArrayList;
import java.util.List;

/** Goes by lines and not by SQL's quoting, so that a scenario can hold a statement with an unclosed quote. */
final class ScenarioParser {
    private static final String ROW = "-->";
    private static final String CONTAINED = "--~";
    private static final String ERROR = "--!";

    private final String name;
    private final List<Step> steps = new ArrayList<>();
    private final List<String> unfinished = new ArrayList<>();
    private int lineNumber;

    ScenarioParser(String name) {
        this.name = name;
    }

    List<Step> parse(List<String> lines) {
        for (String line : lines) {
            lineNumber++;
            String bare = line.stripLeading();
            if (bare.startsWith(ROW) || bare.startsWith(CONTAINED) || bare.startsWith(ERROR)) {
                addExpectation(bare);
            } else if (!unfinished.isEmpty() || !(bare.isEmpty() || bare.startsWith("--"))) {
                addSql(line);
            }
        }
        require(unfinished.isEmpty(), "the last statement has no semicolon at the end of a line");
        return steps;
    }

    private void addSql(String line) {
        unfinished.add(line);
        if (line.stripTrailing().endsWith(";")) {
            String sql = String.join("\n", unfinished);
            steps.add(new Step(
                    lineNumber - unfinished.size() + 1,
                    sql.substring(0, sql.lastIndexOf(';')),
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>()));
            unfinished.clear();
        }
    }

    private void addExpectation(String line) {
        require(
                unfinished.isEmpty() && !steps.isEmpty(),
                "an expectation must follow a line that ends with a semicolon");
        Step step = steps.get(steps.size() - 1);
        String text = line.substring(ROW.length()).replaceFirst("^ ", "");
        if (line.startsWith(ROW)) {
            step.rows().add(text);
        } else {
            require(!text.isBlank(), "an expectation with no text cannot fail");
            (line.startsWith(ERROR) ? step.errors() : step.contained()).add(text);
        }
        require(
                step.errors().isEmpty()
                        || (step.rows().isEmpty() && step.contained().isEmpty()),
                "a statement cannot both fail and give a result");
    }

    private void require(boolean condition, String rule) {
        if (!condition) {
            throw new IllegalArgumentException(name + ":" + lineNumber + ": " + rule);
        }
    }
}

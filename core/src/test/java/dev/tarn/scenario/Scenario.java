package dev.tarn.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Statements with what must come of them. A statement ends with a semicolon at the end of a line. Under it,
 * {@code --> a<TAB>b} is the next row of the whole result as the mysql client prints it, {@code --~ text} is text that
 * the result contains, and {@code --! text} is text that the error contains, in any letter case.
 */
public record Scenario(String name, List<Step> steps) {
    /** Reads a SQL file, or the SQL blocks of a Markdown page, with a value for each <code>${VARIABLE}</code>. */
    public static Scenario read(Path file, Map<String, String> variables) throws IOException {
        String text = Files.readString(file);
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            text = text.replace("${" + variable.getKey() + "}", variable.getValue());
        }
        return parse(file.toString(), text);
    }

    public static Scenario parse(String name, String text) {
        List<String> lines = text.lines().toList();
        return new Scenario(name, new ScenarioParser(name).parse(name.endsWith(".md") ? sqlBlocks(lines) : lines));
    }

    /** The same steps, with any plan accepted from EXPLAIN: a plan is all that shortcuts may change. */
    public Scenario withAnyPlans() {
        return new Scenario(
                name,
                steps.stream()
                        .map(step -> step.showsPlan() ? step.withAnyResult() : step)
                        .toList());
    }

    /** Blanks all but the SQL, so that lines keep their numbers. */
    private static List<String> sqlBlocks(List<String> page) {
        String[] lines = new String[page.size()];
        String indent = null;
        for (int i = 0; i < lines.length; i++) {
            String line = page.get(i);
            if (line.strip().startsWith("```")) {
                indent = line.strip().equals("```sql") ? line.substring(0, line.indexOf('`')) : null;
                lines[i] = "";
            } else if (indent == null) {
                lines[i] = "";
            } else {
                lines[i] = line.startsWith(indent) ? line.substring(indent.length()) : line;
            }
        }
        return List.of(lines);
    }
}

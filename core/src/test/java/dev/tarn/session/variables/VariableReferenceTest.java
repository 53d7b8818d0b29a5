package dev.tarn.session.variables;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the table at the end of docs/sessions.md in step with the code. {@code -Ddocs.update} rewrites it. */
class VariableReferenceTest {
    private static final Path PAGE = Path.of("..", "docs", "sessions.md");
    private static final String MARK =
            "<!-- The rest is generated: run VariableReferenceTest with -Ddocs.update. -->\n";

    @Test
    void thePageListsEveryDeclaredVariable() throws IOException {
        String page = Files.readString(PAGE);
        String current =
                page.substring(0, page.indexOf(MARK)) + MARK + "\n| Variable | Default | Effect |\n|---|---|---|\n"
                        + SystemVariable.all().values().stream()
                                .filter(variable -> !ListedVariables.ALL.containsValue(variable))
                                .distinct()
                                .map(VariableReferenceTest::line)
                                .collect(Collectors.joining());
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(PAGE, current);
        }
        assertThat(Files.readString(PAGE)).as("run with -Ddocs.update").isEqualTo(current);
    }

    @Test
    void everyDefaultReadsBackAsItself() {
        assertThat(SystemVariable.all().values())
                .allSatisfy(variable -> assertThat(variable.valueIn(Map.of())).hasToString(variable.defaultText()));
    }

    private static String line(SystemVariable<?> variable) {
        String initial = variable == SystemVariable.TIME_ZONE ? "" : variable.defaultText();
        return "| `" + variable.name() + "` | " + initial + " | " + variable.doc()
                + (variable.isGlobalOnly() ? " It is global only." : "") + " |\n";
    }
}

package dev.tarn.session.variables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.GeneratedPage;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the table at the end of docs/sessions.md in step with the code. {@code -Ddocs.update} rewrites it. */
class VariableReferenceTest {
    @Test
    void thePageListsEveryDeclaredVariable() throws IOException {
        GeneratedPage.assertEndsWith(
                "sessions.md",
                getClass(),
                "\n| Variable | Default | Effect |\n|---|---|---|\n"
                        + SystemVariable.all().values().stream()
                                .filter(variable -> !ListedVariables.ALL.containsValue(variable))
                                .distinct()
                                .map(VariableReferenceTest::line)
                                .collect(Collectors.joining()));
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

package dev.tarn.query.function;

import com.google.common.collect.Lists;
import dev.tarn.GeneratedPage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the tables at the end of docs/functions.md in step with the code. {@code -Ddocs.update} rewrites them. */
class FunctionReferenceTest {
    @Test
    void thePageListsEveryFunction() throws IOException {
        GeneratedPage.assertEndsWith(
                "functions.md",
                getClass(),
                Arrays.stream(Family.values())
                        .filter(Family::isListed)
                        .sorted(Comparator.comparing(Family::title))
                        .map(FunctionReferenceTest::section)
                        .collect(Collectors.joining()));
    }

    private static String section(Family family) {
        return "\n## " + family.title() + "\n\n| Function | Type | Result |\n|---|---|---|\n"
                + family.names().stream()
                        .filter(name ->
                                family.overloads(name).get(0).signature().name().equals(name))
                        .map(name -> line(name, family.overloads(name)))
                        .collect(Collectors.joining());
    }

    private static String line(String name, List<Definition> overloads) {
        List<Signature> signatures = Lists.transform(overloads, Definition::signature);
        String forms = signatures.stream()
                .map(signature -> "`" + signature.usage(name) + "`")
                .collect(Collectors.joining("<br>"));
        String types = signatures.stream()
                .map(signature -> signature.indexOf(signature.result()) < 0
                        ? signature.result()
                        : "as `" + signature.result() + "`")
                .distinct()
                .collect(Collectors.joining(", "));
        String aliases = signatures.get(0).names().stream()
                .skip(1)
                .map(alias -> "`" + alias + "`")
                .collect(Collectors.joining(", "));
        return "| " + forms + " | " + types + " | " + overloads.get(0).description()
                + (aliases.isEmpty() ? "" : " Also " + aliases + ".") + " |\n";
    }
}

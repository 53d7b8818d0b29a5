package dev.tarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A page of the manual whose end is generated from the code. {@code -Ddocs.update} rewrites that end. */
public final class GeneratedPage {
    private GeneratedPage() {}

    public static void assertEndsWith(String name, Class<?> generator, String generated) throws IOException {
        Path path = Path.of("..", "docs", name);
        String mark = "<!-- The rest is generated: run " + generator.getSimpleName() + " with -Ddocs.update. -->\n";
        String page = Files.readString(path);
        String current = page.substring(0, page.indexOf(mark)) + mark + generated;
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(path, current);
        }
        assertThat(Files.readString(path)).as("run with -Ddocs.update").isEqualTo(current);
    }
}

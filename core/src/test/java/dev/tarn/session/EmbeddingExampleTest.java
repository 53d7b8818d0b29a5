package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingExampleTest {
    @Test
    void theManualsJavaExampleRuns(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of("..", "docs", "embedding.md"));
        int start = page.indexOf("```java") + "```java".length();
        Files.writeString(
                folder.resolve("Example.java"), """
                import dev.tarn.session.*;
                import java.nio.file.Path;
                public class Example { public static void main(String[] arguments) { %s } }
                """.formatted(page.substring(start, page.indexOf("```", start))));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process example = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Example.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(example.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(example.waitFor()).as(output).isZero();
        assertThat(output.lines()).contains("1 first");
    }
}

package dev.tarn.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.check.CheckReport;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each SQL test file, and the SQL of each page of the manual, on a fresh warehouse with shortcuts on and off.
 * Some run with the catalog in PostgreSQL too, and all of them in the full suite.
 * {@code -Dscenario=TEXT} keeps the files whose path contains the text, {@code -Dscenario.file=PATH} runs any one file,
 * and {@code -Dscenario.data=DIR} moves <code>${DATA}</code>. <code>${TMP}</code> is an empty folder.
 */
class ScenarioTest {
    private static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    private static final Path DATA = PROJECT.resolve(System.getProperty("scenario.data", "core/src/test/data"));
    // The pages of the manual that work the catalog hardest.
    private static final Pattern SLICE =
            Pattern.compile("docs/(altering|exporting|history|models|partitions|rollups|users|hive-tables)\\.md$");

    @ParameterizedTest(name = "{0}, shortcuts {1}")
    @MethodSource("runs")
    void scenario(Path file, boolean shortcuts, @TempDir Path data, @TempDir Path scratch) throws IOException {
        run(file, shortcuts ? "" : "enable_shortcuts = false", CatalogKind.SQLITE, data, scratch);
    }

    @Tag("full")
    @ParameterizedTest(name = "{0} over hot copies")
    @MethodSource("files")
    void overHotCopies(Path file, @TempDir Path data, @TempDir Path scratch) throws IOException {
        run(file, "hot_copy = 'always'", CatalogKind.SQLITE, data, scratch);
    }

    @ParameterizedTest(name = "{0} on PostgreSQL", allowZeroInvocations = true)
    @MethodSource("slice")
    void sliceOnPostgres(Path file, @TempDir Path data, @TempDir Path scratch) throws IOException {
        run(file, "", CatalogKind.POSTGRES, data, scratch);
    }

    @Tag("full")
    @ParameterizedTest(name = "{0} on PostgreSQL", allowZeroInvocations = true)
    @MethodSource("beyondSlice")
    void restOnPostgres(Path file, @TempDir Path data, @TempDir Path scratch) throws IOException {
        run(file, "", CatalogKind.POSTGRES, data, scratch);
    }

    static Stream<Path> slice() throws IOException {
        return files().stream().filter(file -> SLICE.matcher(file.toString()).find());
    }

    static Stream<Path> beyondSlice() throws IOException {
        return files().stream().filter(file -> !SLICE.matcher(file.toString()).find());
    }

    private static void run(Path file, String setting, CatalogKind kind, Path data, Path scratch) throws IOException {
        Scenario scenario = Scenario.read(
                file,
                Map.of("DATA", DATA.toString(), "TMP", scratch.toRealPath().toString()));
        try (Warehouse warehouse = Warehouse.open(data, kind.settings(data));
                Session session = warehouse.session()) {
            if (!setting.isEmpty()) {
                session.execute("SET " + setting).close();
                scenario = new Scenario(
                        "(" + setting + ") " + file, scenario.withAnyPlans().steps());
            }
            new ScenarioRunner(new SessionClient(session)).assertPasses(scenario);
            if (setting.isEmpty()) {
                CheckReport report = warehouse.check();
                assertThat(report.isSound()).as(report::toString).isTrue();
            }
        }
    }

    static Stream<Arguments> runs() throws IOException {
        return files().stream().flatMap(file -> Stream.of(Arguments.of(file, true), Arguments.of(file, false)));
    }

    static List<Path> files() throws IOException {
        String outside = System.getProperty("scenario.file");
        List<Path> files = outside == null ? projectFiles() : List.of(PROJECT.resolve(outside));
        assertThat(files).as("files that match -Dscenario").isNotEmpty();
        return files;
    }

    private static List<Path> projectFiles() throws IOException {
        String filter = System.getProperty("scenario", "");
        List<Path> files = new ArrayList<>();
        for (String place : List.of("core/src/test/sql", "README.md", "docs")) {
            if (!Files.exists(PROJECT.resolve(place))) {
                continue;
            }
            try (Stream<Path> found = Files.walk(PROJECT.resolve(place))) {
                for (Path file : found.sorted().toList()) {
                    if (PROJECT.relativize(file).toString().contains(filter) && holdsSql(file)) {
                        files.add(file);
                    }
                }
            }
        }
        return files;
    }

    private static boolean holdsSql(Path file) throws IOException {
        return file.toString().endsWith(".sql")
                || (file.toString().endsWith(".md") && Files.readString(file).contains("```sql"));
    }
}

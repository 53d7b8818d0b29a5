package dev.tarn.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the {@link Sweeper} with {@code interpose.c} preloaded. {@code -Dsweep=PATTERN} keeps some kinds of write. */
class FaultSweepTest {
    private static final String NO_SYNC = "none";

    private static Path library;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile(@TempDir Path build) throws Exception {
        library = build.resolve("interpose.so");
        Path headers = Path.of(System.getProperty("java.home"), "include");
        run(
                new ProcessBuilder(
                        "gcc",
                        "-shared",
                        "-fPIC",
                        "-U_FORTIFY_SOURCE",
                        "-I" + headers,
                        "-I" + headers.resolve("linux"),
                        "-o" + library,
                        "src/test/c/interpose.c",
                        "-ldl"),
                0,
                line -> {});
    }

    @Test
    void aSliceOfTheStepsPasses() throws Exception {
        assertThat(sweep("upsert|load on three disks|Hive overwrite", 12, NO_SYNC, 0))
                .hasLineCount(3);
    }

    @Test
    @Tag("full")
    void everyStepPasses() throws Exception {
        System.out.println("| Write | Steps | Errors | Commits in doubt | Crashes |\n|---|---|---|---|---|");
        assertThat(sweep(System.getProperty("sweep", ".*"), 1, NO_SYNC, 0)).isNotEmpty();
    }

    @Test
    void itNoticesIfDataFilesAreNotSynced() throws Exception {
        assertThat(sweep("load", 1_000, ".*parquet", 1)).contains("has # bytes instead of");
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({
        "load, data/warehouse/tables/#/#, is missing",
        "CTAS, data/warehouse/tables, is missing",
        "load, data/catalog.db-wal, An acknowledged write is lost",
        "load on three disks, .*journal.part, The newest writes may be missing",
        "clean-up, second/tables.*, does not list these files",
        "first backup, backup/backups, An acknowledged write is lost"
    })
    void itNoticesTheLossOfOtherSyncs(String write, String syncs, String symptom) throws Exception {
        assertThat(sweep(write, 1_000, syncs, 1)).contains(symptom);
    }

    private String sweep(String writes, int oneIn, String lostSyncs, int status) throws Exception {
        ProcessBuilder sweeper = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
                "-cp",
                System.getProperty("java.class.path"),
                Sweeper.class.getName(),
                writes,
                Integer.toString(oneIn),
                lostSyncs);
        sweeper.environment().put("LD_PRELOAD", library.toString());
        sweeper.environment()
                .put(
                        "SWEEP_ROOT",
                        Files.createDirectory(folder.toRealPath().resolve("root"))
                                .toString());
        return run(sweeper, status, oneIn == 1 ? System.out::println : line -> {});
    }

    private static String run(ProcessBuilder command, int status, Consumer<String> progress) throws Exception {
        Process process = command.redirectErrorStream(true).start();
        StringBuilder printed = new StringBuilder();
        process.inputReader().lines().forEach(line -> {
            progress.accept(line);
            printed.append(line).append('\n');
        });
        assertThat(process.waitFor()).as(printed::toString).isEqualTo(status);
        return printed.toString();
    }
}

package dev.tarn.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What workloads share: the data, equal resources for every contender, and folders that go when the run ends. */
final class Lab implements AutoCloseable {
    static final long MEMORY_BYTES = 4L << 30;

    private final int threads = Runtime.getRuntime().availableProcessors();
    private final Path project;
    private final Path scratch;
    private final TpchData tpch;
    private final int runs;

    Lab(Path project, double scale, int runs) throws IOException {
        this.project = project.toRealPath();
        Path cache = Files.createDirectories(this.project.resolve("target/bench"));
        this.scratch = Files.createTempDirectory(cache, "run-");
        this.tpch = new TpchData(cache, BigDecimal.valueOf(scale).stripTrailingZeros());
        this.runs = runs;
    }

    Path project() {
        return project;
    }

    TpchData tpch() {
        return tpch;
    }

    int runs() {
        return runs;
    }

    Path newFolder() throws IOException {
        return Files.createTempDirectory(scratch, "");
    }

    TarnDatabase tarn(Path folder) {
        return new TarnDatabase(folder, MEMORY_BYTES, threads);
    }

    JdbcDatabase duck(Path folder) throws SQLException {
        return JdbcDatabase.duck(folder.resolve("bench.duckdb"), MEMORY_BYTES, threads);
    }

    /** {@code ./tarn sql} on this warehouse, as a user would start it. */
    ProcessBuilder tarnSql(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of(project.resolve("tarn").toString(), "sql"));
        command.addAll(List.of("--data", folder.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    static void delete(Path folder) throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Override
    public void close() throws IOException {
        delete(scratch);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s %s, Java %s; %d threads and %d GB for each engine; TPC-H at scale %s; medians of %d runs",
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                System.getProperty("java.version"),
                threads,
                MEMORY_BYTES >> 30,
                tpch.scale().toPlainString(),
                runs);
    }
}

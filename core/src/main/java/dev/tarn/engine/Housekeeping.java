package dev.tarn.engine;

import java.io.File;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongSupplier;

/** Keeps an engine that runs for long from taking all the disk or memory. Statements take turns at it as they start. */
final class Housekeeping {
    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final Duration BETWEEN_PURGES = Duration.ofSeconds(30);

    /**
     * Footers have outgrown a 32nd of the memory, and a quarter of the hot copies' blocks, which a purge makes the engine
     * read again. No large work is under way, which it would spill.
     */
    private static final String PURGE_IS_DUE = """
            SELECT footers > greatest(whole / 32, blocks / 4) AND total - footers - blocks < whole / 16, whole FROM (
                SELECT sum(memory_usage_bytes) AS total,
                    sum(memory_usage_bytes) FILTER (tag = 'OBJECT_CACHE') AS footers,
                    sum(memory_usage_bytes) FILTER (tag = 'BASE_TABLE') AS blocks,
                    parse_formatted_bytes(current_setting('memory_limit')) AS whole
                FROM duckdb_memory())
            """;

    private final Path spill;
    private volatile LongSupplier statedSpill = () -> Long.MAX_VALUE;
    private volatile long nextRound = System.nanoTime();
    private long nextPurge = System.nanoTime() + BETWEEN_PURGES.toNanos();
    private long spillLimit = -1;

    Housekeeping(Path spill) {
        this.spill = spill;
    }

    void limitSpill(LongSupplier bytes) {
        statedSpill = bytes;
    }

    boolean isDue() {
        return System.nanoTime() - nextRound >= 0;
    }

    /** For one thread at a time, once the spill folder's parent exists. */
    void run(Statement engine) throws SQLException {
        nextRound = System.nanoTime() + PERIOD.toNanos();
        followFreeSpace(engine);
        if (System.nanoTime() - nextPurge >= 0) {
            nextPurge = System.nanoTime() + BETWEEN_PURGES.toNanos();
            purgeFooters(engine);
        }
    }

    /**
     * The engine keeps the footer of every Parquet file that it has read, long after the file is gone, and spills work
     * before it drops one. It has no call to forget them, but does so in trying to meet a limit that it cannot.
     */
    static void purgeFooters(Statement engine) throws SQLException {
        long limit;
        try (ResultSet due = engine.executeQuery(PURGE_IS_DUE)) {
            if (!due.next() || !due.getBoolean(1)) {
                return;
            }
            limit = due.getLong(2);
        }
        try {
            engine.execute("SET GLOBAL memory_limit = '0B'");
        } catch (SQLException asIntended) {
            return;
        }
        engine.execute("SET GLOBAL memory_limit = '" + limit + "B'");
    }

    /**
     * Spilled work gets at most three quarters of its room, since the catalog and the tables need the rest. The engine
     * would measure the disk only once, perhaps while it was full.
     */
    private void followFreeSpace(Statement engine) throws SQLException {
        File[] files = Objects.requireNonNullElse(spill.toFile().listFiles(), new File[0]);
        long spilled = Arrays.stream(files).mapToLong(File::length).sum();
        long room = spilled + spill.resolveSibling(".").toFile().getUsableSpace();
        long wanted = Math.max(spilled, Math.min(statedSpill.getAsLong(), room / 4 * 3));
        if (Math.abs(wanted - spillLimit) > spillLimit / 100) {
            engine.execute("SET GLOBAL max_temp_directory_size = '" + wanted + "B'");
            spillLimit = wanted;
        }
    }
}

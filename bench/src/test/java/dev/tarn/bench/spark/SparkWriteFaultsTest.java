package dev.tarn.bench.spark;

import static dev.tarn.bench.spark.TwinWrites.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.bench.SparkCluster;
import dev.tarn.catalog.DataFile;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens while Spark writes, the table gets all the rows or none. Each test has a cluster of its own to harm. */
@Tag("full")
class SparkWriteFaultsTest {
    private static final long ROWS = 200_000;
    private static final int PARTITIONS = 40;
    /** The keys are random, so a task that runs again must not mix its rows with those of the first run. */
    private static final String LOAD =
            "INSERT INTO t SELECT number % " + PARTITIONS + ", uuid(), number FROM numbers('number' = '" + ROWS + "')";

    @TempDir
    Path directory;

    @Test
    void aLoadOutlivesItsExecutorsWithoutADuplicate() throws Exception {
        try (SparkCluster cluster = cluster(4);
                TwinWrites twins = withTable(cluster)) {
            // The tasks that wrote the table's first files die, and later those that write the rollup's.
            CompletableFuture<?> load = load(twins);
            Set<String> delivered = awaitFiles(load, 3, Set.of());
            cluster.executors().get(0).destroyForcibly();
            Set<String> ofTable = awaitFiles(load, PARTITIONS, Set.of());
            assertThat(load).isNotDone();
            cluster.executors().forEach(ProcessHandle::destroyForcibly);
            load.join();

            assertWhole(twins, 1);
            assertThat(dataFiles()).hasSameSizeAs(twins.files());
            assertThat(Sets.difference(Sets.union(delivered, ofTable), dataFiles()))
                    .as("files of attempts that were killed")
                    .isNotEmpty();

            Set<String> committed = dataFiles();
            CompletableFuture<?> cancelled = load(twins);
            awaitFiles(cancelled, 1, committed);
            twins.spark.cancel();
            assertThatThrownBy(cancelled::join).hasMessageContaining("CANCELLED");
            assertWhole(twins, 1);

            CompletableFuture<?> overtaken = load(twins);
            awaitFiles(overtaken, 1, dataFiles());
            run(twins.local, "ALTER TABLE by_spark.t ADD ROLLUP late (n, part)");
            overtaken.join();
            assertWhole(twins, 2);
            assertThat(twins.files().stream()
                            .filter(TwinWrites::isFromSpark)
                            .mapToLong(DataFile::rows)
                            .sum())
                    .as("the rows that Spark wrote: two indexes of the first load, and three of the second")
                    .isEqualTo(5 * ROWS);
        }
    }

    @Test
    void aLoadThatDiesWithItsExecutorLeavesNothing() throws Exception {
        try (SparkCluster cluster = cluster(1);
                TwinWrites twins = withTable(cluster)) {
            CompletableFuture<?> load = load(twins);
            awaitFiles(load, 3, Set.of());

            cluster.executors().forEach(ProcessHandle::destroyForcibly);

            assertThatThrownBy(load::join).hasMessageContaining("Spark at " + cluster.url() + " failed");
            assertWhole(twins, 0);
        }
        assertThat(dataFiles()).isEmpty();
    }

    private SparkCluster cluster(int attempts) throws IOException, InterruptedException {
        return new SparkCluster(
                Path.of(".."),
                Files.createDirectory(directory.resolve("spark")),
                0,
                SparkCluster.Size.SMALL,
                Map.of(
                        "spark.task.maxFailures", Integer.toString(attempts),
                        "spark.sql.shuffle.partitions", "4",
                        "spark.shuffle.io.retryWait", "1s",
                        "spark.shuffle.io.maxRetries", "0"));
    }

    private TwinWrites withTable(SparkCluster cluster) {
        TwinWrites twins = new TwinWrites(directory, cluster.url());
        run(
                twins.spark,
                "CREATE TABLE t (part INT NOT NULL, id VARCHAR(36), n BIGINT) DUPLICATE KEY(part, id) PARTITION BY RANGE(part)"
                        + " (FROM (0) TO (" + PARTITIONS
                        + ") INTERVAL 1) DISTRIBUTED BY HASH(id) BUCKETS 2 ROLLUP (by_id (id, n))"
                        + " PROPERTIES ('disable_auto_compaction' = 'true')");
        return twins;
    }

    private static CompletableFuture<?> load(TwinWrites twins) {
        return CompletableFuture.runAsync(() -> {
            try {
                run(twins.spark, LOAD);
            } catch (TarnException failure) {
                throw new CompletionException(failure.code() + ": " + failure.getMessage(), failure);
            }
        });
    }

    /** Each number is there once for each load, and the rollups agree. */
    private static void assertWhole(TwinWrites twins, long loads) {
        assertThat(run(twins.local, "SELECT count(*), count(DISTINCT n), ifnull(sum(n), 0) FROM by_spark.t"))
                .containsExactly(List.of(loads * ROWS, Math.min(loads, 1) * ROWS, loads * ROWS * (ROWS - 1) / 2));
        twins.assertSound();
    }

    /** Gives the data files on the disk once so many are new. */
    private Set<String> awaitFiles(CompletableFuture<?> load, int count, Set<String> old) {
        while (true) {
            Set<String> found = dataFiles();
            if (Sets.difference(found, old).size() >= count) {
                return found;
            }
            if (load.isDone()) {
                load.join();
                throw new AssertionError("The load has ended too soon");
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
        }
    }

    /** Files come and go meanwhile, which this way of listing takes in its stride. */
    private Set<String> dataFiles() {
        Set<String> names = new HashSet<>();
        com.google.common.io.Files.fileTraverser()
                .depthFirstPreOrder(directory.resolve("data/warehouse").toFile())
                .forEach(file -> names.add(file.getName()));
        names.removeIf(name -> !name.endsWith(".parquet"));
        return names;
    }
}

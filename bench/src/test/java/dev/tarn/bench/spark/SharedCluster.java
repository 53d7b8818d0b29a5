package dev.tarn.bench.spark;

import com.google.common.base.Suppliers;
import dev.tarn.bench.SparkCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

/** The one cluster of all tests in this process, since it is slow to start. It ends with the process. */
final class SharedCluster {
    /** Names a cluster that runs already, for the tests that need only its address. */
    private static final String RUNNING = "tarn.test.spark";

    private static final Supplier<SparkCluster> CLUSTER = Suppliers.memoize(SharedCluster::start);

    private SharedCluster() {}

    static String url() {
        String running = System.getProperty(RUNNING);
        return running != null ? running : cluster().url();
    }

    static SparkCluster cluster() {
        return CLUSTER.get();
    }

    private static SparkCluster start() {
        try {
            // Maven runs tests in two processes, and each has a cluster.
            Path home = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "spark-cluster");
            return new SparkCluster(Path.of(".."), home, 0, SparkCluster.Size.SMALL, Map.of());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }
}

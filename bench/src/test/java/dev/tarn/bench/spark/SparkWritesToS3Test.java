package dev.tarn.bench.spark;

import static dev.tarn.bench.spark.TwinWrites.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.bench.SparkCluster;
import dev.tarn.scenario.S3Server;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark writes into a bucket with keys of its own, and Tarn neither sends nor fetches a data file. */
@Tag("full")
class SparkWritesToS3Test {
    private static final String ROWS =
            " SELECT number % 500 AS k, number % 2 AS odd, 1 AS n FROM numbers('number' = '3000')";
    private static final String LOAD = "INSERT INTO t" + ROWS;
    private static final String EXPORT = "CREATE OR REPLACE TABLE lake.out PARTITION BY (odd) AS" + ROWS;

    @TempDir
    Path directory;

    @Test
    void loadsATableAndWritesAFolder() throws Exception {
        try (S3Server s3 = S3Server.unobserved();
                SparkCluster cluster = SparkOnS3Test.start(directory, 0, s3, S3Server.SECRET_KEY);
                TwinWrites twins = inBucket(s3, cluster.url())) {
            run(twins.spark, LOAD, EXPORT, EXPORT);

            assertThat(parquetFilesIn(directory.resolve("data"))).isEmpty();
            assertThat(s3.keys())
                    .filteredOn(key -> key.startsWith("lake/"))
                    .containsExactly("lake/out/odd=0/1_0_0.parquet", "lake/out/odd=1/1_0_1.parquet");
            assertThat(run(twins.local, "SELECT count(*), sum(n) FROM by_spark.t"))
                    .containsExactly(List.of(500L, 3000L));
            assertThat(run(twins.local, "SELECT count(*), sum(odd) FROM lake.out"))
                    .containsExactly(List.of(3000L, 1500L));
            twins.assertSound();
        }
    }

    @Test
    void aClusterThatCannotReachTheBucketIsNamedWithTheFolder() {
        try (S3Server s3 = S3Server.unobserved();
                TwinWrites twins = inBucket(s3, SharedCluster.url())) {
            String start = "Spark at " + SharedCluster.url() + " cannot write to s3://bucket/";

            assertThatThrownBy(() -> run(twins.spark, LOAD)).hasMessageStartingWith(start + "tarn/tables/");
            assertThatThrownBy(() -> run(twins.spark, EXPORT)).hasMessageStartingWith(start + "lake/out/");

            assertThat(twins.files()).isEmpty();
            assertThat(s3.keys()).noneMatch(key -> key.startsWith("lake/"));
        }
    }

    private TwinWrites inBucket(S3Server s3, String url) {
        TwinWrites twins = new TwinWrites(directory, url);
        run(
                twins.spark,
                "ALTER SYSTEM ADD BACKEND 's3://bucket/tarn' PROPERTIES ('tag.location' = 'far', " + s3.propertiesSql()
                        + ")",
                "CREATE TABLE t (k INT, odd INT, n BIGINT SUM) AGGREGATE KEY (k, odd) DISTRIBUTED BY HASH(k) BUCKETS 2 ROLLUP (by_odd (odd, n))"
                        + " PROPERTIES ('replication_allocation' = 'tag.location.far: 1', 'bloom_filter_columns' = 'k')",
                s3.createCatalog("lake", "s3://bucket/lake"));
        return twins;
    }

    /** The cache has names of its own, so files are told by their first bytes. */
    private static List<Path> parquetFilesIn(Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).startsWith("PAR1")) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}

package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.bench.SparkCluster;
import dev.tarn.scenario.S3Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tarn and a cluster that share nothing but a bucket, each with keys of its own. */
@Tag("full")
class SparkOnS3Test {
    private static final String COUNT = "SELECT count(*), sum(v) FROM t";

    @TempDir
    Path folder;

    static SparkCluster start(Path folder, int port, S3Server s3, String secret)
            throws IOException, InterruptedException {
        String prefix = "spark.hadoop.fs.s3a.";
        return new SparkCluster(
                Path.of(".."),
                Files.createTempDirectory(folder, "spark"),
                port,
                SparkCluster.Size.SMALL,
                Map.of(
                        "spark.hadoop.fs.s3.impl",
                        "org.apache.hadoop.fs.s3a.S3AFileSystem",
                        prefix + "endpoint",
                        s3.endpoint(),
                        prefix + "endpoint.region",
                        "us-east-1",
                        prefix + "path.style.access",
                        "true",
                        prefix + "access.key",
                        S3Server.ACCESS_KEY,
                        prefix + "secret.key",
                        secret));
    }

    @Test
    void queriesFailWithWrongKeysAndWorkOnceTheClusterHasRestartedWithRightOnes() throws Exception {
        try (S3Server s3 = S3Server.unobserved();
                SparkCluster wrong = start(folder, 0, s3, "wrong");
                SparkWarehouse both = new SparkWarehouse(folder.resolve("data"), wrong.url())) {
            both.run(
                    "ALTER SYSTEM ADD BACKEND 's3://bucket/tarn' PROPERTIES ('tag.location' = 'far', "
                            + s3.propertiesSql() + ")",
                    "CREATE TABLE t (k INT, v INT) UNIQUE KEY (k) PROPERTIES ('replication_allocation' = 'tag.location.far: 1')",
                    "INSERT INTO t SELECT number, number FROM numbers('number' = '30000')",
                    "INSERT INTO t VALUES (1, -5)",
                    s3.createCatalog("lake", "s3://bucket/lake"),
                    "CREATE TABLE lake.plain AS SELECT * FROM t",
                    "CREATE TABLE lake.ice STORE AS (type => 'iceberg') AS SELECT * FROM t");
            String joined =
                    "SELECT count(*), sum(p.v + i.v) FROM lake.plain p JOIN lake.ice i USING (k) JOIN t USING (k)";
            assertThat(both.explain(joined))
                    .contains("s3://bucket/tarn/", "s3://bucket/lake/plain/", "s3://bucket/lake/ice/")
                    .doesNotContain(S3Server.ACCESS_KEY, S3Server.SECRET_KEY);
            assertThatThrownBy(() -> both.spark.execute(COUNT))
                    .hasMessageStartingWith("Spark at " + wrong.url() + " cannot reach the files")
                    .hasMessageContaining("s3://bucket/tarn/");

            wrong.close();
            assertThatThrownBy(() -> both.spark.execute(COUNT)).hasMessageStartingWith("Cannot reach Spark");

            try (SparkCluster right = start(folder, URI.create(wrong.url()).getPort(), s3, S3Server.SECRET_KEY)) {
                both.assertSame(COUNT);
                both.assertSame(joined);
                assertThat(right.executors()).hasSize(2);
            }
        }
    }
}

package dev.tarn.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.CatalogKind;
import dev.tarn.scenario.S3Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class S3Test {
    private static final String ROWS = " SELECT number FROM numbers('number' = '2000')";
    private static final String ANSWER = "SELECT count(*), sum(k) FROM t";

    @TempDir
    Path folder;

    private final S3Server s3 = new S3Server();

    @AfterEach
    void stop() {
        s3.close();
    }

    @Test
    void aPrefixIsABackendLikeAnyOther() throws Exception {
        try (Cluster cluster = new Cluster(folder, 1)) {
            cluster.run("ALTER SYSTEM ADD BACKEND 's3://bucket/one' PROPERTIES (" + s3.propertiesSql() + ")");
            cluster.run("CREATE TABLE t (k INT) UNIQUE KEY(k)");
            cluster.run("INSERT INTO t" + ROWS);
            assertThat(dataKeys()).containsExactly("one/" + cluster.dataFiles(1).get(0));

            s3.put(dataKeys().get(0), "damaged");
            cluster.run("ADMIN REPAIR TABLE t");
            cluster.run("ALTER TABLE t SET ('replication_num' = '1')");
            cluster.delete(1);
            cluster.run("ALTER SYSTEM DROP BACKEND 1");
            cluster.reopen();
            cluster.run("INSERT INTO t SELECT number FROM numbers('number' = '3000')");
            assertThat(cluster.value(ANSWER)).isEqualTo("3000|4498500");
            assertThat(cluster.rows("SHOW BACKENDS").toString())
                    .contains("s3://bucket/one")
                    .doesNotContain(S3Server.SECRET_KEY);
            assertThatThrownBy(() -> cluster.run("ALTER SYSTEM MODIFY BACKEND 2 SET ('s3.secret_key' = 'wrong')"))
                    .hasMessageContaining("HTTP 403");

            cluster.run("DROP TABLE t FORCE");
            Cluster.await("an empty prefix", () -> s3.keys().stream().noneMatch(key -> key.contains("/tables/")));
        }
    }

    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void coldFilesGoToS3StayQueryableAndComeBack(CatalogKind kind) throws Exception {
        try (Cluster cluster = new Cluster(folder, 2, kind)) {
            cluster.run(resource("cold", ""));
            cluster.run("CREATE STORAGE POLICY month PROPERTIES ('storage_resource' = 'cold', 'cooldown_ttl' = '30d')");
            cluster.run("""
                    CREATE TABLE t (k INT) PARTITION BY RANGE(k) (
                      PARTITION old VALUES LESS THAN (1000) ('data_base_time_ms' = '1000000000000'),
                      PARTITION young VALUES LESS THAN (2000))
                    PROPERTIES ('storage_policy' = 'month')""");
            cluster.run("INSERT INTO t" + ROWS);

            awaitFiles(cluster, 1, 1);
            assertThat(
                            cluster.rows(
                                    "SHOW TABLETS FROM t PARTITION (old) WHERE LocalDataSize > 0 OR (RemoteDataSize > 0) != (RowCount > 0)"))
                    .isEmpty();
            assertThat(cluster.column("RemoteStoragePolicy", "SHOW PARTITIONS FROM t"))
                    .containsOnly("month");
            assertThat(cluster.column("RemoteSize", "SHOW DATA")).allMatch(size -> size.endsWith("B"));
            cluster.reopen();
            AtomicInteger downloads = new AtomicInteger();
            s3.observe((operation, request) ->
                    downloads.addAndGet(operation.equals("getBlob") && request.contains(".parquet") ? 1 : 0));
            assertThat(List.of(cluster.value(ANSWER), cluster.value(ANSWER))).containsOnly("2000|1999000");
            assertThat(downloads).hasValue(1);

            cluster.run("ALTER STORAGE POLICY month PROPERTIES ('cooldown_ttl' = '0')");
            awaitFiles(cluster, 0, 2);
            cluster.run("DELETE FROM t WHERE k < 10");
            assertThatThrownBy(() -> cluster.run("DROP STORAGE POLICY month"))
                    .hasMessageContaining("still used by the table t");
            assertThatThrownBy(() -> cluster.run("DROP RESOURCE cold"))
                    .hasMessageContaining("still used by the storage policy 'month'");

            cluster.run("ALTER TABLE t SET ('storage_policy' = '')");
            awaitFiles(cluster, 2, 0);
            assertThat(cluster.value(ANSWER)).isEqualTo("1990|1998955");
            cluster.run("DROP STORAGE POLICY month");
            cluster.run("ADMIN REBALANCE DISK");
            cluster.run("DROP RESOURCE cold");
            assertThat(s3.keys()).isEmpty();
        }
    }

    @Test
    void filesStayOnDiskWhileS3RefusesAndGoWithTheirTable() throws Exception {
        try (Cluster cluster = new Cluster(folder, 1)) {
            cluster.run(resource("cold", ", 's3_validity_check' = 'false'"));
            cluster.run(
                    "CREATE STORAGE POLICY past PROPERTIES ('storage_resource' = 'cold', 'cooldown_datetime' = '2001-01-01 00:00:00')");
            s3.observe((operation, request) -> {
                throw S3Server.refusal(403, "AccessDenied");
            });
            cluster.run("CREATE TABLE t (k INT) PROPERTIES ('storage_policy' = 'past')");
            cluster.run("INSERT INTO t VALUES (1), (2)");
            cluster.run("ADMIN REPAIR TABLE t");
            assertThat(cluster.dataFiles(1)).hasSize(1);

            s3.observe((operation, request) -> {});
            awaitFiles(cluster, 0, 1);
            assertThat(cluster.value(ANSWER)).isEqualTo("2|3");
            cluster.run("DROP TABLE t FORCE");
            awaitFiles(cluster, 0, 0);
        }
    }

    @Test
    void badResourcesAndPoliciesAreRefused() throws Exception {
        try (Cluster cluster = new Cluster(folder, 1)) {
            cluster.run(resource("cold", ", 's3.connection.maximum' = '50'"));
            String policy = "CREATE STORAGE POLICY p PROPERTIES ('storage_resource' = ";
            Map.of(
                            resource("cold", ""),
                            "already exists",
                            resource("other", "").replace("'bucket'", "'absent'"),
                            "bucket does not exist",
                            "CREATE RESOURCE r PROPERTIES ('type' = 'spark')",
                            "is not supported",
                            "ALTER RESOURCE cold PROPERTIES ('s3.bucket' = 'other')",
                            "Unknown properties: 's3.bucket'",
                            policy + "'absent', 'cooldown_ttl' = '1d')",
                            "names no resource",
                            policy + "'cold', 'cooldown_ttl' = 'long')",
                            "is no time to live",
                            policy + "'cold')",
                            "must be given",
                            "CREATE TABLE t (k INT) PROPERTIES ('storage_policy' = 'absent')",
                            "The storage policy 'absent' does not exist",
                            "CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (1) ('storage_policy' = 'absent'))",
                            "does not exist",
                            "CREATE TABLE t (k INT) UNIQUE KEY(k) PROPERTIES ('storage_policy' = 'p')",
                            "does not go with merge-on-write")
                    .forEach((sql, message) ->
                            assertThatThrownBy(() -> cluster.run(sql)).hasMessageContaining(message));

            cluster.run(policy + "'cold', 'cooldown_ttl' = '2h')");
            assertThat(cluster.value("SHOW STORAGE POLICY")).isEqualTo("p|null|null|STORAGE|cold|null|7200");
            assertThat(cluster.column("Value", "SHOW RESOURCES"))
                    .contains("******", s3.endpoint())
                    .doesNotContain(S3Server.SECRET_KEY);
        }
    }

    private String resource(String name, String more) {
        return "CREATE RESOURCE '%s' PROPERTIES ('type' = 's3', 's3.bucket' = 'bucket', 's3.root.path' = 'cold', %s%s)"
                .formatted(name, s3.propertiesSql(), more);
    }

    private void awaitFiles(Cluster cluster, int onDisk, int inS3) throws Exception {
        Cluster.await(onDisk + " files on disk and " + inS3 + " in S3", () -> {
            cluster.run("ADMIN REBALANCE DISK");
            return cluster.dataFiles(1).size() == onDisk && dataKeys().size() == inS3;
        });
    }

    private List<String> dataKeys() {
        return s3.keys().stream().filter(key -> key.endsWith(".parquet")).toList();
    }
}

package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.cli.ChildServer;
import dev.tarn.scenario.S3Server;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real S3 server answers with errors, then not at all, and then comes back. */
@Tag("full")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class S3OutageTest {
    private static final String HASTY = ", 's3.connection.request.timeout' = '500')";

    @TempDir
    Path folder;

    private final S3Server s3 = new S3Server();
    private final CountDownLatch returned = new CountDownLatch(1);
    private ChildServer server;

    @BeforeEach
    void start() throws Exception {
        server = new ChildServer(folder.resolve("data"), Map.of());
    }

    @AfterEach
    void stop() {
        server.close();
        comeBack();
        s3.close();
    }

    @Test
    void onlyWritesThatNeedItsReplicaAreRefused() throws Exception {
        MixedLoad.createTables(server, 5);
        server.run("ALTER SYSTEM ADD BACKEND 's3://bucket/second' PROPERTIES (" + s3.propertiesSql()
                + ", 'tag.location' = 'remote'" + HASTY);
        server.run(
                "ALTER TABLE totals SET ('replication_allocation' = 'tag.location.default: 1, tag.location.remote: 1')");
        try (MixedLoad load = new MixedLoad()) {
            load.start(Duration.ZERO, server);
            for (Runnable fault : new Runnable[] {this::fail, this::stall}) {
                load.awaitWrites(20);
                fault.run();
                load.awaitRefusals(5);
                load.awaitWrites(20);
                s3.observe((operation, request) -> {});
                awaitSuccess("INSERT INTO totals (writer, band, k, v) VALUES (99, 0, 0, 0)");
            }
            comeBack();
            load.awaitWrites(20);
            load.verify(server);
            System.out.println(
                    load.tally() + "\n" + String.join("\n", load.tally().refusals()));
            assertThat(load.tally().refusals()).allMatch(message -> message.contains("://bucket/second"));
        }
    }

    @Test
    void coldRowsAreOutOfReachButNotCalledDamaged() throws Exception {
        server.run("CREATE RESOURCE cold PROPERTIES ('type' = 's3', 's3.bucket' = 'bucket', 's3.root.path' = 'cold', "
                + s3.propertiesSql() + HASTY);
        server.run("CREATE STORAGE POLICY now PROPERTIES ('storage_resource' = 'cold', 'cooldown_ttl' = '0')");
        server.run("CREATE TABLE t (k INT) PROPERTIES ('storage_policy' = 'now')");
        server.run("INSERT INTO t VALUES (1), (2)");
        while (server.number("SELECT count(*) FROM t") == 2
                && s3.keys().stream().noneMatch(key -> key.endsWith(".parquet"))) {
            server.run("ADMIN REBALANCE DISK");
        }
        server.run("ADMIN REBALANCE DISK");
        server.close();
        start();
        stall();
        assertThatThrownBy(() -> server.run("SELECT sum(k) FROM t"))
                .hasMessageContainingAll("cannot be fetched", "again when its server answers");
        comeBack();
        assertThat(server.number("SELECT sum(k) FROM t")).isEqualTo(3);
    }

    /** The parts are larger than a socket's buffers, so the sender blocks in writing. */
    @Test
    void anUploadThatNobodyReadsFailsAndIsClearedLater() throws Exception {
        server.run(s3.createCatalog("lake", "s3://bucket/lake").replaceFirst("\\)$", HASTY));
        String export = "CREATE TABLE lake.t STORE AS (type => 'text') AS SELECT repeat('x', 1000) AS x"
                + " FROM numbers('number' = '9000')";
        s3.observe((operation, request) -> {
            if (operation.equals("uploadMultipartPart")) {
                stall();
                Uninterruptibles.awaitUninterruptibly(returned);
            }
        });
        assertThatThrownBy(() -> server.run(export))
                .hasMessageContainingAll("Cannot write s3://bucket/lake/t", "reached");
        server.run("CREATE TABLE local_ AS SELECT 1 AS k");
        server.run("DROP TABLE local_ FORCE");
        comeBack();
        awaitSuccess(export);
        assertThat(server.number("SELECT count(*) FROM lake.t")).isEqualTo(9000);
        assertThat(s3.openUploads()).isEmpty();
    }

    private void awaitSuccess(String sql) throws InterruptedException {
        while (true) {
            try {
                server.run(sql);
                return;
            } catch (SQLException notYet) {
                Thread.sleep(200);
            }
        }
    }

    private void fail() {
        s3.observe((operation, request) -> {
            throw S3Server.refusal(500, "InternalError");
        });
    }

    private void stall() {
        s3.observe((operation, request) -> Uninterruptibles.awaitUninterruptibly(returned));
    }

    private void comeBack() {
        s3.observe((operation, request) -> {});
        returned.countDown();
    }
}

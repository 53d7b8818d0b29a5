package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.catalog.Backups;
import dev.tarn.scenario.PostgresServer;
import dev.tarn.scenario.S3Server;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.storage.LocalStore;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/growing.md: a warehouse on one machine becomes two servers that share only PostgreSQL and a bucket. */
@Timeout(180)
class SharedBucketTest {
    private static final String SUM = "SELECT sum(v) FROM t";

    @TempDir
    Path folder;

    @Test
    void aWarehouseGrowsToTwoServersThatShareNoDisk() throws Exception {
        Path single = folder.resolve("single");
        Path first = folder.resolve("first");
        try (Warehouse warehouse = Warehouse.open(single);
                Session session = warehouse.session()) {
            session.execute("CREATE TABLE t (k INT, v INT) UNIQUE KEY (k)");
            session.execute(upsert(3000, 1));
        }
        String url = PostgresServer.shared().urlFor(first);
        Map<String, String> catalog = Map.of("TARN_CATALOG", url);
        Backups backups = new Backups(new LocalStore(folder.resolve("backups")));
        backups.backUp(single, null, Backups.Options.USUAL);
        backups.restore(first, Settings.defaults().withCatalog(url).catalog(), null);

        try (S3Server s3 = new S3Server()) {
            try (ChildServer server = new ChildServer(first, catalog)) {
                server.run("ALTER SYSTEM ADD BACKEND 's3://bucket/tarn' PROPERTIES (" + s3.propertiesSql() + ")");
                server.run("ALTER SYSTEM DECOMMISSION BACKEND '1'");
                while (!PostgresServer.query(url, "SELECT 1 FROM \"TARN_BACKENDS\" WHERE \"BACKEND_ID\" = 1")
                        .isEmpty()) {
                    Thread.sleep(100);
                }
            }
            MoreFiles.deleteRecursively(first, RecursiveDeleteOption.ALLOW_INSECURE);

            try (ChildServer other = new ChildServer(folder.resolve("b"), catalog)) {
                try (ChildServer killed = new ChildServer(folder.resolve("a"), catalog)) {
                    assertThat(killed.number(SUM)).isEqualTo(3000);
                    other.run(upsert(1000, 2));
                    assertThat(killed.number(SUM)).isEqualTo(4000);
                    killed.run("DELETE FROM t WHERE k < 500");
                    killed.run("INSERT INTO t VALUES (-1, 7)");
                    assertThat(other.number(SUM)).isEqualTo(3007);
                    killed.run("OPTIMIZE TABLE t");
                    killed.run("CREATE TABLE copy AS SELECT * FROM t");
                }
                MoreFiles.deleteRecursively(folder.resolve("a"), RecursiveDeleteOption.ALLOW_INSECURE);

                assertThat(other.number(SUM)).isEqualTo(3007);
                assertThat(other.number("SELECT sum(v) FROM copy")).isEqualTo(3007);
            }
            assertThat(folder.resolve("b/warehouse/tables")).doesNotExist();
            assertThat(s3.keys()).anyMatch(key -> key.endsWith(".parquet"));
        }
    }

    private static String upsert(int keys, int value) {
        return "INSERT INTO t SELECT number, %d FROM numbers('number' = '%d')".formatted(value, keys);
    }
}

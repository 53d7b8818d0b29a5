package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.scenario.PostgresServer;
import dev.tarn.scenario.S3Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class BackupCommandsTest {
    private static final int WRITERS = 3;
    private static final int ENTRIES_PER_COPY = 2000;
    private static final int ROWS = 2000;

    @TempDir
    Path folder;

    @Test
    void everyAcknowledgedWriteSurvivesTheLossOfTheFirstBackendAndItsCatalog() throws Exception {
        assertThat(loseTheDisk(24)).isLessThan(ENTRIES_PER_COPY);
    }

    @Test
    @Tag("full")
    void alsoAfterTheJournalHasGivenWayToCopies() throws Exception {
        assertThat(loseTheDisk(900)).isGreaterThan(ENTRIES_PER_COPY);
    }

    @Test
    void aBackupGoesToS3AndComesBackInPostgres() throws IOException {
        Path data = folder.resolve("data");
        Path elsewhere = folder.resolve("elsewhere");
        tarn(0, "sql", "--data=" + data, "-e", "CREATE TABLE t AS SELECT number FROM numbers('number' = '5000')");
        String catalog = "--catalog=" + PostgresServer.shared().urlFor(elsewhere);
        try (S3Server s3 = new S3Server()) {
            String lines =
                    Joiner.on("\" # note\r\n").withKeyValueSeparator(" = \"").join(s3.properties()) + "\"";
            String keys = "--s3=" + Files.writeString(folder.resolve("s3.conf"), "\uFEFF# keys\r\n" + lines);

            assertThat(tarn(1, "backup", "--data=" + data, "s3://bucket/b")).contains("--s3");
            assertThat(tarn(0, "backup", "--data=" + data, keys, "s3://bucket/b"))
                    .contains("Copied now: 1 file");
            assertThat(tarn(0, "backup", "--data=" + data, keys, "--keep=1", "s3://bucket/b"))
                    .contains("now: 0 files");
            assertThat(tarn(0, "restore", keys, "--list", "s3://bucket/b")).hasLineCount(1);
            tarn(0, "restore", "--data=" + elsewhere, catalog, keys, "s3://bucket/b");
        }
        assertThat(tarn(0, "sql", "--data=" + elsewhere, catalog, "-e", "SELECT count(DISTINCT number) n FROM t"))
                .isEqualTo("n\n5000\n");
    }

    /** Kills a server amid loads, deletes and DDL, and deletes its data directory. Gives the version of the last copy. */
    private long loseTheDisk(int writes) throws Exception {
        Path data = folder.resolve("data");
        Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
        AtomicInteger next = new AtomicInteger();
        List<CompletableFuture<SQLException>> writers = new ArrayList<>();
        try (ChildServer server = new ChildServer(data, Map.of())) {
            server.run("ALTER SYSTEM ADD BACKEND '" + folder.resolve("second") + "'");
            server.run("ALTER SYSTEM ADD BACKEND '" + folder.resolve("third") + "'");
            server.run("CREATE TABLE t (batch INT, k INT) UNIQUE KEY (batch, k) DISTRIBUTED BY HASH (k) BUCKETS 2"
                    + " PROPERTIES ('replication_num' = '3', 'history_retention_seconds' = '0')");
            for (int i = 0; i < WRITERS; i++) {
                writers.add(CompletableFuture.supplyAsync(
                        () -> write(server, next, acknowledged), job -> new Thread(job).start()));
            }
            while (acknowledged.size() < writes) {
                writers.forEach(writer -> assertThat(writer).isNotDone());
                Thread.sleep(20);
            }
        }
        writers.forEach(CompletableFuture::join);
        MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);

        long copied;
        try (Stream<Path> files = Files.list(folder.resolve("third/catalog"))) {
            copied = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".copy"))
                    .mapToLong(name ->
                            Long.parseLong(Splitter.on('-').splitToList(name).get(2)))
                    .max()
                    .orElseThrow();
        }
        String fresh = "--data=" + folder.resolve("fresh");
        assertThat(tarn(0, "recover", fresh, folder.resolve("third").toString()))
                .matches("Recovered the catalog at version \\d+\\.\n");
        String batches = "SELECT batch, count(*), min(k) FROM t GROUP BY batch";
        List<String> found =
                tarn(0, "sql", fresh, "-e", batches + "; SHOW TABLES").lines().toList();
        for (int batch : acknowledged) {
            assertThat(found).contains(batch + (batch % 4 == 0 ? "\t" + (ROWS - 1) + "\t1" : "\t1\t0"));
            assertThat(batch % 12 != 1 || found.contains("v" + batch))
                    .as("view " + batch)
                    .isTrue();
        }
        tarn(0, "sql", fresh, "-e", "INSERT INTO t VALUES (-1, 0)");
        return copied;
    }

    private static SQLException write(ChildServer server, AtomicInteger next, Set<Integer> acknowledged) {
        try {
            while (true) {
                int batch = next.incrementAndGet();
                if (batch % 4 == 0) {
                    server.run("INSERT INTO t SELECT %d, number FROM numbers('number' = '%d')".formatted(batch, ROWS));
                    server.run("DELETE FROM t WHERE k = 0 AND batch = " + batch);
                } else {
                    server.run("INSERT INTO t VALUES (" + batch + ", 0)");
                }
                if (batch % 12 == 1) {
                    server.run("CREATE VIEW v" + batch + " AS SELECT * FROM t");
                    server.run("OPTIMIZE TABLE t");
                }
                acknowledged.add(batch);
            }
        } catch (SQLException killed) {
            return killed;
        }
    }

    /** All that the command printed. */
    static String tarn(int status, String... arguments) {
        StringWriter printed = new StringWriter();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), printed, new PrintWriter(printed), false, false);
        assertThat(Main.run(terminal, arguments)).as(printed::toString).isEqualTo(status);
        return printed.toString();
    }
}

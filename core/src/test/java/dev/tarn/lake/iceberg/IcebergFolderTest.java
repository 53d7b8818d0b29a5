package dev.tarn.lake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import dev.tarn.scenario.S3Server;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SQL alone cannot show: pruning, snapshot ids, races, and folders in the states that a crash leaves. */
class IcebergFolderTest {
    @TempDir
    Path directory;

    private Path lake;
    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        lake = directory.resolve("lake");
        warehouse = warehouse("one");
        session = warehouse.session();
    }

    @AfterEach
    void close() {
        session.close();
        warehouse.close();
    }

    @Test
    void conditionsSkipPartitionsAndFiles() {
        run("CREATE TABLE lake.t (id BIGINT, day DATE, word STRING) PARTITION BY (month(day), bucket(2, id))");
        run(
                "INSERT INTO lake.t SELECT number, CAST(date_add('2024-01-01', INTERVAL number DAY) AS DATE), concat('w', lpad(number, 2, '0')) FROM numbers('number' = '91')");
        Map.of(
                        "true",
                        "6/6",
                        "day >= '2024-02-01'",
                        "4/6",
                        "year(day) = 2023",
                        "0/6",
                        "id = 40",
                        "1/6",
                        "word LIKE 'w0%'",
                        "2/6",
                        "day IS NULL",
                        "0/6")
                .forEach((condition, files) -> assertThat(run("EXPLAIN SELECT * FROM lake.t WHERE " + condition)
                                .toString())
                        .as(condition)
                        .contains("files=" + files));
    }

    @Test
    void readsAndRollsBackToASnapshot() {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n");
        Object first = value("SELECT snapshot_id FROM TABLE(table_history('lake.t'))");
        run("INSERT INTO lake.t VALUES (2)");
        Object then = value("SELECT CAST(max(made_current_at) AS STRING) FROM TABLE(table_history('lake.t'))");
        run("INSERT INTO lake.t VALUES (4)");
        assertThat(value("SELECT sum(n) FROM lake.t AT SNAPSHOT '" + first + "'"))
                .isEqualTo(1L);
        assertThat(value("SELECT sum(n) FROM lake.t FOR VERSION AS OF " + first))
                .isEqualTo(1L);
        assertThat(value("SELECT sum(n) FROM lake.t FOR TIME AS OF '" + then + "'"))
                .isEqualTo(3L);
        run("ROLLBACK TABLE lake.t TO TIMESTAMP '" + then + "'");
        assertThat(value("SELECT sum(n) FROM lake.t")).isEqualTo(3L);
        run("ALTER TABLE lake.t EXECUTE rollback_to_snapshot('snapshot_id' = '" + first + "')");
        assertThat(run("SELECT is_current_ancestor FROM TABLE(table_history('lake.t'))"))
                .flatExtracting(row -> row)
                .containsExactly(true, false, false, false, true);
    }

    /** Warehouses share nothing but the folder, as two processes would. */
    @Test
    void writersOfSeparateWarehousesLoseNothing() throws Exception {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 0 AS id, CAST(0 AS INT) AS hits");
        try (Warehouse other = warehouse("two")) {
            race(List.of(warehouse, other, other), writer -> {
                for (int round = 0; round < 4; round++) {
                    writer.execute("INSERT INTO lake.t VALUES (1, 0)").close();
                    writer.execute("UPDATE lake.t SET hits = hits + 1 WHERE id = 0")
                            .close();
                }
            });
        }
        assertThat(run("SELECT sum(id), sum(hits) FROM lake.t")).containsExactly(List.of(12L, 12L));
        assertThat(files(lake.resolve("t/data")))
                .as("the losers' files are gone")
                .hasSize(1 + 12 + 12);
    }

    @Test
    void oneOfTwoCreatorsWins() throws Exception {
        try (Warehouse other = warehouse("two")) {
            race(
                    List.of(warehouse, other),
                    writer -> writer.execute(
                                    "CREATE TABLE IF NOT EXISTS lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n")
                            .close());
        }
        assertThat(value("SELECT count(*) FROM lake.t")).isEqualTo(1L);
        assertThat(files(lake.resolve("t/data"))).hasSize(1);
    }

    @Test
    void aCreateThatDiedBeforeItsCommitLeavesNothingToRead() throws IOException {
        String create = "CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n";
        run(create);
        Files.delete(lake.resolve("t/metadata/v1.metadata.json"));
        Files.writeString(lake.resolve("t/metadata/version-hint.text"), "");
        assertThatThrownBy(() -> run("SELECT * FROM lake.t")).hasMessageContaining("does not exist");
        run(create);
        assertThat(value("SELECT count(*) FROM lake.t")).isEqualTo(1L);
        run("DROP TABLE lake.t");
        assertThat(lake.resolve("t")).doesNotExist();
    }

    @Test
    void aDropThatDiedAfterItsCommitIsFinishedByTheNext() throws IOException {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n");
        Files.createFile(lake.resolve("t/metadata/v2.metadata.json"));
        assertThatThrownBy(() -> run("INSERT INTO lake.t VALUES (2)")).hasMessageContaining("does not exist");
        run("DROP TABLE lake.t");
        assertThat(lake.resolve("t")).doesNotExist();
    }

    @Test
    void dropLeavesAFolderWithAStrangersFile() throws IOException {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n");
        Files.writeString(lake.resolve("t/data/notes.txt"), "mine");
        assertThatThrownBy(() -> run("DROP TABLE lake.t")).hasMessageContaining("t/data/notes.txt");
        assertThat(value("SELECT n FROM lake.t")).isEqualTo(1L);
    }

    @Test
    void aMovedTableIsReadWhereItIsAndNotWritten() throws IOException {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n");
        Files.move(lake.resolve("t"), lake.resolve("moved"));
        assertThat(value("SELECT n FROM lake.moved")).isEqualTo(1L);
        assertThatThrownBy(() -> run("DELETE FROM lake.moved")).hasMessageContaining("can only be read");
    }

    @Test
    void metadataCannotLeadOutOfTheCatalog() throws IOException {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n");
        Path metadata = lake.resolve("t/metadata/v1.metadata.json");
        String sound = Files.readString(metadata);
        for (String outside : List.of("/t/../../elsewhere/snap-", "-sibling/snap-")) {
            Files.writeString(metadata, sound.replace("/t/metadata/snap-", outside));
            assertThatThrownBy(() -> run("SELECT * FROM lake.t")).hasMessageContaining("outside its catalog");
        }
        Files.writeString(metadata, "{\"format-version\": 2");
        assertThatThrownBy(() -> run("SELECT * FROM lake.t"))
                .isInstanceOf(TarnException.class)
                .hasMessageContaining("Cannot use the Iceberg table 'lake.t'");
    }

    @Test
    void worksOnS3() throws Exception {
        try (S3Server server = S3Server.unobserved()) {
            run(server.createCatalog("s3", "s3://bucket/lake"));
            run(
                    "CREATE TABLE s3.t PARTITION BY (bucket(2, n)) STORE AS (type => 'iceberg') AS SELECT number AS n FROM numbers('number' = '10')");
            run("UPDATE s3.t SET n = 100 WHERE n = 9");
            assertThat(value("SELECT sum(n) FROM s3.t")).isEqualTo(136L);
            race(
                    List.of(warehouse, warehouse, warehouse),
                    writer -> writer.execute("INSERT INTO s3.t VALUES (1)").close());
            assertThat(value("SELECT sum(n) FROM s3.t")).isEqualTo(139L);
            assertThat(server.keys()).contains("lake/t/metadata/v5.metadata.json");
            run("DROP TABLE s3.t");
            assertThat(server.keys()).isEmpty();
        }
    }

    @Test
    void vacuumTakesOnlyOldFilesThatTheTableNamesByNoPath() throws IOException {
        run("CREATE TABLE lake.t STORE AS (type => 'iceberg') AS SELECT 1 AS n");
        Path abandoned = Files.createFile(lake.resolve("t/data/" + UUID.randomUUID() + ".parquet"));
        Path aliased = Files.createFile(lake.resolve("t/metadata/" + UUID.randomUUID() + ".parquet"));
        Path metadata = lake.resolve("t/metadata/v1.metadata.json");
        String statistics =
                """
                "partition-statistics":[{"snapshot-id":%s,"statistics-path":"/mounted/t/metadata/%s","file-size-in-bytes":1}]\
                """.formatted(value("SELECT snapshot_id FROM TABLE(table_history('lake.t'))"), aliased.getFileName());
        Files.writeString(metadata, Files.readString(metadata).replace("\"partition-statistics\":[]", statistics));
        for (Path file : MoreFiles.fileTraverser().breadthFirst(lake)) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(4))));
        }
        Path underWay = Files.createFile(lake.resolve("t/data/" + UUID.randomUUID() + ".parquet"));
        run("VACUUM TABLE lake.t EXPIRE SNAPSHOTS");
        assertThat(abandoned).doesNotExist();
        assertThat(aliased).exists();
        assertThat(underWay).exists();
        assertThat(value("SELECT sum(n) FROM lake.t")).isEqualTo(1L);
    }

    @Test
    void refusesAServerWithoutConditionalWrites() {
        try (S3Server server = new S3Server()) {
            run(server.createCatalog("s3", "s3://bucket/lake"));
            assertThatThrownBy(() -> run("CREATE TABLE s3.t STORE AS (type => 'iceberg') AS SELECT 1 AS n"))
                    .hasMessageContaining("If-None-Match");
            assertThat(server.keys()).isEmpty();
        }
    }

    private Warehouse warehouse(String name) {
        Warehouse opened = Warehouse.open(directory.resolve(name));
        try (Session admin = opened.session()) {
            admin.execute("CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '" + lake + "')")
                    .close();
        }
        return opened;
    }

    private static void race(List<Warehouse> warehouses, Consumer<Session> work) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<?> done : warehouses.stream()
                    .map(each -> threads.submit(() -> {
                        try (Session writer = each.session()) {
                            work.accept(writer);
                        }
                    }))
                    .toList()) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        return MoreFiles.listFiles(folder);
    }

    private Object value(String sql) {
        return run(sql).get(0).get(0);
    }

    private List<List<Object>> run(String sql) {
        try (Result result = session.execute(sql)) {
            return result.toList();
        }
    }
}

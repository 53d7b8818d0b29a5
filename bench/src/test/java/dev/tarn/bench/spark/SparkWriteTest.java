package dev.tarn.bench.spark;

import static dev.tarn.bench.spark.TwinWrites.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.DataFile;
import dev.tarn.engine.EngineSql;
import dev.tarn.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table that Spark loads is the table that Tarn would have loaded. */
class SparkWriteTest {
    @TempDir
    Path directory;

    private TwinWrites twins;

    @BeforeEach
    void open() {
        twins = new TwinWrites(directory, SharedCluster.url());
    }

    @AfterEach
    void close() {
        twins.close();
    }

    @Test
    void upsertsIntoNewPartitionsWithARollup() throws IOException {
        twins.assertAlikeAfterEachStatementOf("brief.sql");
    }

    @Tag("full")
    @ParameterizedTest
    @ValueSource(strings = {"types.sql", "models.sql", "partitions.sql", "fitting.sql"})
    void givesTheSameRowsInTheSameTablets(String script) throws IOException {
        twins.assertAlikeAfterEachStatementOf(script);
    }

    @Test
    @Tag("full")
    void knowsAsMuchOfItsFilesAsTheEngineDoes() {
        for (Session session : List.of(twins.local, twins.spark)) {
            run(
                    session,
                    "CREATE TABLE t (k LARGEINT, word VARCHAR(300), flag BOOLEAN, day DATE, ratio DOUBLE, gap DOUBLE, price DECIMAL(20,2), ip IPV4)"
                            + " DUPLICATE KEY(k, word) DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ('bloom_filter_columns' = 'word')",
                    "INSERT INTO t SELECT number - 9, concat('w', number), number > 3, 20250101 + number, number / 4, if(number = 2, 'NaN', '1'),"
                            + " nullif(number, 0), concat('10.0.0.', number) FROM numbers('number' = '20')");
        }

        DataFile file = twins.files().get(0);
        assertThat(file.statistics()).isEqualTo(twins.localFiles().get(0).statistics());
        assertThat(run(twins.local, "EXPLAIN SELECT * FROM by_spark.t WHERE word = 'w1x'")
                        .toString())
                .contains("files=0/1");
        assertThat(run(twins.local, "SELECT count(*) FROM by_spark.t WHERE gap > 5"))
                .as("the NaN")
                .containsExactly(List.of(1L));
    }

    @Test
    @Tag("full")
    void cutsLargeTabletsIntoFilesAndWritesEachReplica() {
        for (String disk : List.of("b", "c", "d")) {
            run(twins.local, "ALTER SYSTEM ADD BACKEND '" + directory.resolve(disk) + "'");
        }
        run(
                twins.spark,
                "CREATE TABLE t (k BIGINT, word VARCHAR(20), n BIGINT SUM) AGGREGATE KEY(k, word) DISTRIBUTED BY HASH(k) BUCKETS 1"
                        + " ROLLUP (by_word (word, n)) PROPERTIES ('replication_num' = '2')",
                "INSERT INTO t SELECT number, concat('word ', number % 5000), 1 FROM numbers('number' = '1100000')",
                "CREATE TABLE spread DISTRIBUTED BY HASH(k) BUCKETS 8 PROPERTIES ('replication_num' = '3')"
                        + " AS SELECT number AS k FROM numbers('number' = '1000')");

        assertThat(twins.files()).filteredOn(file -> file.rows() > 5000).hasSize(2);
        assertThat(run(twins.local, "SELECT sum(n), count(DISTINCT word) FROM by_spark.t"))
                .containsExactly(List.of(1_100_000L, 5000L));
        twins.assertSound();
    }

    @Test
    @Tag("full")
    void refusesADateThatOnlyAFileCanHold() throws IOException {
        Path file = Files.createDirectories(directory.resolve("data/files")).resolve("far.parquet");
        twins.engine().execute("COPY (SELECT DATE '12345-01-01' AS day) TO " + EngineSql.text(file.toString()));

        assertThatThrownBy(() -> run(twins.spark, "CREATE TABLE t AS SELECT * FROM files.`far.parquet`"))
                .hasMessageContaining("column 'day' is date and cannot take");
    }

    @Test
    @Tag("full")
    void losesNoRowThatNeedsAnotherPartitionInTheSecondRun() {
        run(
                twins.spark,
                "CREATE TABLE t (id VARCHAR(36) NOT NULL) AUTO PARTITION BY LIST (id) ()",
                "SET enable_insert_strict = false");

        assertThatThrownBy(() -> run(twins.spark, "INSERT INTO t SELECT uuid() FROM numbers('number' = '2')"))
                .hasMessageStartingWith("The query ran once to find its partitions");
    }

    @Test
    void refusesByNameWhatOnlyTarnCanWrite() {
        run(
                twins.spark,
                "CREATE TABLE numbered (id BIGINT NOT NULL AUTO_INCREMENT, v INT) UNIQUE KEY(id)",
                "CREATE TABLE files.ice (v INT) STORE AS (type => 'iceberg')",
                "CREATE TABLE plain (v INT) ENGINE = hive",
                "SET enable_unique_key_partial_update = true");
        String rows = " SELECT 1 AS v FROM numbers('number' = '2')";
        Map.of(
                        "INSERT INTO numbered (id)", "A partial update",
                        "INSERT INTO files.ice", "INSERT … SELECT into an Iceberg table",
                        "INSERT INTO plain", "INSERT … SELECT into a Hive table",
                        "CREATE TABLE more ENGINE = hive AS", "CREATE TABLE … AS with this ENGINE",
                        "CREATE TABLE files.more STORE AS (type => 'iceberg') AS",
                                "CREATE TABLE … AS of an Iceberg table")
                .forEach((statement, feature) -> assertThatThrownBy(() -> run(twins.spark, statement + rows))
                        .hasMessageStartingWith(feature + " on Spark is not supported"));
        assertThatThrownBy(() -> run(
                        twins.spark, "SET enable_unique_key_partial_update = false", "INSERT INTO numbered (v)" + rows))
                .hasMessageStartingWith("Numbering the AUTO_INCREMENT column 'id' on Spark is not supported");
        assertThat(twins.files()).isEmpty();
    }
}

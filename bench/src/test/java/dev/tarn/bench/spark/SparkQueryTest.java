package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.tarn.bench.SparkWorkload;
import dev.tarn.formats.KeptRows;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Workbench;
import dev.tarn.syntax.ScriptSplitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries on a real cluster, against the local engine. */
class SparkQueryTest {
    /** It keeps every core of the cluster busy for days. */
    private static final String ENDLESS = "SELECT max(number % 7) FROM numbers('number' = '900000000000000')";

    @TempDir
    static Path folder;

    private static SparkWarehouse both;

    @BeforeAll
    static void open() throws IOException {
        both = new SparkWarehouse(folder.resolve("data #1"), SharedCluster.url());
        both.run(
                "CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '%s')"
                        .formatted(Files.createDirectory(folder.resolve("lake [1]"))),
                """
                CREATE TABLE t (k INT, part INT, v SMALLINT, s STRING) UNIQUE KEY (k, part)
                PARTITION BY LIST (part) (PARTITION even VALUES IN (0), PARTITION odd VALUES IN (1))
                DISTRIBUTED BY HASH (k) BUCKETS 2 PROPERTIES ('disable_auto_compaction' = 'true')""",
                "INSERT INTO t SELECT number, number % 2, nullif(number % 5, 0), concat('s', number) FROM numbers('number' = '30000')",
                "INSERT INTO t VALUES (7, 1, 99, 'replaced')",
                "DELETE FROM t WHERE k % 10 = 3");
    }

    @AfterAll
    static void close() {
        both.close();
    }

    @Test
    void readsATableWithReplacedAndDeletedRowsInManyBatches() {
        both.assertSame("SELECT * FROM t ORDER BY k DESC");
        both.assertSame("SELECT v, count(*), max(s) FROM t PARTITION (odd) GROUP BY ROLLUP (v) ORDER BY 2, 3, 1");
    }

    @Test
    void everyTypeComesBackAsItIsLocally() {
        both.run("""
                CREATE TABLE typed (k TINYINT, b BOOLEAN, l LARGEINT, f FLOAT, d DOUBLE, n DECIMAL(30, 4), day DATE,
                    t DATETIME(6), z TIMESTAMPTZ(3), j JSON, v4 IPV4, v6 IPV6, `a b` ARRAY<SMALLINT>, m MAP<STRING, DATE>,
                    s STRUCT<x: INT, y: ARRAY<STRING>>, bits BITMAP) DUPLICATE KEY (k)""", """
                INSERT INTO typed VALUES (-128, true, -12345678901234567890123, 0.1, 1e300, -99999999999999999999.0001,
                    '0001-02-03', '9999-12-31 23:59:59.999999', '2020-01-01 00:00:00.5+03:00', '{"é": [1]}', '10.0.0.255',
                    'ffff::1', [1, NULL], {'a': '2020-01-01', NULL: NULL}, {1, ['😀']}, to_bitmap(1))""", "INSERT INTO typed (k, bits) VALUES (1, bitmap_empty())");
        both.assertSame("SELECT * FROM typed ORDER BY k");
    }

    @Test
    void aStatementReadsOneSnapshot() {
        both.run("CREATE TABLE pinned AS SELECT k FROM t");
        Result reading = both.spark.execute("SELECT k FROM pinned");
        both.run("TRUNCATE TABLE pinned");

        assertThat(reading.toList()).hasSize(27_000);
        assertThat(both.spark.execute("SELECT k FROM pinned").toList()).isEmpty();
    }

    /** The cluster can run the last query only if it has stopped the others. */
    @Test
    void killAndTimeOutsStopTheWorkOnSpark() throws InterruptedException {
        try (Session victim = both.warehouse.session()) {
            // This one ends while Spark still plans.
            victim.execute("SET engine = 'spark'");
            assertThatThrownBy(() ->
                            victim.execute(ENDLESS.replace("SELECT", "SELECT /*+ SET_VAR(max_execution_time = 50) */")))
                    .hasMessageContaining("Query timeout");

            victim.execute("SET query_timeout = 120");
            CompletableFuture<Result> running = CompletableFuture.supplyAsync(() -> victim.execute(ENDLESS));
            while (!running.isDone()) {
                TimeUnit.SECONDS.sleep(2);
                both.run("KILL QUERY " + victim.id());
            }
            assertThatThrownBy(running::join).hasMessageContaining("The statement was cancelled");

            assertThat(victim.execute("SELECT count(*) FROM numbers('number' = '10')")
                            .toList())
                    .containsExactly(List.of(10L));
        }
    }

    @Test
    void aFileThatSparkCannotOpenIsNamedWithTheAddress() throws IOException {
        both.run("CREATE TABLE lost AS SELECT k FROM t");
        String metadata =
                both.explain("SELECT k FROM lost").lines().toList().get(2).strip();
        try (Stream<Path> files = Files.list(Path.of(metadata).getParent())) {
            Files.delete(files.filter(file -> file.toString().endsWith(".avro"))
                    .findAny()
                    .orElseThrow());
        }
        assertThatThrownBy(() -> both.spark.execute("SELECT k FROM lost"))
                .hasMessageStartingWith("Spark at " + SharedCluster.url() + " cannot reach the files")
                .hasMessageContaining(".avro");
    }

    @Test
    void theConsoleKeepsSparksRowsInOrder(@TempDir Path results) {
        Workbench console = new Workbench(both.spark);
        String query = "SELECT k, s FROM t ORDER BY s";
        KeptRows kept = console.run(ScriptSplitter.split(query).get(0), results.resolve("rows.parquet"))
                .rows();

        assertThat(console.read(kept.all()).toList())
                .isEqualTo(both.local.execute(query).toList());
        assertThat(results.toFile().list()).containsExactly("rows.parquet");
    }

    @Test
    @Tag("full")
    void readsTheLake() {
        String rows = """
                SELECT k, part, v, s, CAST('2020-06-01 12:00:00.25' AS DATETIME(6)) AS at, [k, NULL] AS a,
                    map(s, named_struct('d', CAST('1500-01-01' AS DATE))) AS m FROM t""";
        both.run(
                "CREATE TABLE lake.plain PARTITION BY (part) AS " + rows,
                "CREATE TABLE lake.ice PARTITION BY (part) STORE AS (type => 'iceberg') AS " + rows,
                "DELETE FROM lake.ice WHERE k % 7 = 0",
                """
                CREATE TABLE hive (k INT, v SMALLINT, s STRING, at DATETIME(6), a ARRAY<INT>, part INT) ENGINE = hive
                PARTITION BY LIST (part) () PROPERTIES ('file_format' = 'parquet')""",
                "INSERT INTO hive SELECT k, v, s, at, a, part FROM (" + rows + ") r",
                "CREATE TABLE lake.words STORE AS (type => 'text') AS SELECT k, s FROM t WHERE k < 20",
                "CREATE TABLE lake.`many words` STORE AS (type => 'text') AS SELECT k, s FROM t");

        Map.of("lake.plain", "parquet", "lake.ice", "iceberg", "hive", "parquet")
                .forEach((table, reader) -> {
                    assertThat(both.explain("SELECT * FROM " + table)).contains("USING " + reader);
                    both.assertSame("SELECT * FROM " + table + " ORDER BY k");
                    both.assertSame("SELECT count(*) FROM " + table + " WHERE part = 1");
                });
        both.assertSame("SELECT w.s, t.v FROM lake.words w JOIN t USING (k) ORDER BY 1");
        assertThatThrownBy(() -> both.spark.execute("SELECT * FROM lake.`many words`"))
                .hasMessageContaining("many words on Spark is not supported");
    }

    /** The file's lower bound is -0.0. */
    @Test
    @Tag("full")
    void theLeastOfAnIcebergTableIsOneOfItsValues() {
        both.run("CREATE TABLE lake.zero STORE AS (type => 'iceberg') AS SELECT CAST(0 AS DOUBLE) AS d");

        both.assertSame("SELECT min(d) FROM lake.zero");
    }

    @Test
    @Tag("full")
    void plansKeepTheirMeaning() {
        both.run("CREATE TABLE n (a INT, b INT)", "INSERT INTO n VALUES (1, 1), (2, NULL), (NULL, 3), (4, 2), (4, 2)");
        assertAll(Stream.of(
                        "SELECT a, a IN (SELECT b FROM n), a NOT IN (SELECT b FROM n WHERE b > 1), a IN (SELECT b FROM n WHERE false) FROM n ORDER BY 1",
                        "SELECT a, a > ALL (SELECT b FROM n WHERE b < 3), a < ANY (SELECT b FROM n) FROM n ORDER BY 1",
                        "SELECT a FROM n o WHERE a NOT IN (SELECT b FROM n i WHERE i.a = o.a) ORDER BY 1",
                        "SELECT a FROM n o ORDER BY (SELECT count(*) FROM n i WHERE i.b = o.a), a",
                        "SELECT * FROM n l FULL JOIN n r ON l.a = r.b LEFT ANTI JOIN n x ON x.a = l.a + 1 ORDER BY 1, 2, 3, 4",
                        "SELECT 1 FROM (SELECT count(*) FROM n WHERE false) c",
                        "SELECT count(*) FROM (SELECT a FROM n WHERE false GROUP BY ROLLUP (a)) c",
                        "SELECT a, b, grouping_id(a, b), sum(a) FROM n GROUP BY CUBE (a, b) ORDER BY 3, 1, 2",
                        "SELECT a FROM n EXCEPT SELECT b FROM n UNION ALL SELECT DISTINCT b FROM n ORDER BY 1 LIMIT 3 OFFSET 1",
                        "WITH c AS (SELECT a, rank() OVER (ORDER BY b) r FROM n) SELECT x.a, y.r FROM c x, c y WHERE x.a = y.r ORDER BY 1, 2",
                        "SELECT /*+ SET_VAR(cte_max_recursion_depth = 3) */ * FROM (WITH RECURSIVE r (i) AS (SELECT CAST(a AS BIGINT) FROM n UNION ALL SELECT i + 1 FROM r WHERE i < 4) SELECT i FROM r) x ORDER BY 1",
                        "SELECT a, e FROM n LATERAL VIEW explode([a, b]) x AS e ORDER BY 1, 2")
                .map(query -> () -> both.assertSame(query)));
        assertThatThrownBy(() -> both.spark.execute("SELECT (SELECT a FROM n)"))
                .hasMessageStartingWith("Subquery returns more than 1 row");
    }

    @Test
    @Tag("full")
    void allOfTpchGivesTheSameRows() throws Exception {
        assertThat(SparkWorkload.checkAnswers(Path.of(".."), 0.1, SharedCluster.url()))
                .isEqualTo(22);
    }
}

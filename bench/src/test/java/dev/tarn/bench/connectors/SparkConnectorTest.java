package dev.tarn.bench.connectors;

import static dev.tarn.catalog.LoadRecord.State.ABORTED;
import static dev.tarn.catalog.LoadRecord.State.PRECOMMITTED;
import static dev.tarn.catalog.LoadRecord.State.VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.bench.spark.Spark;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Doris's connector for Spark 3.5, as it is published, writes to Tarn. One task runs at a time, and is tried twice. */
@Tag("full")
class SparkConnectorTest {
    private static final String COUNT = "SELECT count(*), count(DISTINCT n) FROM shop.log";

    private static Target tarn;
    private static Spark spark;

    @BeforeAll
    static void start(@TempDir Path data, @TempDir Path home) throws IOException, InterruptedException {
        tarn = new Target(data);
        spark = new Spark(home, Path.of("src/peers/spark-connector/pom.xml"), Map.of("spark.master", "local[1,2]"));
    }

    @AfterAll
    static void stop() throws IOException {
        spark.close();
        tarn.close();
    }

    @Test
    void aFailedJobLeavesNothingAndARepeatedTaskItsRowsOnce() throws SQLException {
        tarn.rows("CREATE TABLE shop.log (n BIGINT)");
        declare("log", "'doris.sink.batch.size' = '400'");
        String insert =
                "INSERT INTO log SELECT if(id = 2500 AND %s, raise_error('on purpose'), id) AS n FROM range(0, 3000, 1, 3)";
        int committed = tarn.loads(VISIBLE);

        // Two tasks have each sent three whole loads by then, and so has the third its first, twice.
        assertThatThrownBy(() -> spark.sql(insert.formatted("true"))).hasMessageContaining("on purpose");
        assertThat(tarn.rows(COUNT)).containsExactly("0|0");
        assertThat(tarn.loads(ABORTED)).isGreaterThanOrEqualTo(8);
        assertThat(tarn.loads(PRECOMMITTED)).isZero();

        String firstTime = "reflect('java.lang.System', 'setProperty', 'tried', 'yes') <> 'yes'";
        int aborted = tarn.loads(ABORTED);
        spark.sql(insert.formatted(firstTime));
        assertThat(tarn.rows(COUNT)).containsExactly("3000|3000");
        assertThat(tarn.loads(ABORTED)).isGreaterThan(aborted);
        assertThat(tarn.loads(VISIBLE)).isEqualTo(committed + 9);
    }

    @Test
    void itUpsertsDeletesAndOverwrites() {
        tarn.rows("CREATE TABLE shop.latest (k INT, n INT) UNIQUE KEY (k)");
        tarn.rows("GRANT ALTER_PRIV, DROP_PRIV ON shop.latest TO " + Target.USER);
        declare("latest", "'doris.sink.auto-redirect' = 'false'");
        spark.sql("INSERT INTO latest SELECT id AS k, 0 AS n FROM range(4)");
        spark.sql("INSERT INTO latest SELECT * FROM VALUES (1, 1), (4, 1) AS v (k, n)");
        declare("latest", "'doris.sink.properties.merge_type' = 'MERGE', 'doris.sink.properties.delete' = 'n < 0'");
        spark.sql("INSERT INTO latest SELECT * FROM VALUES (2, -1), (3, 2) AS v (k, n)");
        assertThat(tarn.rows("SELECT * FROM shop.latest ORDER BY k")).containsExactly("0|0", "1|1", "3|2", "4|1");

        declare("latest", "'doris.query.port' = '" + tarn.mysqlPort() + "'");
        spark.sql("INSERT OVERWRITE latest SELECT 9 AS k, 9 AS n");
        assertThat(tarn.rows("SELECT * FROM shop.latest")).containsExactly("9|9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void itWritesEveryType(String format) {
        tarn.rows(EveryType.TABLE.formatted(format));
        declare(format, "'doris.sink.properties.format' = '" + format + "'");

        spark.sql("""
                INSERT INTO %s SELECT k, flag, big, ratio, price, day, at, words, sizes, tags, votes, author
                FROM VALUES 1, 2 AS ks (k) LEFT JOIN (SELECT 1 AS j, true AS flag, 9007199254740993 AS big, 1.25E10 AS ratio,
                    0.00000001 AS price, DATE '2025-03-01' AS day, TIMESTAMP '2025-03-01 12:34:56.789' AS at,
                    'Malmö, "日本"' AS words, array(1, NULL) AS sizes, array('a', 'b c') AS tags, map('up', 3) AS votes,
                    named_struct('name', 'Ana', 'age', 30) AS author) ON k = j
                """.formatted(format));

        assertThat(tarn.rows("SELECT * FROM shop." + format + " ORDER BY k")).isEqualTo(EveryType.ROWS);
    }

    @Test
    void readingIsRefusedButWorksOverJdbc() {
        tarn.rows("CREATE TABLE shop.names AS SELECT 1 AS k, 'Ana' AS name");
        declare("names", "'doris.request.retries' = '1'");
        // The protocol's type for text is Doris's, which Spark takes for CHAR.
        spark.sql("SET spark.sql.readSideCharPadding = false");
        spark.sql("""
                CREATE TEMPORARY VIEW over_jdbc USING jdbc OPTIONS (url 'jdbc:mysql://127.0.0.1:%d/shop', dbtable 'names', user 'root')
                """.formatted(tarn.mysqlPort()));

        assertThatThrownBy(() -> spark.sql("SELECT * FROM names"))
                .hasMessageContaining("Reading through _query_plan is not supported");
        assertThat(spark.sql("SELECT * FROM over_jdbc WHERE k = 1")).containsExactly(List.of(1L, "Ana"));
    }

    private static void declare(String table, String options) {
        spark.sql("""
                CREATE OR REPLACE TEMPORARY VIEW %s USING doris OPTIONS ('doris.fenodes' = '%s', 'doris.table.identifier' = 'shop.%s',
                    'doris.user' = '%s', 'doris.password' = '%s', 'doris.sink.enable-2pc' = 'true', %s)
                """.formatted(table, tarn.httpAddress(), table, Target.USER, Target.PASSWORD, options));
    }
}

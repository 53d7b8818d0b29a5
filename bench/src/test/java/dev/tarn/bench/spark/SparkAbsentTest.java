package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.tarn.session.Prepared;
import dev.tarn.session.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a session whose engine is Spark does where there is no Spark. */
class SparkAbsentTest {
    private String url;
    private SparkWarehouse both;

    @BeforeEach
    void open(@TempDir Path data) throws IOException {
        try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = "sc://127.0.0.1:" + closed.getLocalPort();
        }
        both = new SparkWarehouse(data, url);
        both.run("CREATE TABLE t (k INT, secret INT) UNIQUE KEY (k)", "INSERT INTO t VALUES (1, 2)");
    }

    @AfterEach
    void close() {
        both.close();
    }

    @Test
    void noQueryOfDataRunsLocallyInstead() {
        Prepared lookup = both.local.prepare("SELECT secret FROM t WHERE k = ?");
        assertThat(lookup.execute(List.of(1)).toList()).containsExactly(List.of(2L));
        both.run("SELECT count(*) FROM t", "SET engine = 'spark'");

        assertThatThrownBy(() -> lookup.execute(List.of(1))).hasMessageStartingWith("Cannot reach Spark at " + url);
        for (String query :
                List.of("SELECT count(*) FROM t", "SELECT rand()", "SELECT * FROM numbers('number' = '1')")) {
            assertThatThrownBy(() -> both.local.execute(query)).hasMessageStartingWith("Cannot reach Spark at " + url);
        }
    }

    @Test
    void anotherKindOfServerIsNamedToo() throws IOException {
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.start();
        try {
            String address = "sc://127.0.0.1:" + other.getAddress().getPort();
            both.run("SET GLOBAL spark_url = '" + address + "'");
            assertThatThrownBy(() -> both.spark.execute("SELECT k FROM t"))
                    .hasMessageStartingWith("Cannot reach Spark at " + address);
        } finally {
            other.stop(0);
        }
    }

    @Test
    void whatClientsAskAboutTheServerIsAnswered() {
        both.assertSame("SELECT 1, @@version_comment, database(), version(), current_user() LIMIT 1");
        both.assertSame("SELECT upper(table_name) FROM information_schema.tables WHERE table_schema = 'default'");
        both.assertSame("SHOW TABLES");
        assertThat(both.spark.execute("INSERT INTO t VALUES (3, 4)").affectedRows())
                .isEqualTo(1);
    }

    @Test
    void explainShowsWhatWouldBeSent() {
        assertThat(both.explain("SELECT k FROM t"))
                .startsWith("SPARK " + url)
                .contains("USING iceberg", ".metadata.json", "SELECT `k` AS")
                .doesNotContain("secret");
    }

    @Test
    void explainShowsNoRowThatAViewHides() {
        both.run(
                "CREATE TABLE files.people STORE AS (type => 'json') AS SELECT 'ann' AS name UNION SELECT 'hidden'",
                "CREATE VIEW few AS SELECT name FROM files.people WHERE length(name) = 3");

        assertThat(both.explain("SELECT * FROM few")).contains("the rows of ").doesNotContain("hidden");
    }

    @Test
    void otherWorkOnRowsIsRefusedByName() {
        Map.of(
                        "UPDATE t SET secret = 1 WHERE k = 1", "UPDATE",
                        "DELETE FROM t WHERE k = 1", "DELETE",
                        "EXPLAIN ANALYZE SELECT k FROM t", "EXPLAIN ANALYZE",
                        "SELECT __DORIS_DELETE_SIGN__ FROM t", "The hidden column __DORIS_DELETE_SIGN__",
                        "SELECT k FROM t LIMIT 3000000000", "A LIMIT or OFFSET past row 2147483647")
                .forEach((sql, name) -> assertThatThrownBy(() -> both.spark.execute(sql))
                        .hasMessageStartingWith(name + " on Spark is not supported"));

        both.spark.execute("BEGIN");
        both.spark.execute("INSERT INTO t VALUES (5, 6)");
        assertThatThrownBy(() -> both.spark.execute("SELECT k FROM t")).hasMessageContaining("Run COMMIT first");
    }

    @Test
    void privilegesAreCheckedFirst() {
        both.run("CREATE USER ann", "GRANT SELECT_PRIV(k) ON `default`.t TO ann");
        Session ann = both.warehouse.sessionAs("ann");
        ann.execute("SET engine = 'spark'");

        assertThatThrownBy(() -> ann.execute("SET GLOBAL spark_url = '" + url + "'"))
                .hasMessageContaining("ADMIN_PRIV");
        assertThatThrownBy(() -> ann.execute("SET spark_url = '" + url + "'")).hasMessageContaining("is global");
        assertThatThrownBy(() -> ann.execute("SELECT secret FROM t")).hasMessageContaining("SELECT_PRIV");
        assertThatThrownBy(() -> ann.execute("EXPLAIN SELECT k FROM t")).hasMessageContaining("denied");
        assertThatThrownBy(() -> ann.execute("SELECT k FROM t")).hasMessageStartingWith("Cannot reach Spark");
    }

    @Test
    void theAddressIsCheckedAndHoldsNoSecret() {
        for (String wrong :
                List.of("spark://127.0.0.1:7077", "sc://", "sc://127.0.0.1:70000", "sc://127.0.0.1:1/path")) {
            assertThatThrownBy(() -> both.run("SET GLOBAL spark_url = '" + wrong + "'"))
                    .hasMessageContaining("Give sc://host:port");
        }
        assertThatThrownBy(() -> both.run("SET GLOBAL spark_url = '" + url + "/;token=hunter2'"))
                .hasMessageContaining("SPARK_CONNECT_AUTHENTICATE_TOKEN")
                .hasMessageNotContaining("hunter2");

        both.run("SET GLOBAL spark_url = 'sc://[::1]/;use_ssl=true'");
        assertThat(both.spark.execute("SELECT @@spark_url").toList())
                .containsExactly(List.of("sc://[::1]:15002/;use_ssl=true"));
        both.run("SET GLOBAL spark_url = DEFAULT");
        assertThatThrownBy(() -> both.spark.execute("SELECT k FROM t")).hasMessageContaining("spark_url is not set");
    }
}

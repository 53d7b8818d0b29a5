package dev.tarn.bench.connectors;

import static dev.tarn.catalog.LoadRecord.State.PRECOMMITTED;
import static dev.tarn.catalog.LoadRecord.State.VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Doris's connector for Flink, as it is published, writes to Tarn. */
class FlinkConnectorTest {
    private static final int BATCH = 1_000;
    private static final int KEYS = 700;
    private static final int SINKS = 2;
    private static final String FAIL = "fail";

    @TempDir
    Path home;

    private Target tarn;

    @BeforeEach
    void start(@TempDir Path data) throws IOException {
        tarn = new Target(data);
    }

    @AfterEach
    void stop() throws IOException {
        tarn.close();
    }

    @Test
    void aJobThatFailsInEachPhaseLeavesEveryRowOnce() throws Exception {
        tarn.rows("CREATE TABLE shop.log (k BIGINT, n BIGINT)");
        tarn.rows("CREATE TABLE shop.latest (k BIGINT, n BIGINT) UNIQUE KEY (k)");
        try (Flink job = new Flink(
                home, "SteppedJob", tarn.httpAddress(), Target.USER, Target.PASSWORD, "" + BATCH, "" + KEYS)) {
            assertThat(job.next()).isEqualTo("sent 1");
            go(job, "prepared 1");
            assertHolds(0, SINKS);
            go(job, "checkpointed 1", "sent 2");
            assertHolds(1, 0);

            // It fails in the middle of its loads.
            assertThat(job.answer(FAIL)).isEqualTo("stopped 2");
            go(job, "sent 2");
            assertHolds(1, 0);

            // It fails between the phases, with no checkpoint of them, so it must find those loads and abort them.
            go(job, "prepared 2");
            assertThat(job.answer(FAIL)).isEqualTo("stopped 2");
            assertHolds(1, SINKS);
            go(job, "sent 2");
            assertHolds(1, 0);

            // Tarn is away for the second phase. The checkpoint stands, so these rows are never sent again.
            go(job, "prepared 2");
            tarn.close();
            go(job, "checkpointed 2");
            assertThat(job.answer(FAIL)).isEqualTo("stopped 2");
            tarn.start();
            assertHolds(1, SINKS);
            go(job, "sent 3");
            assertHolds(2, 0);

            // It fails after the second phase, so it commits the same loads again.
            go(job, "prepared 3", "checkpointed 3");
            assertThat(job.answer(FAIL)).isEqualTo("stopped 3");
            assertHolds(3, 0);
            go(job, "sent 4");
            assertHolds(3, 0);
        }
    }

    @Test
    @Tag("full")
    void sqlWritesEveryTypeAndAChangelogButCannotRead() throws Exception {
        try (Flink sql = new Flink(home, "SqlShell")) {
            assertThat(sql.next()).isEqualTo("ready");
            for (String format : List.of("csv", "json")) {
                writeEveryType(sql, format);
                assertThat(tarn.rows("SELECT * FROM shop." + format + " ORDER BY k"))
                        .as(format)
                        .isEqualTo(EveryType.ROWS);
            }

            tarn.rows("CREATE TABLE shop.rare (k INT, n BIGINT, note STRING DEFAULT 'none') UNIQUE KEY (k)");
            tarn.rows("INSERT INTO shop.rare VALUES (1, 0, 'to go'), (2, 0, 'kept')");
            declare(
                    sql,
                    "rare",
                    "k INT, n BIGINT, PRIMARY KEY (k) NOT ENFORCED",
                    "'sink.properties.partial_columns' = 'true', 'auto-redirect' = 'false'");
            run(
                    sql,
                    "INSERT INTO rare SELECT k, count(*) FROM (VALUES 1, 2, 1, 3, 2, 1) AS seen (k) GROUP BY k HAVING count(*) < 3");
            assertThat(tarn.rows("SELECT * FROM shop.rare ORDER BY k")).containsExactly("2|2|kept", "3|1|none");

            assertThat(sql.answer(
                            "INSERT INTO rare /*+ OPTIONS('sink.label-prefix' = 'copy') */ SELECT k, big FROM csv"))
                    .contains("_query_planisnotsupported");

            tarn.rows("CREATE TABLE shop.narrow (k TINYINT)");
            declare(sql, "narrow", "k INT", "'sink.properties.compress_type' = 'gz'");
            assertThat(sql.answer("INSERT INTO narrow VALUES (1000)"))
                    .contains("too many filtered rows", "_load_error_log");
        }
    }

    @Test
    @Tag("full")
    void itCreatesAndAltersTablesAsItDoesForAChangeFeed() throws Exception {
        try (Flink changes = new Flink(home, "SchemaChanges", tarn.httpAddress(), "root", "")) {
            assertThat(changes.next()).isEqualTo(Collections.nCopies(7, true).toString());
        }

        assertThat(tarn.rows(
                        "SELECT column_name, data_type, column_default, column_comment FROM information_schema.columns"
                                + " WHERE table_schema = 'copied' ORDER BY ordinal_position"))
                .containsExactly(
                        "id|bigint|NULL|The key", "nickname|varchar|NULL|As friends say", "age|bigint|18|In years");
    }

    private static void go(Flink job, String... steps) throws IOException {
        for (String step : steps) {
            assertThat(job.answer("go")).isEqualTo(step);
        }
    }

    /** The tables have just the rows of so many batches, each from one commit, and so many loads wait for theirs. */
    private void assertHolds(int batches, int prepared) throws SQLException {
        Map<Long, String> latest = new TreeMap<>();
        for (long n = 0; n < (long) batches * BATCH; n++) {
            long key = n % KEYS;
            String row = n % 3 == 0 ? null : key + "|" + n;
            latest.compute(key, (same, before) -> row);
        }
        assertThat(tarn.loads(PRECOMMITTED)).as("prepared loads").isEqualTo(prepared);
        assertThat(tarn.loads(VISIBLE)).as("committed loads").isEqualTo(batches * SINKS);
        assertThat(tarn.rows("SELECT n FROM shop.log ORDER BY n"))
                .hasSize(batches * BATCH)
                .isEqualTo(LongStream.range(0, (long) batches * BATCH)
                        .mapToObj(Long::toString)
                        .toList());
        assertThat(tarn.rows("SELECT * FROM shop.latest ORDER BY k")).isEqualTo(List.copyOf(latest.values()));
    }

    private void writeEveryType(Flink sql, String format) throws IOException {
        tarn.rows(EveryType.TABLE.formatted(format));
        declare(sql, format, """
                k INT, flag BOOLEAN, big BIGINT, ratio DOUBLE, price DECIMAL(20,8), `day` DATE, `at` TIMESTAMP(3), words STRING,
                sizes ARRAY<INT>, tags ARRAY<STRING>, votes MAP<STRING, INT>, author ROW<name STRING, age INT>
                """, "'sink.properties.format' = '" + format + "'");
        run(sql, """
                INSERT INTO `%s` VALUES (1, TRUE, 9007199254740993, 1.25E10, 0.00000001, DATE '2025-03-01',
                    TIMESTAMP '2025-03-01 12:34:56.789', 'Malmö, "日本"', ARRAY[1, CAST(NULL AS INT)],
                    ARRAY[CAST('a' AS STRING), 'b c'], MAP['up', 3], CAST(ROW('Ana', 30) AS ROW<name STRING, age INT>))
                """.formatted(format));
        run(sql, "INSERT INTO `" + format + "` /*+ OPTIONS('sink.label-prefix' = 'nulls') */ (k) VALUES (2)");
    }

    private void declare(Flink sql, String table, String columns, String options) throws IOException {
        run(sql, """
                CREATE TABLE `%s` (%s) WITH ('connector' = 'doris', 'fenodes' = '%s', 'table.identifier' = 'shop.%s',
                    'username' = '%s', 'password' = '%s', 'sink.enable-2pc' = 'true', 'sink.label-prefix' = 'sql', %s)
                """.formatted(table, columns, tarn.httpAddress(), table, Target.USER, Target.PASSWORD, options));
    }

    private static void run(Flink sql, String statement) throws IOException {
        assertThat(sql.answer(statement)).as(statement).isEqualTo("ok");
    }
}

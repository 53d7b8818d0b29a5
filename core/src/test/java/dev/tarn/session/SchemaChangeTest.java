package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which changes write files, and what becomes of the writes that meet a change. */
class SchemaChangeTest {
    private Warehouse warehouse;
    private Session session;
    private Session other;

    @BeforeEach
    void open(@TempDir Path directory) {
        warehouse = Warehouse.open(directory);
        session = warehouse.session();
        other = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | ADD COLUMN x INT DEFAULT "1"     | false
            true  | DROP COLUMN v                    | false
            true  | RENAME COLUMN v w                | false
            true  | ORDER BY (k, n, v)               | false
            true  | MODIFY COLUMN v VARCHAR(20)      | false
            true  | MODIFY COLUMN n BIGINT           | false
            true  | ADD ROLLUP r (n, v)              | false
            true  | MODIFY COLUMN v INT              | true
            true  | ADD COLUMN j INT KEY FIRST       | true
            false | ADD COLUMN x INT DEFAULT "1"     | true
            false | DROP COLUMN v                    | true
            false | MODIFY COLUMN v COMMENT "spare"  | false
            """)
    void filesAreRewrittenOnlyWhereThatIsNeeded(boolean light, String change, boolean rewritten) {
        create("DUPLICATE", "'light_schema_change' = '" + light + "'", 500);
        List<String> before = files();
        session.execute("ALTER TABLE t " + change).close();
        assertThat(before).isNotEmpty();
        assertThat(files().equals(before)).isEqualTo(!rewritten);
        assertThat(session.execute("SELECT sum(n) FROM t").toList()).containsExactly(List.of(500L));
    }

    @Test
    void aLoadThatBeganBeforeALightChangeAndARollupIsRightAfterThem() {
        create("DUPLICATE", "'light_schema_change' = 'true'", 1);
        run(other, "BEGIN", "INSERT INTO t VALUES (7, 'old', 2)");
        run(
                session,
                "ALTER TABLE t DROP COLUMN v, ADD COLUMN v INT DEFAULT '5'",
                "CREATE MATERIALIZED VIEW m AS SELECT v, sum(n) FROM t GROUP BY v");
        run(other, "COMMIT");
        assertThat(session.execute("SELECT v, sum(n) FROM t GROUP BY v").toList())
                .containsExactly(List.of(5L, 3L));
    }

    @Test
    void aLoadWhoseValuesWereNeverConvertedIsRefused() {
        create("DUPLICATE", "'light_schema_change' = 'true'", 1);
        run(other, "BEGIN", "INSERT INTO t VALUES (7, 'abc', 2)");
        run(session, "ALTER TABLE t MODIFY COLUMN v INT");
        assertThatThrownBy(() -> run(other, "COMMIT"))
                .isInstanceOfSatisfying(
                        TarnException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.CONFLICT));
        assertThat(session.execute("SELECT count(*) FROM t").toList()).containsExactly(List.of(1L));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noUpsertOrDeleteIsLostWhileFilesAreRewritten(boolean mergeOnWrite) {
        int rows = 100_000;
        create("UNIQUE", "'enable_unique_key_merge_on_write' = '" + mergeOnWrite + "'", rows);
        CompletableFuture<Void> change = CompletableFuture.runAsync(() ->
                run(other, "ALTER TABLE t MODIFY COLUMN v BIGINT", "CREATE MATERIALIZED VIEW m AS SELECT k, n FROM t"));
        long rounds = 0;
        do {
            run(
                    session,
                    "INSERT INTO t VALUES (" + 2 * rounds + ", 0, 10), (" + (rows + rounds) + ", 0, 100)",
                    "DELETE FROM t WHERE k = " + (2 * rounds + 1));
            rounds++;
        } while (!change.isDone());
        change.join();
        for (boolean shortcuts : List.of(true, false)) {
            run(session, "SET enable_shortcuts = " + shortcuts);
            assertThat(session.execute("SELECT count(*), sum(n) FROM t").toList())
                    .containsExactly(List.of((long) rows, rows + 108 * rounds));
        }
    }

    private void create(String model, String properties, int rows) {
        run(
                session,
                "CREATE TABLE t (k INT, v VARCHAR(9), n INT) " + model
                        + " KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2 PROPERTIES (" + properties + ")",
                "INSERT INTO t SELECT number, number, 1 FROM numbers('number' = '" + rows + "')");
    }

    private List<String> files() {
        return session.execute("EXPLAIN SELECT * FROM t").toList().stream()
                .map(line -> String.valueOf(line.get(0)).strip())
                .filter(line -> line.endsWith(".parquet"))
                .toList();
    }

    private static void run(Session session, String... statements) {
        for (String statement : statements) {
            session.execute(statement).close();
        }
    }
}

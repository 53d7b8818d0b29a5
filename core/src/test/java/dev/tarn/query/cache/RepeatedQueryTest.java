package dev.tarn.query.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.query.usage.Shortcut;
import dev.tarn.session.Credential;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kept plans and results never outlive what they depend on. */
class RepeatedQueryTest {
    private static final String TOTAL = "SELECT sum(v) FROM t";

    @TempDir
    Path directory;

    private Warehouse warehouse;
    private Session root;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(directory);
        root = warehouse.session();
        run(
                root,
                "CREATE TABLE t (k INT, v INT) UNIQUE KEY (k) PARTITION BY LIST (k) (PARTITION p1 VALUES IN (1, 2), PARTITION p2 VALUES IN (3, 4))");
        run(root, "INSERT INTO t VALUES (1, 1), (2, 2), (3, 4)");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void aResultServesUntilItsOwnFilesChange() {
        String first = TOTAL + " WHERE k < 3";
        assertThat(twice(root, first)).isEqualTo(3L);
        assertThat(warehouse.timesTaken(Shortcut.RESULT_CACHE)).isEqualTo(1);
        run(root, "INSERT INTO t VALUES (4, 8)");
        assertThat(value(root, first)).isEqualTo(3L);
        assertThat(warehouse.timesTaken(Shortcut.RESULT_CACHE)).isEqualTo(2);

        for (List<?> step : List.of(
                List.of("DELETE FROM t WHERE k = 1", 14L),
                List.of("UPDATE t SET v = 16 WHERE k = 2", 28L),
                List.of("ALTER TABLE t DROP PARTITION p2", 16L),
                List.of("RECOVER PARTITION p2 FROM t", 28L),
                List.of("ALTER TABLE t MODIFY COLUMN v DOUBLE", 28.0))) {
            run(root, (String) step.get(0));
            assertThat(twice(root, TOTAL)).as(step.toString()).isEqualTo(step.get(1));
        }
    }

    @Test
    void anotherProcessesWriteIsSeenAtOnce() {
        assertThat(twice(root, TOTAL)).isEqualTo(7L);
        try (Warehouse other = Warehouse.open(directory)) {
            run(other.session(), "INSERT INTO t VALUES (1, 11)");
        }
        assertThat(value(root, TOTAL)).isEqualTo(17L);
    }

    @Test
    void privilegesAreCheckedForEachUserAndEachRun() {
        run(root, "CREATE USER ann");
        Session ann = warehouse.login("ann", "127.0.0.1", Credential.password(""));
        String query = "SELECT sum(v) FROM `default`.t";
        assertThat(twice(root, query)).isEqualTo(7L);
        assertThatThrownBy(() -> value(ann, query)).hasMessageContaining("denied");
        run(root, "GRANT SELECT_PRIV ON `default`.t TO ann");
        assertThat(twice(ann, query)).isEqualTo(7L);
        assertThat(twice(root, "SELECT max(current_user()) FROM t")).asString().contains("root");
        assertThat(value(ann, "SELECT max(current_user()) FROM t")).asString().contains("ann");
        run(root, "REVOKE SELECT_PRIV ON `default`.t FROM ann");
        assertThatThrownBy(() -> value(ann, query)).hasMessageContaining("denied");
    }

    @Test
    void aTransactionsRowsStayItsOwn() {
        assertThat(twice(root, TOTAL)).isEqualTo(7L);
        Session other = warehouse.session();
        for (int key = 1; key <= 2; key++) {
            run(root, "BEGIN");
            run(root, "DELETE FROM t WHERE k = " + key);
            assertThat(twice(root, TOTAL)).isEqualTo(7L - key);
            assertThat(value(other, TOTAL)).isEqualTo(7L);
            run(root, "ROLLBACK");
        }
    }

    @Test
    void theSessionAndTheMomentAreNotKept() throws InterruptedException {
        for (String changing : List.of("rand()", "uuid()", "now(6)")) {
            Object first = value(root, "SELECT max(" + changing + ") FROM t");
            Thread.sleep(2);
            assertThat(value(root, "SELECT max(" + changing + ") FROM t")).isNotEqualTo(first);
        }
        for (long key = 1; key <= 2; key++) {
            run(root, "SET @key = " + key + ", time_zone = '+0" + key + ":00'");
            assertThat(twice(root, TOTAL + " WHERE k = @key")).isEqualTo(key);
            assertThat(twice(root, "SELECT max(hour(from_unixtime(k))) FROM t")).isEqualTo(key);
            Session other = warehouse.session();
            assertThat(twice(other, "SELECT max(connection_id()) FROM t")).isEqualTo(other.id());
        }
        run(root, "CREATE DATABASE d");
        run(root, "CREATE TABLE d.t AS SELECT 100 AS v");
        assertThat(twice(root, TOTAL)).isEqualTo(7L);
        run(root, "USE d");
        assertThat(value(root, TOTAL)).isEqualTo(100L);
    }

    @Test
    void onlyWholeSmallResultsAreKept() {
        try (Result part = root.execute("SELECT k FROM t")) {
            part.next();
        }
        assertThat(root.execute("SELECT k FROM t").toList()).hasSize(3);
        String large = "SELECT repeat('x', 400000 + k) FROM t";
        run(root, large);
        run(root, large);
        run(root, "SET enable_sql_cache = false");
        twice(root, TOTAL);
        assertThat(warehouse.timesTaken(Shortcut.RESULT_CACHE)).isZero();
    }

    private static void run(Session session, String sql) {
        session.execute(sql).toList();
    }

    private static Object value(Session session, String sql) {
        return session.execute(sql).toList().get(0).get(0);
    }

    private static Object twice(Session session, String sql) {
        Object first = value(session, sql);
        assertThat(value(session, sql)).isEqualTo(first);
        return first;
    }
}

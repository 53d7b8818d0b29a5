package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.session.Session;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What sessions see of each other's writes. */
class TransactionTest {
    private TestWarehouse warehouse;
    private Session session;

    @BeforeEach
    void open(@TempDir Path directory) {
        warehouse = new TestWarehouse(directory);
        session = warehouse.newSession();
        warehouse.run("CREATE TABLE t (k INT, a INT, b INT) UNIQUE KEY(k)");
        warehouse.run("CREATE TABLE journal (k INT)");
        warehouse.run("INSERT INTO t VALUES (1, 0, 0), (2, 0, 0)");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void loadsFindTheirOldRowsAtCommit() {
        run("BEGIN", "SET enable_unique_key_partial_update = true", "INSERT INTO t (k, a) VALUES (1, 5), (3, 5)");
        warehouse.run("INSERT INTO t VALUES (1, 9, 9), (3, 9, 9)");
        assertThat(warehouse.rows("SELECT sum(a) FROM t")).containsExactly("18");
        run("COMMIT");
        assertThat(warehouse.rows("SELECT * FROM t ORDER BY k")).containsExactly("1|5|9", "2|0|0", "3|5|9");
    }

    @Test
    void aConflictFailsTheCommitOfEveryTable() throws IOException {
        run("BEGIN", "INSERT INTO journal SELECT 1", "UPDATE t SET a = a + 1");
        warehouse.run("UPDATE t SET a = a + 10 WHERE k = 1");
        assertThatThrownBy(() -> run("COMMIT")).hasMessageContaining("Another statement changed default.t");
        assertThat(session.inTransaction()).isFalse();
        assertThat(warehouse.rows("SELECT sum(a), (SELECT count(*) FROM journal) FROM t"))
                .containsExactly("10|0");
        warehouse.assertDiskHoldsOnly("t");
    }

    @Test
    void compactionWaitsForATransactionAndAClosedSessionEndsIt() {
        warehouse.run("INSERT INTO t VALUES (3, 0, 0)");
        run("BEGIN", "DELETE FROM t WHERE k = 1");
        assertThatThrownBy(() -> warehouse.run("OPTIMIZE TABLE t")).hasMessageContaining("open transaction");
        session.close();
        warehouse.run("OPTIMIZE TABLE t");
        assertThat(warehouse.files("t"))
                .singleElement()
                .extracting(DataFile::rows)
                .isEqualTo(3L);
    }

    @Test
    void concurrentUpdatesLoseNone() {
        inSessions(4, own -> IntStream.range(0, 5).forEach(turn -> own.execute("UPDATE t SET a = a + 1 WHERE k = 1")));
        assertThat(warehouse.rows("SELECT a FROM t WHERE k = 1")).containsExactly("20");
    }

    @Test
    void writesThatWaitTogetherCommitTogetherAndFailAlone() throws InterruptedException {
        warehouse.run("CREATE TABLE sums (k INT, n TINYINT SUM) AGGREGATE KEY(k)");
        assertThat(insertWhileBlocked(1)).isEmpty();
        assertThat(warehouse.files("sums").stream()
                        .map(DataFile::fromVersion)
                        .distinct()
                        .count())
                .isLessThan(6);
        assertThat(insertWhileBlocked(40)).hasSize(3).allMatch(message -> message.contains("overflow"));
        assertThat(warehouse.rows("SELECT n FROM sums")).containsExactly("126");
    }

    @Test
    void aParkedWriteOutlivesCleanUpAndResolvesWhenItCommits(@TempDir Path spill) {
        Catalog catalog = warehouse.catalog();
        Table table = warehouse.table("t");
        try (Engine engine = new Engine(0, 1, spill);
                EngineConnection connection = engine.connect()) {
            TableWriter writer = new TableWriter(catalog, connection);
            List<Column> columns = table.definition().columns().subList(0, 2);
            RowSource rows = new RowSource(
                    "SELECT 1 AS r0, 7 AS r1",
                    columns.stream().map(Column::field).toList(),
                    1);
            Load load = new Load(
                    rows,
                    ColumnMapping.inOrder(table, columns, Coverage.PARTIAL),
                    table.partitions(),
                    new Fitting(true, ZonedDateTime.now(ZoneOffset.UTC), null));
            try (StagedWrite write = writer.stage(table, load)) {
                catalog.commit(change -> write.park(42, change));
            }
            new CleanUp(catalog).tidy();
            warehouse.run("UPDATE t SET b = 8");
            try (StagedWrite write = writer.unpark(table, 42).orElseThrow()) {
                write.commit();
                assertThatThrownBy(write::commit).hasMessageContaining("committed or aborted");
            }
        }
        assertThat(warehouse.rows("SELECT * FROM t ORDER BY k")).containsExactly("1|7|8", "2|0|8");
    }

    /** Six sessions queue up behind a turn that another process seems to hold. It gives their errors. */
    private List<String> insertWhileBlocked(int amount) throws InterruptedException {
        List<String> errors = Collections.synchronizedList(new ArrayList<>());
        WriteQueues.Hold turn =
                warehouse.catalog().writes().hold(warehouse.table("sums").id(), () -> {});
        Thread writers = new Thread(() -> inSessions(6, own -> {
            try {
                own.execute("INSERT INTO sums VALUES (1, " + amount + ")");
            } catch (TarnException failure) {
                errors.add(failure.getMessage());
            }
        }));
        try (turn) {
            writers.start();
            while (threadsInQueue() < 6) {
                Thread.sleep(1);
            }
        }
        writers.join();
        return errors;
    }

    private static long threadsInQueue() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.stream(stack)
                        .anyMatch(frame -> frame.getClassName().equals(WriteQueues.class.getName())
                                && frame.getMethodName().equals("commitInLine")))
                .count();
    }

    private void inSessions(int count, Consumer<Session> work) {
        CompletableFuture.allOf(IntStream.range(0, count)
                        .mapToObj(number -> CompletableFuture.runAsync(
                                () -> work.accept(warehouse.newSession()), task -> new Thread(task).start()))
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    private void run(String... statements) {
        Arrays.stream(statements).forEach(session::execute);
    }
}

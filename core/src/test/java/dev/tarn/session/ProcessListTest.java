package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** KILL, time limits and the queue, in a warehouse where one statement runs and one waits. */
@Timeout(60)
class ProcessListTest {
    private static final String ENDLESS = "SELECT sum(number % 7) FROM numbers('number' = '1000000000000000')";
    private static final String ENDLESS_ROWS = "SELECT number FROM numbers('number' = '1000000000000000')";
    private static final String QUICK = "SELECT count(*) FROM numbers('number' = '3')";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Warehouse warehouse;
    private Session admin;

    @BeforeEach
    void open(@TempDir Path directory) {
        warehouse = Warehouse.open(directory, Settings.defaults().withThreads(1).withQueryQueue(1, 1));
        admin = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
        threads.shutdown();
    }

    @Test
    void oneRunsOneWaitsAndTheNextIsRefused() throws Exception {
        Session first = warehouse.session();
        Future<?> running = start(first, ENDLESS, () -> warehouse.queue().running() == 1);
        Session second = warehouse.session();
        Future<?> waiting = start(second, QUICK, () -> warehouse.queue().waiting() == 1);

        assertThatThrownBy(() -> admin.execute(QUICK)).hasMessageContaining("queue is full");
        assertThat(warehouse.queue().refused()).isEqualTo(1);
        assertThat(admin.execute("SELECT @@version, database()").toList()).hasSize(1);
        assertThat(admin.execute("SHOW PROCESSLIST").toList())
                .extracting(row -> row.get(1) + " " + row.get(9) + " " + row.get(12))
                .contains(first.id() + " running " + ENDLESS, second.id() + " queued " + QUICK);

        admin.execute("KILL QUERY " + first.id());
        assertFails(running, ErrorCode.CANCELLED);
        assertThat(waiting.get()).isEqualTo(List.of(List.of(3L)));
        assertThat(first.execute(QUICK).toList()).hasSize(1);
        assertThat(warehouse.queue().running()).isZero();
    }

    @Test
    void aWaitingStatementCanBeKilledOrTimeOut() throws InterruptedException {
        Future<?> running =
                start(warehouse.session(), ENDLESS, () -> warehouse.queue().running() == 1);
        Session second = warehouse.session();
        Future<?> waiting = start(second, QUICK, () -> warehouse.queue().waiting() == 1);
        admin.execute("KILL QUERY " + second.id());
        assertFails(waiting, ErrorCode.CANCELLED);

        second.execute("SET max_execution_time = 10");
        assertFails(threads.submit(() -> second.execute(QUICK)), ErrorCode.TIMED_OUT);
        assertThat(running).isNotDone();
        assertThat(List.of(warehouse.queue().running(), warehouse.queue().waiting()))
                .containsExactly(1, 0);
    }

    @Test
    void anUnreadResultHoldsNoPlaceButStillTimesOut() {
        Session reader = warehouse.session();
        reader.execute("SET query_timeout = 1");
        Result rows = reader.execute(ENDLESS_ROWS);
        assertThat(admin.execute(QUICK).toList()).hasSize(1);
        assertThatThrownBy(() -> {
                    while (rows.next()) {
                        assertThat(rows.get(0)).isNotNull();
                    }
                })
                .hasMessageContaining("query_timeout");
        assertThat(reader.execute(QUICK).toList()).hasSize(1);
    }

    @Test
    void aUserCanKillTheirOwnConnectionsOnly() {
        admin.execute("CREATE USER ann");
        Session ann = warehouse.login("ann", "127.0.0.1", Credential.password(""));
        Session victim = warehouse.login("ann", "127.0.0.1", Credential.password(""));
        AtomicBoolean disconnected = new AtomicBoolean();
        victim.onKill(() -> disconnected.set(true));

        assertThatThrownBy(() -> ann.execute("KILL " + admin.id())).hasMessageContaining("Access denied");
        ann.execute("KILL CONNECTION " + victim.id());
        assertThat(disconnected).isTrue();
        assertThatThrownBy(() -> victim.execute("SELECT 1")).hasMessageContaining("was killed");
        assertThatThrownBy(() -> admin.execute("KILL " + victim.id())).hasMessageContaining("Unknown thread id");
    }

    private Future<?> start(Session session, String sql, BooleanSupplier arrived) throws InterruptedException {
        Future<?> result = threads.submit(() -> session.execute(sql).toList());
        while (!arrived.getAsBoolean()) {
            Thread.sleep(2);
        }
        return result;
    }

    private static void assertFails(Future<?> statement, ErrorCode code) {
        assertThatThrownBy(statement::get)
                .cause()
                .isInstanceOfSatisfying(
                        TarnException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }
}

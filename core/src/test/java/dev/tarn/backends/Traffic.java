package dev.tarn.backends;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Loads, upserts and queries that run until they are stopped. Every answer is checked: it holds whole batches, all that
 * were acknowledged before it was asked for, and exactly their values.
 */
final class Traffic implements AutoCloseable {
    private static final int BATCH_ROWS = 500;
    private static final long BATCH_SUM = BATCH_ROWS * (BATCH_ROWS - 1L) / 2;

    private final AtomicLong appended = new AtomicLong();
    private final AtomicLong upserted = new AtomicLong();
    private final AtomicLong answered = new AtomicLong();
    private final List<CompletableFuture<?>> clients = new ArrayList<>();
    private volatile boolean stopped;

    Traffic(Cluster cluster, int replicas) {
        String placed = " DISTRIBUTED BY HASH(k) BUCKETS 4 PROPERTIES ('replication_num' = '" + replicas + "')";
        cluster.run(
                "CREATE TABLE events (part INT NOT NULL, batch INT, k INT) AUTO PARTITION BY LIST(part) ()" + placed);
        cluster.run("CREATE TABLE latest (k INT, batch INT) UNIQUE KEY(k)" + placed);
        String numbers = " FROM numbers('number' = '" + BATCH_ROWS + "')";
        repeat(cluster, session -> {
            session.execute(
                    "INSERT INTO events SELECT %1$d DIV 4, %1$d, number".formatted(appended.get() + 1) + numbers);
            appended.incrementAndGet();
        });
        repeat(cluster, session -> {
            session.execute("INSERT INTO latest SELECT number, " + (upserted.get() + 1) + numbers);
            if (upserted.incrementAndGet() % 3 == 0) {
                session.execute("OPTIMIZE TABLE events");
            }
        });
        repeat(cluster, this::check);
    }

    /** Returns once every client has run a few more statements. */
    void awaitProgress() throws Exception {
        for (AtomicLong count : List.of(appended, upserted, answered)) {
            long wanted = count.get() + 3;
            Cluster.await(
                    "progress", () -> count.get() >= wanted || clients.stream().anyMatch(CompletableFuture::isDone));
        }
    }

    void check(Session session) {
        long leastAppended = appended.get();
        long leastUpserted = upserted.get();
        long[] events = numbers(session, "SELECT count(*), sum(k), max(batch), sum(batch) FROM events");
        long batches = events[2];
        assertThat(events)
                .containsExactly(
                        batches * BATCH_ROWS, batches * BATCH_SUM, batches, BATCH_ROWS * batches * (batches + 1) / 2);
        assertThat(batches).isGreaterThanOrEqualTo(leastAppended);
        long[] latest = numbers(session, "SELECT count(*), sum(k), min(batch), max(batch) FROM latest");
        if (leastUpserted > 0) {
            assertThat(latest).containsExactly(BATCH_ROWS, BATCH_SUM, latest[3], latest[3]);
            assertThat(latest[3]).isGreaterThanOrEqualTo(leastUpserted);
        }
        answered.incrementAndGet();
    }

    /** Throws what any client met. */
    @Override
    public void close() {
        stopped = true;
        clients.forEach(CompletableFuture::join);
    }

    private void repeat(Cluster cluster, Consumer<Session> step) {
        Runnable client = () -> {
            try (Session session = cluster.newSession()) {
                while (!stopped) {
                    step.accept(session);
                }
            }
        };
        clients.add(CompletableFuture.runAsync(client, work -> new Thread(work).start()));
    }

    private static long[] numbers(Session session, String sql) {
        return session.execute(sql).toList().get(0).stream()
                .mapToLong(value -> value == null ? 0 : ((Number) value).longValue())
                .toArray();
    }
}

package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.ChildServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Three writers and one who alters, on three shared tables. It outlives the servers that it is started on. */
final class MixedLoad implements AutoCloseable {
    private static final int WRITERS = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final int ALTERER_SLOWER = 5;

    private final Tally tally = new Tally();
    private final List<Client<?>> clients = new ArrayList<>();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private volatile boolean stopped;

    /** The property {@code seed} changes what the clients send. Their timing differs from run to run anyway. */
    MixedLoad() {
        long seed = Long.getLong("seed", 1);
        for (int writer = 0; writer < WRITERS; writer++) {
            clients.add(new Client<>(new RowWriter(writer, new Random(seed * 100 + writer)), tally));
        }
        clients.add(new Client<>(new Alterer(new Random(seed)), tally));
    }

    /** Makes the tables, which keep replaced files for so many seconds. */
    static void createTables(ChildServer server, int historySeconds) {
        String keys = "(writer INT, band INT, k INT, v BIGINT";
        String rest = " DISTRIBUTED BY HASH(k) BUCKETS 2 %s PROPERTIES ('replication_num' = '1',"
                + " 'history_retention_seconds' = '" + historySeconds + "')";
        try (Link link = new Link(server)) {
            link.run("CREATE TABLE events " + keys + ") DUPLICATE KEY(writer, band, k) PARTITION BY RANGE(band)"
                    + " (PARTITION low VALUES LESS THAN (10), PARTITION high VALUES LESS THAN (MAXVALUE))"
                    + rest.formatted(""));
            link.run("CREATE MATERIALIZED VIEW by_band AS SELECT writer, band, sum(v), count(*) FROM events"
                    + " GROUP BY writer, band");
            link.run("CREATE TABLE latest " + keys + ") UNIQUE KEY(writer, band, k)"
                    + rest.formatted("ROLLUP (by_band (band, writer, k, v))"));
            link.run("CREATE TABLE totals " + keys + " SUM) AGGREGATE KEY(writer, band, k)"
                    + rest.formatted("ROLLUP (by_band (writer, band, v))"));
        }
    }

    Tally tally() {
        return tally;
    }

    /** Spreads the clients over the servers. A writer rests so long after each step. */
    void start(Duration pause, ChildServer... servers) {
        stopped = false;
        for (Client<?> client : clients) {
            ChildServer server = servers[running.size() % servers.length];
            Duration own = running.size() < WRITERS ? pause : pause.multipliedBy(ALTERER_SLOWER);
            client.forgetComparison();
            running.add(CompletableFuture.runAsync(
                    () -> client.work(server, own, () -> !stopped), job -> new Thread(job).start()));
        }
    }

    /** Waits until every client has compared its part since the start, and so many more writes are acknowledged. */
    void awaitWrites(int count) throws InterruptedException {
        int wanted = tally.writes() + count;
        await(() -> tally.writes() >= wanted && clients.stream().allMatch(Client::hasCompared));
    }

    void awaitRefusals(int count) throws InterruptedException {
        awaitRefusals(count, () -> {});
    }

    void awaitRefusals(int count, Runnable meanwhile) throws InterruptedException {
        int wanted = tally.refusalCount() + count;
        await(() -> {
            meanwhile.run();
            return tally.refusalCount() >= wanted;
        });
    }

    /** Ends the load, and throws what any client found wrong. */
    void stop() {
        stopped = true;
        CompletableFuture<Void> all = CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new));
        running.clear();
        all.join();
    }

    /** After {@link #stop}: the writes that were sent before this time, and never answered. */
    List<Actor.Kind> cutOffAt(long nanos) {
        return clients.stream()
                .map(client -> client.cutOffAt(nanos))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Ends the load, compares everything, and has {@code tarn check} read the warehouse. */
    void verify(ChildServer server) throws Exception {
        stop();
        try (Link link = new Link(server)) {
            clients.forEach(client -> client.compare(link));
        }
        server.command("check");
        assertThat(server.log()).doesNotContain("\tat ");
    }

    @Override
    public void close() {
        stopped = true;
    }

    private void await(BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            running.stream().filter(CompletableFuture::isCompletedExceptionally).forEach(CompletableFuture::join);
            if (System.nanoTime() - start > PATIENCE.toNanos()
                    || running.stream().allMatch(CompletableFuture::isDone)) {
                throw new AssertionError("The load has come to a halt: " + tally + "; " + tally.refusals());
            }
            Thread.sleep(2);
        }
    }
}

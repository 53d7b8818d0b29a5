package dev.tarn.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import dev.tarn.check.CheckReport;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** One seeded run of random steps on one table, checked against the expected rows after each. */
final class Trial implements AutoCloseable {
    private static final int WRITERS = 3;
    private static final int SHOWN_STATEMENTS = 30;

    private final Path directory;

    private final Random random;
    private final ExpectedTable expected;
    private final Queue<String> log = Queues.synchronizedQueue(EvictingQueue.create(SHOWN_STATEMENTS));
    private Warehouse warehouse;
    private Session session;

    Trial(Path directory, Shape shape, long seed) {
        this.directory = directory;

        this.random = new Random(seed);
        this.expected = new ExpectedTable(shape);
        this.warehouse = Warehouse.open(directory);
        this.session = warehouse.session();
    }

    void run(int steps) {
        // Without a retention, clean-up removes files under the readers' feet as early as it ever may.
        actor().run("""
                CREATE TABLE t (p INT NOT NULL, k INT, %s) %s KEY(p, k)
                PARTITION BY RANGE(p) (PARTITION low VALUES LESS THAN (2), PARTITION high VALUES LESS THAN (9))
                DISTRIBUTED BY HASH(k) BUCKETS 4 PROPERTIES ('history_retention_seconds' = '0'%s)
                """.formatted(
                        expected.values.stream().map(expected::declaration).collect(Collectors.joining(", ")),
                        expected.shape.keyModel,
                        expected.shape.properties));
        try {
            for (int step = 0; step < steps; step++) {
                if (random.nextInt(5) == 0) {
                    Steps.SERIAL.get(random.nextInt(Steps.SERIAL.size())).accept(this);
                } else if (random.nextInt(4) == 0) {
                    DefinitionSteps.change(actor());
                } else if (random.nextInt(4) == 0) {
                    ReplacingSteps.take(actor());
                } else {
                    Steps.write(actor());
                }
                actor().check();
            }
            assertSound(warehouse.check());
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError("The trial failed after:\n" + String.join(";\n", log), failure);
        }
    }

    Actor actor() {
        return new Actor(session, expected, random, 0, 1, log);
    }

    void restart() {
        log.add("-- restart");
        warehouse.close();
        warehouse = Warehouse.open(directory);
        session = warehouse.session();
    }

    /** Writers check their own keys while a second warehouse on the same directory writes, compacts and alters too. */
    void writeAtOnce() {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Warehouse other = Warehouse.open(directory)) {
            CompletableFuture<?>[] writers = new CompletableFuture<?>[WRITERS];
            for (int slice = 0; slice < WRITERS; slice++) {
                Actor actor = new Actor(
                        (slice == 0 ? other : warehouse).session(),
                        expected,
                        new Random(random.nextLong()),
                        slice,
                        WRITERS,
                        log);
                writers[slice] = CompletableFuture.runAsync(() -> writeAndCheck(actor), threads);
            }
            CompletableFuture<Void> all = CompletableFuture.allOf(writers);
            CompletableFuture<CheckReport> meanwhile = CompletableFuture.supplyAsync(other::check, threads);
            try (Session compacting = other.session()) {
                Actor keeper = new Actor(compacting, expected, new Random(0), 0, 1, log);
                boolean alters = random.nextBoolean();
                while (!all.isDone()) {
                    keeper.run("OPTIMIZE TABLE t");
                    if (alters) {
                        DefinitionSteps.disturb(keeper);
                        alters = false;
                    }
                }
            }
            all.join();
            assertSound(meanwhile.join());
        } finally {
            threads.shutdown();
        }
    }

    @Override
    public void close() {
        warehouse.close();
    }

    private static void assertSound(CheckReport report) {
        assertThat(report.findings()).isEmpty();
    }

    private static void writeAndCheck(Actor actor) {
        Session session = actor.session();
        try (session) {
            for (int step = 0; step < 3; step++) {
                Steps.write(actor);
            }
            actor.check();
        }
    }
}

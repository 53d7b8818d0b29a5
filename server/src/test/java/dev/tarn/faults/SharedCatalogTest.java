package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.ChildServer;
import dev.tarn.scenario.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two server processes with their own data directories on one PostgreSQL, which crashes while they work. */
@Timeout(180)
class SharedCatalogTest {
    private static final int KEYS = 3000;
    // The catalog is unreachable, a lock was lost, a lost pin's file is gone, or a commit's answer never came.
    private static final Set<Integer> AFTER_A_CRASH = Set.of(1030, 1213, 1034, 1180);
    private static final String SHORT_HISTORY = " PROPERTIES ('history_retention_seconds' = '0')";

    @TempDir
    Path folder;

    private final List<ChildServer> servers = new ArrayList<>();
    private final AtomicInteger counted = new AtomicInteger();
    private final AtomicInteger perhapsCounted = new AtomicInteger();
    private final AtomicInteger rounds = new AtomicInteger();
    private volatile boolean crashing;

    private interface Step {
        void run(ChildServer server, int round) throws SQLException;
    }

    @AfterEach
    void stop() {
        servers.forEach(ChildServer::close);
    }

    @Test
    void noUpdateIsLostAndNoAnswerIsWrong() throws Exception {
        work(6, 1);
    }

    @Test
    @Tag("full")
    void norThroughManyCrashes() throws Exception {
        work(60, 8);
    }

    /** The last outage is longer than statements wait. */
    @Test
    @Tag("full")
    void aMixedLoadLosesNothingAndGoesOnByItself() throws Exception {
        try (PostgresServer postgres = new PostgresServer();
                MixedLoad load = new MixedLoad()) {
            startServers(postgres);
            MixedLoad.createTables(servers.get(0), 5);
            load.start(Duration.ZERO, servers.get(0), servers.get(1));
            for (int left = 10; left > 0; left--) {
                load.awaitWrites(20);
                postgres.crash();
                if (left == 1) {
                    load.awaitRefusals(20);
                }
                postgres.start();
            }
            load.awaitWrites(20);
            load.verify(servers.get(1));
            System.out.println(
                    load.tally() + "\n" + String.join("\n", load.tally().refusals()));
            assertThat(load.tally().refusals())
                    .allMatch(message -> message.matches(
                            ".*(PostgreSQL is running there|connection to the catalog was lost|may or may not).*"));
        }
    }

    private void startServers(PostgresServer postgres) throws IOException {
        for (String name : List.of("a", "b")) {
            servers.add(new ChildServer(folder.resolve(name), Map.of("TARN_CATALOG", postgres.url())));
        }
    }

    private void work(int roundsEach, int crashes) throws Exception {
        try (PostgresServer postgres = new PostgresServer()) {
            startServers(postgres);
            servers.get(0).run("CREATE TABLE counter (k INT, n INT) UNIQUE KEY (k)" + SHORT_HISTORY);
            servers.get(1).run("INSERT INTO counter VALUES (1, 0)");
            servers.get(1).run("CREATE TABLE rows_ (k INT, v INT) UNIQUE KEY (k)" + SHORT_HISTORY);
            upsert(servers.get(0), 0);

            together(roundsEach).join();
            assertThat(servers.get(0).number("SELECT n FROM counter")).isEqualTo(2L * roundsEach);

            crashing = true;
            CompletableFuture<Void> load = together(roundsEach);
            for (int crash = 0; crash < crashes && !load.isDone(); crash++) {
                for (int seen = rounds.get(); rounds.get() < seen + 10 && !load.isDone(); ) {
                    Thread.sleep(5);
                }
                postgres.crash();
                postgres.start();
            }
            load.join();
            for (ChildServer server : servers) {
                check(server, 0);
                assertThat(server.number("SELECT n FROM counter"))
                        .isBetween((long) counted.get(), (long) counted.get() + perhapsCounted.get());
            }
            awaitNoFilesAfterDroppingAll();
        }
    }

    private void awaitNoFilesAfterDroppingAll() throws Exception {
        for (boolean left = true; left; Thread.sleep(50)) {
            for (String table : List.of("counter", "rows_", "scratch0", "scratch1")) {
                servers.get(1).run("DROP TABLE IF EXISTS " + table + " FORCE");
            }
            try (Stream<Path> files = Files.walk(folder)) {
                left = files.anyMatch(file -> file.toString().endsWith(".parquet"));
            } catch (UncheckedIOException deletedMeanwhile) {
                left = true;
            }
        }
    }

    private CompletableFuture<Void> together(int count) {
        List<CompletableFuture<Void>> workers = new ArrayList<>();
        for (ChildServer server : servers) {
            for (Step step : List.<Step>of(this::count, this::upsert, this::check, this::redefine)) {
                workers.add(
                        CompletableFuture.runAsync(() -> repeat(step, server, count), job -> new Thread(job).start()));
            }
        }
        return CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[]::new));
    }

    private void repeat(Step step, ChildServer server, int count) {
        for (int round = 0; round < count; round++) {
            try {
                step.run(server, rounds.incrementAndGet());
            } catch (SQLException failure) {
                if (!crashing || !AFTER_A_CRASH.contains(failure.getErrorCode())) {
                    throw new AssertionError(failure);
                }
            }
        }
    }

    private void count(ChildServer server, int round) throws SQLException {
        try {
            server.run("UPDATE counter SET n = n + 1 WHERE k = 1");
            counted.incrementAndGet();
        } catch (SQLException failure) {
            perhapsCounted.addAndGet(failure.getErrorCode() == 1180 ? 1 : 0);
            throw failure;
        }
    }

    private void upsert(ChildServer server, int round) throws SQLException {
        server.run("INSERT INTO rows_ (k, v) SELECT number, %d FROM numbers('number' = '%d')".formatted(round, KEYS));
    }

    private void check(ChildServer server, int round) throws SQLException {
        assertThat(server.number("SELECT count(*) * count(DISTINCT v) FROM rows_"))
                .isEqualTo(KEYS);
    }

    private void redefine(ChildServer server, int round) throws SQLException {
        String scratch = "scratch" + servers.indexOf(server);
        server.run("DROP TABLE IF EXISTS " + scratch + " FORCE");
        server.run("CREATE TABLE " + scratch + " AS SELECT k, v FROM rows_");
        assertThat(servers.get(1 - servers.indexOf(server)).number("SELECT count(*) FROM " + scratch))
                .isEqualTo(KEYS);
        server.run("ALTER TABLE rows_ ADD COLUMN c" + round + " INT");
        server.run("OPTIMIZE TABLE rows_");
    }
}

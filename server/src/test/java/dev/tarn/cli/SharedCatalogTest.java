package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.scenario.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    private final List<Process> servers = new ArrayList<>();
    private final List<String> urls = new ArrayList<>();
    private final AtomicInteger counted = new AtomicInteger();
    private final AtomicInteger perhapsCounted = new AtomicInteger();
    private final AtomicInteger rounds = new AtomicInteger();
    private volatile boolean crashing;

    private interface Step {
        void run(String url, int round) throws SQLException;
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.destroyForcibly().onExit().join());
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

    private void work(int roundsEach, int crashes) throws Exception {
        try (PostgresServer postgres = new PostgresServer()) {
            start(postgres);
            run(urls.get(0), "CREATE TABLE counter (k INT, n INT) UNIQUE KEY (k)" + SHORT_HISTORY);
            run(urls.get(1), "INSERT INTO counter VALUES (1, 0)");
            run(urls.get(1), "CREATE TABLE rows_ (k INT, v INT) UNIQUE KEY (k)" + SHORT_HISTORY);
            upsert(urls.get(0), 0);

            together(roundsEach).join();
            assertThat(number(urls.get(0), "SELECT n FROM counter")).isEqualTo(2L * roundsEach);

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
            for (String url : urls) {
                check(url, 0);
                assertThat(number(url, "SELECT n FROM counter"))
                        .isBetween((long) counted.get(), (long) counted.get() + perhapsCounted.get());
            }
            awaitNoFilesAfterDroppingAll();
        }
    }

    private void awaitNoFilesAfterDroppingAll() throws Exception {
        for (boolean left = true; left; Thread.sleep(50)) {
            for (String table : List.of("counter", "rows_", "scratch0", "scratch1")) {
                run(urls.get(1), "DROP TABLE IF EXISTS " + table + " FORCE");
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
        for (String url : urls) {
            for (Step step : List.<Step>of(this::count, this::upsert, this::check, this::redefine)) {
                workers.add(CompletableFuture.runAsync(() -> repeat(step, url, count), job -> new Thread(job).start()));
            }
        }
        return CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[]::new));
    }

    private void repeat(Step step, String url, int count) {
        for (int round = 0; round < count; round++) {
            try {
                step.run(url, rounds.incrementAndGet());
            } catch (SQLException failure) {
                if (!crashing || !AFTER_A_CRASH.contains(failure.getErrorCode())) {
                    throw new AssertionError(failure);
                }
            }
        }
    }

    private void count(String url, int round) throws SQLException {
        try {
            run(url, "UPDATE counter SET n = n + 1 WHERE k = 1");
            counted.incrementAndGet();
        } catch (SQLException failure) {
            perhapsCounted.addAndGet(failure.getErrorCode() == 1180 ? 1 : 0);
            throw failure;
        }
    }

    private void upsert(String url, int round) throws SQLException {
        run(url, "INSERT INTO rows_ (k, v) SELECT number, %d FROM numbers('number' = '%d')".formatted(round, KEYS));
    }

    private void check(String url, int round) throws SQLException {
        assertThat(number(url, "SELECT count(*) * count(DISTINCT v) FROM rows_"))
                .isEqualTo(KEYS);
    }

    private void redefine(String url, int round) throws SQLException {
        String scratch = "scratch" + urls.indexOf(url);
        run(url, "DROP TABLE IF EXISTS " + scratch + " FORCE");
        run(url, "CREATE TABLE " + scratch + " AS SELECT k, v FROM rows_");
        assertThat(number(urls.get(1 - urls.indexOf(url)), "SELECT count(*) FROM " + scratch))
                .isEqualTo(KEYS);
        run(url, "ALTER TABLE rows_ ADD COLUMN c" + round + " INT");
        run(url, "OPTIMIZE TABLE rows_");
    }

    private void start(PostgresServer postgres) throws IOException {
        for (String name : List.of("a", "b")) {
            ProcessBuilder server = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName(),
                    "serve",
                    "--data=" + folder.resolve(name),
                    "--mysql-port=0",
                    "--http-port=0");
            server.environment().put("TARN_CATALOG", postgres.url());
            servers.add(
                    server.redirectError(folder.resolve(name + ".log").toFile()).start());
        }
        for (Process server : servers) {
            String ready = String.valueOf(server.inputReader().readLine());
            Matcher address = Pattern.compile("MySQL on ([0-9.:]+)").matcher(ready);
            assertThat(address.find()).as(ready).isTrue();
            urls.add("jdbc:mariadb://" + address.group(1) + "/default?user=root");
        }
    }

    private static void run(String url, String sql) throws SQLException {
        number(url, sql);
    }

    private static long number(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            boolean hasNumber = statement.execute(sql)
                    && sql.startsWith("SELECT")
                    && statement.getResultSet().next();
            return hasNumber ? statement.getResultSet().getLong(1) : 0;
        }
    }
}

package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.tarn.cli.ChildServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SIGKILL at random moments of a mixed load. Only a kill that cuts a write off counts. */
class KillTest {
    private static final int KILLS_PER_CHECK = 25;
    /** A server starts its background jobs a second after its first write. */
    private static final int WRITES_OF_LONG_LIFE = 120;

    @TempDir
    Path folder;

    private final MixedLoad load = new MixedLoad();
    private final Random random = new Random(Long.getLong("seed", 1));
    private final Multiset<Actor.Kind> cutOff = EnumMultiset.create(Actor.Kind.class);
    private ChildServer server;

    @AfterEach
    void stop() {
        load.close();
        server.close();
    }

    @Test
    void aFewKillsLoseNothing() throws Exception {
        kill(4);
    }

    @Test
    @Tag("full")
    void norDoFiveHundred() throws Exception {
        kill(Integer.getInteger("kills", 500));
        assertThat(load.tally().acknowledgedKinds()).containsExactly(Actor.Kind.values());
    }

    @Test
    void aServerOnTheSameDirectoryGoesOnAndClearsUp() throws Exception {
        start();
        MixedLoad.createTables(server, 0);
        for (int round = 0; round < Integer.getInteger("rounds", 1); round++) {
            try (ChildServer other = new ChildServer(folder.resolve("data"), Map.of())) {
                load.start(Duration.ZERO, server, other);
                load.awaitWrites(30);
            }
            load.awaitWrites(10);
            load.stop();
        }
        load.verify(server);
        assertThat(load.tally().refusals()).isEmpty();
        for (String table : List.of("events", "latest", "totals", "scratch")) {
            server.run("DROP TABLE IF EXISTS " + table + " FORCE");
        }
        server.process().destroy();
        server.process().onExit().join();
        try (Stream<Path> files = Files.walk(folder.resolve("data"))) {
            assertThat(files.map(Path::toString))
                    .noneMatch(file -> file.endsWith(".parquet") || file.contains("/spill/"));
        }
    }

    /** The second half has a second backend, and so a journal and a table with two replicas. */
    private void kill(int times) throws Exception {
        start();
        MixedLoad.createTables(server, 5);
        for (int kill = 1; kill <= times; kill++) {
            while (!cutsOffWrites(kill % 20 == 0 ? WRITES_OF_LONG_LIFE : random.nextInt(1, 10))) {
                System.out.println("A kill found no write in flight, and does not count");
            }
            if (kill % KILLS_PER_CHECK == 0) {
                load.verify(server);
                System.out.println(kill + " kills: " + load.tally() + ". Cut off: " + cutOff);
            }
            if (kill == times / 2) {
                server.run("ALTER SYSTEM ADD BACKEND '" + folder.resolve("second") + "'");
                server.run("ALTER TABLE totals SET ('replication_num' = '2')");
            }
        }
        load.verify(server);
        assertThat(load.tally().refusals()).isEmpty();
    }

    private boolean cutsOffWrites(int writesFirst) throws Exception {
        load.start(Duration.ZERO, server);
        load.awaitWrites(writesFirst);
        TimeUnit.MICROSECONDS.sleep(random.nextInt(30_000));
        assertThat(server.process().isAlive()).as(server::log).isTrue();
        // What was sent later may not have reached the server.
        long longEnoughAgo = System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(1);
        server.close();
        load.stop();
        List<Actor.Kind> writes = load.cutOffAt(longEnoughAgo);
        cutOff.addAll(writes);
        start();
        return !writes.isEmpty();
    }

    private void start() throws Exception {
        server = new ChildServer(folder.resolve("data"), Map.of("TARN_MEMORY_LIMIT", "1GB"));
    }
}

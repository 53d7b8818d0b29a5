package dev.tarn.upkeep;

import com.google.common.collect.Comparators;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.EngineConnection;
import dev.tarn.storage.Storage;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * Runs the {@link Mover} in the background: at once when a statement or a failed read calls for it, and otherwise as
 * often as takes a twentieth of the time. A warehouse that closes first does, for a while, what was called for.
 */
public final class Replicator implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);
    private static final int PAUSE_PER_ROUND = 20;
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration SCRUB_PER_ROUND = Duration.ofSeconds(30);
    private static final Duration TIME_AT_CLOSE = Duration.ofSeconds(10);

    private final Catalog catalog;
    private final EngineConnection engine;
    private final CleanUp cleanUp;
    private final Background background;
    private Instant lastRound = Instant.now();
    private Duration pause = SHORTEST_PAUSE;
    private volatile boolean called;
    private volatile boolean closing;

    /** It closes the connection in the end. */
    public Replicator(Catalog catalog, EngineConnection engine, CleanUp cleanUp) {
        this.catalog = catalog;
        this.engine = engine;
        this.cleanUp = cleanUp;
        this.background = new Background(catalog.upkeepLog());
        background.repeat(Job.REPLICAS, TICK, TICK, this::tick);
    }

    /** Call it once no statement runs any more. */
    @Override
    public void close() {
        closing = true;
        engine.cancel();
        background.stop();
        try (engine) {
            Instant deadline = Instant.now().plus(TIME_AT_CLOSE);
            if (isCalled()) {
                round(Duration.ZERO, () -> Instant.now().isBefore(deadline));
            }
        }
    }

    /** With one backend there is nothing to move, and only the scrub has work. */
    private void tick() {
        boolean alone = catalog.storage().sites().size() == 1;
        if (isCalled() || Instant.now().isAfter(lastRound.plus(alone ? LONGEST_PAUSE : pause))) {
            Instant start = Instant.now();
            boolean moved = round(SCRUB_PER_ROUND, () -> !closing);
            lastRound = Instant.now();
            Duration rest = Comparators.max(
                    SHORTEST_PAUSE, Duration.between(start, lastRound).multipliedBy(PAUSE_PER_ROUND));
            pause = moved ? TICK : Comparators.min(rest, LONGEST_PAUSE);
        }
    }

    private boolean isCalled() {
        boolean requested = catalog.replicas().takeRequest();
        called = called || requested;
        Storage storage = catalog.storage();
        return called || (storage.hasSuspects() && storage.sites().size() > 1);
    }

    /** Whoever has just changed the backends does not want to wait for one that is down. */
    private boolean round(Duration scrubTime, BooleanSupplier goOn) {
        try {
            catalog.journal().catchUp();
            boolean moved;
            try (WriteQueues.Hold lease = catalog.writes().tryMoversLease().orElse(null)) {
                if (lease == null) {
                    return false;
                }
                catalog.upkeepLog().ran(Job.REPLICAS);
                boolean wasCalled = called;
                called = false;
                engine.resume();
                moved = new Mover(
                                catalog,
                                engine,
                                wasCalled ? Duration.ZERO : PATIENCE,
                                new Scrub(catalog, file -> false, scrubTime),
                                goOn)
                        .run(catalog.replicas().tables());
                called = wasCalled && closing;
            }
            if (catalog.leftovers().exist()) {
                cleanUp.tidy();
            }
            return moved;
        } catch (TarnException failure) {
            called = closing;
            if (failure.code() != ErrorCode.CANCELLED) {
                catalog.upkeepLog()
                        .failed(Job.REPLICAS, "Replicas will be looked at again later. " + failure.getMessage());
            }
        } catch (RuntimeException | OutOfMemoryError failure) {
            // The next round still waits for its time, and closing goes on.
            catalog.upkeepLog().broke(Job.REPLICAS, failure);
        } finally {
            engine.endWork();
        }
        return false;
    }
}

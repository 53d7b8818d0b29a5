package dev.tarn.upkeep;

import com.google.common.collect.Sets;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.EngineConnection;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.Compaction;
import dev.tarn.write.CompactionPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Compacts the tables that this process writes to. A warehouse that stays open does so in the background. One that
 * closes sooner, as a command does, does what is due as it closes.
 */
public final class Compactor implements AutoCloseable {
    private static final Duration FIRST_DELAY = Duration.ofSeconds(1);
    private static final Duration PERIOD = Duration.ofMillis(100);
    private static final Duration CLEAN_UP_PERIOD = Duration.ofSeconds(30);
    private static final Duration TIME_AT_CLOSE = Duration.ofSeconds(2);

    /** A table rests soon after a burst of writes. After a few, it waits longer, or a trickle would rewrite it at each. */
    private static final int BURST_WRITES = 100;

    private static final Duration REST_AFTER_BURST = Duration.ofMillis(200);
    private static final Duration REST_AFTER_TRICKLE = Duration.ofMinutes(1);

    private final Catalog catalog;
    private final EngineConnection engine;
    private final CleanUp cleanUp;
    private final Map<Long, Activity> written = new ConcurrentHashMap<>();
    /** For each table that is being written, its partitions as they were when compaction last went through them all. */
    private final Map<Long, List<Partition>> seen = new ConcurrentHashMap<>();

    private final Background background;
    private boolean started;
    private volatile boolean closing;

    /** The writes to a table since it last rested. {@code looked} says that compaction has seen the last of them. */
    private record Activity(Table table, long writes, long lastNanos, boolean looked) {
        boolean rests() {
            return System.nanoTime() - lastNanos
                    > (writes < BURST_WRITES ? REST_AFTER_TRICKLE : REST_AFTER_BURST).toNanos();
        }
    }

    /** It closes the connection in the end. */
    public Compactor(Catalog catalog, EngineConnection engine, CleanUp cleanUp) {
        this.catalog = catalog;
        this.engine = engine;
        this.cleanUp = cleanUp;
        this.background = new Background(catalog.upkeepLog());
    }

    public void noteWrite(Table table) {
        written.compute(
                table.id(),
                (id, before) ->
                        new Activity(table, before == null ? 1 : before.writes() + 1, System.nanoTime(), false));
        start();
    }

    /** Call it once no statement runs any more. */
    @Override
    public void close() {
        stop();
        try (engine) {
            long deadline = System.nanoTime() + TIME_AT_CLOSE.toNanos();
            written.values()
                    .forEach(activity ->
                            compact(activity.table(), CompactionPolicy.BUSY, () -> System.nanoTime() < deadline));
        }
    }

    private synchronized void start() {
        if (!started && !closing) {
            started = true;
            background.repeat(
                    Job.COMPACTION, FIRST_DELAY, PERIOD, () -> written.values().forEach(this::look));
            background.repeat(Job.CLEAN_UP, CLEAN_UP_PERIOD, CLEAN_UP_PERIOD, cleanUp::tidy);
        }
    }

    private void stop() {
        synchronized (this) {
            closing = true;
        }
        engine.cancel();
        background.stop();
    }

    private void look(Activity activity) {
        Table table = activity.table();
        if (activity.rests()) {
            if (compact(table, CompactionPolicy.RESTING, () -> !closing) && !closing) {
                written.remove(table.id(), activity);
                seen.remove(table.id());
            }
        } else if (!activity.looked() && compact(table, CompactionPolicy.BUSY, () -> !closing)) {
            written.replace(table.id(), activity, new Activity(table, activity.writes(), activity.lastNanos(), true));
        }
    }

    /** False if it should be tried again. After a failure that waits for the next write, so as not to spin. */
    private boolean compact(Table table, CompactionPolicy policy, BooleanSupplier goOn) {
        engine.resume();
        try (WriteQueues.Hold lease = catalog.writes().tryLease(table.id()).orElse(null)) {
            if (lease == null) {
                return false;
            }
            catalog.upkeepLog().ran(Job.COMPACTION);
            Table newest = newest(table).orElse(null);
            if (newest == null) {
                return true;
            }
            List<Partition> partitions =
                    policy == CompactionPolicy.BUSY ? changedPartitions(newest) : newest.partitions();
            boolean finished = new Compaction(catalog, engine, policy).run(newest, partitions, goOn);
            if (finished && goOn.getAsBoolean()) {
                seen.put(table.id(), newest.partitions());
            }
            return finished;
        } catch (StaleSnapshotException changedMeanwhile) {
            return false;
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.CANCELLED && failure.code() != ErrorCode.CONFLICT) {
                catalog.upkeepLog()
                        .failed(
                                Job.COMPACTION,
                                "Compaction of " + table + " will be tried again later. " + failure.getMessage());
            }
            return true;
        } finally {
            engine.endWork();
        }
    }

    /** A look may follow each write, so it must not cost a large table's files. An unchanged partition is the same object. */
    private List<Partition> changedPartitions(Table table) {
        Set<Partition> unchanged = Sets.newIdentityHashSet();
        unchanged.addAll(seen.getOrDefault(table.id(), List.of()));
        return table.partitions().stream()
                .filter(partition -> !unchanged.contains(partition))
                .toList();
    }

    /** Empty if it is gone, or wants no compaction. */
    private Optional<Table> newest(Table table) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.find(table)
                    .filter(now -> !TableProperty.DISABLE_AUTO_COMPACTION.valueIn(
                            now.definition().properties()));
        }
    }
}

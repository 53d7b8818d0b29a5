package dev.tarn.query.hot;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.LargeStack;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ToLongFunction;

/** A process's hot copies, and the thread that keeps them up with queries and writes. */
public final class HotCopies implements AutoCloseable {
    /** A command that ends sooner would not gain by a copy. */
    private static final Duration FIRST_DELAY = Duration.ofSeconds(2);

    private static final Duration PERIOD = Duration.ofMillis(200);
    private static final Duration SURVEY_PERIOD = Duration.ofSeconds(30);
    private static final Duration REST_AFTER_FAILURE = Duration.ofMinutes(1);

    /** Writes keep a copy up to date only while queries read it. */
    private static final Duration IN_USE = Duration.ofMinutes(10);

    /** A copy rests this many times as long as it was worked on, which leaves most of the machine to statements. */
    private static final int REST_RATIO = 2;

    private final Catalog catalog;
    private final EngineConnection engine;
    private final ToLongFunction<Snapshot> budget;
    private final Map<HotIndex.Key, HotIndex> indexes = new ConcurrentHashMap<>();
    private final CopyKeeper keeper;
    private final ReentrantLock working = new ReentrantLock(true);
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, LargeStack::new);
    private long lastBudget = Long.MAX_VALUE;

    /**
     * It closes the connection in the end.
     *
     * @param budget the bytes of disk that all copies may take
     */
    public HotCopies(Catalog catalog, EngineConnection engine, Path folder, ToLongFunction<Snapshot> budget) {
        this.catalog = catalog;
        this.engine = engine;
        this.budget = budget;
        this.keeper = new CopyKeeper(catalog.storage(), folder, indexes.values());
        every(SURVEY_PERIOD, this::survey);
        every(PERIOD, this::work);
    }

    /** For one statement, which runs on this connection. */
    public HotReader reader(HotReader.Mode mode, EngineConnection connection) {
        return new HotReader(this, mode, connection);
    }

    public void noteWrite(Table table) {
        if (TableProperty.IN_MEMORY.valueIn(table.definition().properties())) {
            pin(table);
        }
        for (HotIndex hot : indexes.values()) {
            if (hot.lastSeen().id() == table.id()
                    && hot.copy().isPresent()
                    && hot.idleTime().compareTo(IN_USE) < 0) {
                hot.fallBehind();
            }
        }
    }

    public List<CopySummary> summaries() {
        return indexes.values().stream()
                .filter(hot -> hot.copy().isPresent() || hot.isBehind())
                .map(HotIndex::summary)
                .toList();
    }

    /** Call it once no statement runs any more. */
    @Override
    public void close() {
        thread.shutdown();
        engine.cancel();
        Uninterruptibles.awaitTerminationUninterruptibly(thread);
        engine.resume();
        try (engine) {
            keeper.deleteAll(engine);
        }
    }

    HotIndex indexOf(Table index) {
        return indexes.computeIfAbsent(HotIndex.Key.of(index), key -> new HotIndex(index));
    }

    /** Does the background's work at once, as part of a statement, which reads the files if disk or memory run out. */
    void refreshNow(HotIndex hot, EngineConnection connection) {
        while (!Uninterruptibles.tryLockUninterruptibly(working, PERIOD)) {
            connection.checkNotCancelled();
        }
        try {
            if (!hot.hasFailedWithin(REST_AFTER_FAILURE)) {
                refresh(hot, connection);
            }
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.STORAGE && failure.code() != ErrorCode.OUT_OF_MEMORY) {
                throw failure;
            }
            giveUp(hot, failure);
            keeper.tidy(lastBudget, connection);
        } finally {
            working.unlock();
        }
    }

    private void every(Duration period, Runnable job) {
        ScheduledFuture<?> unused = thread.scheduleWithFixedDelay(
                () -> {
                    working.lock();
                    try {
                        job.run();
                    } catch (RuntimeException | OutOfMemoryError failure) {
                        report(failure);
                    } finally {
                        working.unlock();
                    }
                },
                FIRST_DELAY.toMillis(),
                period.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private void work() {
        for (HotIndex hot : indexes.values()) {
            if (hot.isDue() && !thread.isShutdown()) {
                catalog.upkeepLog().ran(Job.HOT_COPIES);
                long start = System.nanoTime();
                try {
                    refresh(hot, engine);
                    hot.rest(Duration.ofNanos(System.nanoTime() - start).multipliedBy(REST_RATIO));
                } catch (RuntimeException failure) {
                    giveUp(hot, failure);
                } finally {
                    engine.endWork();
                }
            }
        }
        keeper.tidy(lastBudget, engine);
    }

    /** Finds the pinned tables, the copies of what was dropped or changed elsewhere, and a changed budget. */
    private void survey() {
        try (Snapshot snapshot = catalog.snapshot()) {
            lastBudget = budget.applyAsLong(snapshot);
            for (List<String> names :
                    catalog.tablesWithProperty(TableProperty.IN_MEMORY.name(), "true"::equalsIgnoreCase)) {
                snapshot.database(names.get(0))
                        .flatMap(database -> database.table(names.get(1)))
                        .ifPresent(this::pin);
            }
            indexes.values().forEach(hot -> current(hot, snapshot));
        }
    }

    private void pin(Table table) {
        indexOf(table).fallBehind();
        table.rollups().forEach(rollup -> indexOf(rollup).fallBehind());
    }

    private void refresh(HotIndex hot, EngineConnection connection) {
        long asked = hot.timesBehind();
        try (Snapshot snapshot = catalog.snapshot()) {
            lastBudget = budget.applyAsLong(snapshot);
            Table index = current(hot, snapshot).orElse(null);
            if (index == null || keeper.refresh(hot, index, lastBudget, connection)) {
                hot.caughtUp(asked);
            }
            keeper.tidy(lastBudget, connection);
        } catch (StaleSnapshotException changedMeanwhile) {
            // It is still behind, and is tried again.
        }
    }

    /** Forgets an index that is gone. */
    private Optional<Table> current(HotIndex hot, Snapshot snapshot) {
        Table known = hot.lastSeen();
        Optional<Table> now = snapshot.find(known).flatMap(table -> table.index(known.indexId()));
        now.ifPresentOrElse(hot::see, () -> {
            indexes.remove(HotIndex.Key.of(known), hot);
            hot.replaceCopy(null);
        });
        return now;
    }

    /** Queries must earn another try, or a copy that can never be made would fill the disk once a minute for ever. */
    private void giveUp(HotIndex hot, RuntimeException failure) {
        hot.noteFailure();
        hot.rest(REST_AFTER_FAILURE);
        if (hot.copy().isEmpty()) {
            hot.demand().forget();
        }
        report(failure);
    }

    private void report(Throwable failure) {
        if (!thread.isShutdown() && !(failure instanceof StaleSnapshotException)) {
            catalog.upkeepLog()
                    .failed(Job.HOT_COPIES, "Work on a hot copy failed, so queries read the table's files. " + failure);
        }
    }
}

package dev.tarn.upkeep;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.engine.LargeStack;
import dev.tarn.write.DynamicUpkeep;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** What time alone makes due in a warehouse that stays open: dynamic partitions, retentions, and the journal's check. */
public final class Rounds implements AutoCloseable {
    private static final Duration FIRST_DELAY = Duration.ofSeconds(10);
    private static final Duration PERIOD = Duration.ofMinutes(10);

    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, LargeStack::new);

    public Rounds(Catalog catalog, CleanUp cleanUp) {
        ScheduledFuture<?> unused = thread.scheduleWithFixedDelay(
                () -> run(catalog, cleanUp), FIRST_DELAY.toSeconds(), PERIOD.toSeconds(), TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        thread.shutdown();
        Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }

    /** The executor would silently drop a job that has thrown. */
    private static void run(Catalog catalog, CleanUp cleanUp) {
        Job job = Job.CLEAN_UP;
        try {
            cleanUp.tidy();
            catalog.journal().check();
            job = Job.DYNAMIC_PARTITIONS;
            catalog.upkeepLog().ran(job);
            new DynamicUpkeep(catalog).maintainAll(Instant.now());
        } catch (RuntimeException | OutOfMemoryError failure) {
            catalog.upkeepLog().broke(job, failure);
        }
    }
}

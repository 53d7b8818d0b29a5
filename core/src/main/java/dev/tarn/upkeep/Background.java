package dev.tarn.upkeep;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.UpkeepLog;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.engine.LargeStack;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A thread that repeats jobs, one at a time. It starts with its first. */
final class Background {
    private final UpkeepLog log;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, LargeStack::new);

    Background(UpkeepLog log) {
        this.log = log;
    }

    void repeat(Job job, Duration delay, Duration pause, Runnable work) {
        ScheduledFuture<?> unused = thread.scheduleWithFixedDelay(
                () -> attempt(job, work), delay.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The executor would silently drop a job that has thrown. */
    private void attempt(Job job, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError failure) {
            log.broke(job, failure);
        }
    }

    /** Waits for the job that is running. */
    void stop() {
        thread.shutdown();
        Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }
}

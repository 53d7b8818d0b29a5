package dev.tarn.engine;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** DuckDB recurses on its caller's stack and crashes the process when that ends, so it gets threads with room. */
public final class LargeStack extends Thread {
    private static final long STACK_BYTES = 64L << 20;
    private static final ExecutorService POOL = Executors.newCachedThreadPool(LargeStack::new);

    /** A daemon thread on which {@link #call} needs no hand-over. */
    public LargeStack(Runnable work) {
        super(null, work, "tarn-worker", STACK_BYTES);
        setDaemon(true);
    }

    /** Does the work on a large stack, and waits for it. */
    public static <T> T call(Supplier<T> work) {
        if (Thread.currentThread() instanceof LargeStack) {
            return work.get();
        }
        try {
            return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(POOL.submit(work::get)));
        } catch (ExecutionException failure) {
            Throwables.throwIfUnchecked(failure.getCause() == null ? failure : failure.getCause());
            throw new IllegalStateException(failure);
        }
    }
}

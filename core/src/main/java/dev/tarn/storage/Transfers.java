package dev.tarn.storage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs requests side by side, since each mostly waits. */
final class Transfers {
    private static final int AT_ONCE = 6;

    private Transfers() {}

    /** After a failure it starts no more, and waits for those under way: none may land after the clean-up. */
    static <T, R> List<R> map(List<T> items, Function<T, R> transfer) {
        if (items.size() <= 1) {
            return items.stream().map(transfer).toList();
        }
        List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
        AtomicInteger next = new AtomicInteger();
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement();
                    i < items.size() && failure.get() == null;
                    i = next.getAndIncrement()) {
                try {
                    results.set(i, transfer.apply(items.get(i)));
                } catch (RuntimeException failed) {
                    failure.compareAndSet(null, failed);
                }
            }
        };
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(worker, work -> new Thread(work, "tarn-s3").start()))
                        .limit(Math.min(AT_ONCE, items.size()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
        return results;
    }
}

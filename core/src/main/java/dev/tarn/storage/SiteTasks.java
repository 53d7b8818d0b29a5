package dev.tarn.storage;

import com.google.common.collect.Comparators;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One task for each of several sites, all running at once. A site whose task is given up counts as down. */
final class SiteTasks {
    private static final Duration LEAST_GRACE = Duration.ofSeconds(5);

    private final String action;
    private final long start = System.nanoTime();
    private final Map<Site, CompletableFuture<Optional<TarnException>>> tasks = new LinkedHashMap<>();

    SiteTasks(String action, Map<Site, Site.Operation> operations, Executor threads) {
        this.action = action;
        operations.forEach((site, operation) ->
                tasks.put(site, CompletableFuture.supplyAsync(() -> attempt(site, operation), threads)));
    }

    /** The failures by site, after all tasks have ended or the time is up. */
    Map<Site, TarnException> await(Duration limit) {
        CompletableFuture.allOf(tasks.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(ended -> true)
                .completeOnTimeout(false, limit.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        Map<Site, TarnException> failures = new LinkedHashMap<>();
        tasks.forEach((site, task) -> (task.isDone() ? task.join() : Optional.of(site.gaveUpOn(action, task)))
                .ifPresent(failure -> failures.put(site, failure)));
        return failures;
    }

    /** The same without a limit until enough sites have succeeded. The others then get as long again. */
    Map<Site, TarnException> awaitEnough(Predicate<Set<Long>> enough) {
        while (true) {
            CompletableFuture<?>[] running =
                    tasks.values().stream().filter(task -> !task.isDone()).toArray(CompletableFuture<?>[]::new);
            if (running.length == 0 || enough.test(succeeded())) {
                return await(Comparators.max(LEAST_GRACE, Duration.ofNanos(System.nanoTime() - start)));
            }
            CompletableFuture.anyOf(running).join();
        }
    }

    /** Runs the action on each site once its task has ended, which for one that was given up may be much later. */
    void afterEach(Consumer<Site> next) {
        tasks.forEach((site, task) -> {
            CompletableFuture<?> unused = task.thenRun(() -> next.accept(site));
        });
    }

    private Set<Long> succeeded() {
        return tasks.entrySet().stream()
                .filter(task ->
                        task.getValue().isDone() && task.getValue().join().isEmpty())
                .map(task -> task.getKey().id())
                .collect(Collectors.toSet());
    }

    private Optional<TarnException> attempt(Site site, Site.Operation operation) {
        try {
            Optional<TarnException> refusal = site.refusal(action);
            if (refusal.isEmpty()) {
                site.change(action, operation);
            }
            return refusal;
        } catch (TarnException failure) {
            return Optional.of(failure);
        }
    }
}

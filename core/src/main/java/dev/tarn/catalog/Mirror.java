package dev.tarn.catalog;

import dev.tarn.storage.Site;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A backend that holds the catalog too, and the one task that keeps it up. Commits that wait together share a file. */
final class Mirror {
    private final Site site;
    private final MirrorWriter writer;
    private final NavigableMap<Long, CompletableFuture<Boolean>> waiting = new TreeMap<>();
    private CompletableFuture<Boolean> rest = CompletableFuture.completedFuture(true);
    private @Nullable Instant oldestCopy;
    private long held;
    private long lastTried;
    private long stepBegan;

    Mirror(Site site, MirrorWriter writer) {
        this.site = site;
        this.writer = writer;
    }

    /** Ends with whether the backend has every version up to this one, durably. */
    synchronized CompletableFuture<Boolean> hold(long version) {
        return version <= held ? CompletableFuture.completedFuture(true) : request(version);
    }

    synchronized void retry() {
        CompletableFuture<Boolean> unused = hold(lastTried);
    }

    /** Has the task read what the backend holds, and write a new copy unless there is a whole one since that time. */
    synchronized void check(long version, Instant since) {
        oldestCopy = since;
        CompletableFuture<Boolean> unused = request(version);
    }

    /** The outcome, or false once the task's current step is this old: a backend that hangs is waited for only once. */
    synchronized CompletableFuture<Boolean> within(Duration limit, CompletableFuture<Boolean> outcome) {
        long left = limit.toNanos() - (System.nanoTime() - stepBegan);
        return outcome.isDone() ? outcome : outcome.copy().completeOnTimeout(false, left, TimeUnit.NANOSECONDS);
    }

    void awaitRest(Duration limit) {
        CompletableFuture<Boolean> task;
        synchronized (this) {
            task = rest;
        }
        within(limit, task).join();
    }

    boolean isDisk() {
        return !site.isRemote();
    }

    boolean seemsAlive() {
        return (site.isRemote() && site.fault().isEmpty()) || site.isAlive();
    }

    boolean isAhead() {
        return writer.isAhead();
    }

    void requireNotAhead() {
        if (isAhead()) {
            throw new TarnException(
                    ErrorCode.DAMAGED,
                    "The " + site + " holds a newer state of the catalog than this data directory",
                    "Use the directory that it was recovered to, or move catalog.db away and run tarn recover.");
        }
    }

    String describe() {
        return site + ": " + site.fault().map(Site.Fault::reason).orElse("it did not answer in time");
    }

    private CompletableFuture<Boolean> request(long version) {
        if (rest.isDone()) {
            rest = new CompletableFuture<>();
            stepBegan = System.nanoTime();
            Thread task = new Thread(this::work, "tarn-journal");
            task.setDaemon(true);
            task.start();
        }
        return waiting.computeIfAbsent(version, wanted -> new CompletableFuture<>());
    }

    private void work() {
        for (boolean more = true; more; ) {
            long wanted;
            Instant since;
            synchronized (this) {
                wanted = waiting.isEmpty() ? 0 : waiting.lastKey();
                since = oldestCopy;
                oldestCopy = null;
                stepBegan = System.nanoTime();
            }
            try {
                if (site.fault().isEmpty() || site.isAlive()) {
                    site.change("hold the catalog's journal", store -> writer.catchUp(since));
                }
            } catch (TarnException failure) {
                // The site has logged it, and SHOW BACKENDS says so.
            } catch (RuntimeException | Error failure) {
                LoggerFactory.getLogger(Mirror.class).error("The journal on the {} failed", site, failure);
            }
            more = answer(wanted, writer.held());
        }
    }

    /** Says whether there is more to do. */
    private synchronized boolean answer(long tried, long reached) {
        held = reached;
        lastTried = Math.max(lastTried, tried);
        Map<Long, CompletableFuture<Boolean>> answered = waiting.headMap(Math.max(tried, reached), true);
        answered.forEach((version, outcome) -> outcome.complete(version <= reached));
        answered.clear();
        boolean more = !waiting.isEmpty() || oldestCopy != null;
        if (!more) {
            rest.complete(true);
        }
        return more;
    }
}

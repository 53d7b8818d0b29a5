package dev.tarn.upkeep;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Garbage;
import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.storage.Site;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.InstantSource;

/** Returns the space of dropped and truncated data, and of writes that failed or were killed. */
public final class CleanUp {
    private static final Duration WAIT_FOR_LAKES = Duration.ofSeconds(5);

    private final Catalog catalog;
    private Thread lakes = new Thread();

    public CleanUp(Catalog catalog) {
        this.catalog = catalog;
    }

    /**
     * Deletes what no running statement needs, so the caller closes its own snapshot first. With nothing to delete it
     * only reads. A failure is logged and left for the next call: it must not fail a statement that has finished.
     */
    public synchronized void tidy() {
        catalog.upkeepLog().ran(Job.CLEAN_UP);
        attempt(() -> {
            // This fails for a format whose rows this Tarn might take for garbage.
            catalog.snapshot().close();
            collect();
        });
    }

    private void collect() {
        Garbage garbage = catalog.garbage();
        attempt(catalog.scratch()::clearAbandoned);
        attempt(catalog::settleMove);
        attempt(catalog::purgeExpired);
        attempt(catalog.labels()::expire);
        attempt(this::expireViews);
        attempt(garbage::collectFiles);
        attempt(garbage::collectFolders);
        attempt(garbage::collectTableDirectories);
        attempt(this::collectLeftovers);
        attempt(this::clearLakes);
        attempt(catalog.journal()::shorten);
        attempt(new ErrorLogs(catalog.directory(), InstantSource.system())::expire);
    }

    /** A server that stalls takes minutes to fail, which statements that only tidy up must not wait for. */
    private void clearLakes() {
        LakeFolders folders = catalog.lakeFolders();
        if (!lakes.isAlive() && folders.hasReservations()) {
            lakes = new Thread(() -> attempt(folders::clearAbandoned), "tarn-lakes");
            lakes.setDaemon(true);
            lakes.start();
            Uninterruptibles.joinUninterruptibly(lakes, WAIT_FOR_LAKES);
        }
    }

    /** Searches the backends for what a crash has left that the catalog could not record. */
    public void removeStrays() {
        attempt(() -> {
            catalog.snapshot().close();
            catalog.strays().collect();
        });
    }

    private void expireViews() {
        try (Snapshot snapshot = catalog.snapshot()) {
            catalog.viewFiles()
                    .expire(
                            snapshot,
                            paths -> catalog.storage().backends().stream()
                                    .filter(Site::isAlive)
                                    .forEach(site -> catalog.storage().delete(site, paths)));
        }
    }

    /** While another thread or process moves files, that one does this when it has finished. */
    private void collectLeftovers() {
        if (catalog.leftovers().exist()) {
            catalog.writes().tryMoversLease().ifPresent(lease -> {
                try (lease) {
                    catalog.leftovers().collect();
                }
            });
        }
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (TarnException failure) {
            catalog.upkeepLog().failed(Job.CLEAN_UP, "Clean-up will try again later. " + failure.getMessage());
        }
    }
}

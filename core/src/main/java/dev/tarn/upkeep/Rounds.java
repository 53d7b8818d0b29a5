package dev.tarn.upkeep;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.write.DynamicUpkeep;
import java.time.Duration;
import java.time.Instant;

/** What time alone makes due in a warehouse that stays open: dynamic partitions, retentions, and the journal's check. */
public final class Rounds implements AutoCloseable {
    private static final Duration FIRST_DELAY = Duration.ofSeconds(10);
    private static final Duration PERIOD = Duration.ofMinutes(10);
    private static final Duration SEARCH_PERIOD = Duration.ofDays(1);

    private final Background background;

    public Rounds(Catalog catalog, CleanUp cleanUp) {
        background = new Background(catalog.upkeepLog());
        background.repeat(Job.CLEAN_UP, FIRST_DELAY, PERIOD, () -> {
            cleanUp.tidy();
            catalog.journal().check();
        });
        background.repeat(Job.DYNAMIC_PARTITIONS, FIRST_DELAY, PERIOD, () -> {
            catalog.upkeepLog().ran(Job.DYNAMIC_PARTITIONS);
            new DynamicUpkeep(catalog).maintainAll(Instant.now());
        });
        background.repeat(Job.CLEAN_UP, FIRST_DELAY, SEARCH_PERIOD, cleanUp::removeStrays);
    }

    @Override
    public void close() {
        background.stop();
    }
}

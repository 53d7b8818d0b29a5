package dev.tarn.upkeep;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Copies;
import dev.tarn.catalog.ListedFile;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Finds bad copies before a query needs them. It reads at once those that a read has passed over or that the file system
 * says were changed, and the others once a week, since a disk can also lose bits without a trace.
 */
final class Scrub {
    private static final Duration PERIOD = Duration.ofDays(7);

    private final Catalog catalog;
    private final Storage storage;
    private final Predicate<ListedFile> demanded;
    private final Set<Storage.Suspect> suspects;
    private final Instant stale;
    private Duration timeLeft;

    /** @param routineTime how long it may spend on the weekly reading */
    Scrub(Catalog catalog, Predicate<ListedFile> demanded, Duration routineTime) {
        this.catalog = catalog;
        this.storage = catalog.storage();
        this.demanded = demanded;
        this.suspects = storage.takeSuspects();
        this.stale = catalog.now().minus(PERIOD);
        this.timeLeft = routineTime;
    }

    /** Notes in the catalog what it finds, and says whether it looked at anything. */
    boolean check(List<ListedFile> files, BooleanSupplier goOn) {
        Map<Long, Optional<Site>> alive = new HashMap<>();
        Map<Copies.Place, Boolean> found = new HashMap<>();
        for (ListedFile file : files) {
            file.copies()
                    .forEach((id, copy) -> storage.site(id)
                            .filter(site -> isDue(file, site, copy) && goOn.getAsBoolean())
                            .flatMap(site -> alive.computeIfAbsent(
                                    id, same -> Optional.of(site).filter(Site::isAlive)))
                            .flatMap(site -> isDamaged(file, site, copy))
                            .ifPresent(damaged ->
                                    found.put(new Copies.Place(file.file().path(), id), damaged)));
        }
        catalog.copies().noteChecks(found);
        return !found.isEmpty();
    }

    private boolean isDue(ListedFile file, Site site, ListedFile.Copy copy) {
        if (demanded.test(file)
                || suspects.contains(new Storage.Suspect(file.file().path(), site.id()))) {
            return true;
        }
        if (copy.checked().isBefore(stale) && timeLeft.compareTo(Duration.ZERO) > 0) {
            return true;
        }
        return !site.isRemote()
                && !site.isSlowToFail()
                && storage.lastChange(site, file.file())
                        .map(time -> time.isAfter(copy.checked()))
                        .orElse(!copy.damaged());
    }

    /** Empty if the site does not answer. */
    private Optional<Boolean> isDamaged(ListedFile file, Site site, ListedFile.Copy copy) {
        long start = System.nanoTime();
        try {
            Optional<String> fault = storage.inspect(site, file.file(), true);
            if (fault.isPresent() && file.live() && !copy.damaged()) {
                catalog.upkeepLog().failed(Job.REPLICAS, "The data file " + fault.get());
            }
            if (fault.isEmpty() && copy.damaged()) {
                // A repair that was cut short, or whoever put the file back, may not have synced it.
                site.change(
                        "keep a copy",
                        store -> store.persist(List.of(file.file().path())));
            }
            return Optional.of(fault.isPresent());
        } catch (TarnException noAnswer) {
            return Optional.empty();
        } finally {
            timeLeft = timeLeft.minusNanos(System.nanoTime() - start);
        }
    }
}

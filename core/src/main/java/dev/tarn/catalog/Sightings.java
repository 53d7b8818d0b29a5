package dev.tarn.catalog;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.storage.Site;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Tells a disk that has failed from one that only this machine lacks. Each process on a PostgreSQL catalog holds a shared
 * lock for every directory backend that it can see, and one that starts refuses to go on without such a backend.
 */
final class Sightings implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofMillis(500);
    /** Enough for the others to notice a disk that has just failed. */
    private static final Duration PATIENCE = PERIOD.multipliedBy(4);

    private final CatalogAccess access;
    private final Sites sites;
    private final Map<Long, Locks.Held> seen = new HashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("tarn-sightings")
            .build());

    private Sightings(CatalogAccess access, Sites sites) {
        this.access = access;
        this.sites = sites;
    }

    static Sightings start(CatalogAccess access, Sites sites) {
        List<Site> backends = sites.storage().backends();
        for (Site site : backends) {
            if (!site.isRemote() && !isVisible(site) && isSeenByAnother(site, access.locks())) {
                throw unseen("This process cannot see the " + site + ", which another process of the warehouse uses");
            }
        }
        if (backends.stream().noneMatch(Sightings::isVisible)) {
            throw unseen("This process can see none of the warehouse's backends: " + backends);
        }
        Sightings sightings = new Sightings(access, sites);
        ScheduledFuture<?> unused =
                sightings.timer.scheduleWithFixedDelay(sightings::look, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        return sightings;
    }

    /** The locks end with the connection. */
    @Override
    public void close() {
        timer.shutdown();
    }

    private void look() {
        try {
            List<Site> backends = access.metastore().read(sql -> {
                sites.refresh(sql);
                return sites.storage().backends();
            });
            Set<Long> visible = backends.stream()
                    .filter(site -> !site.isRemote() && isVisible(site))
                    .map(Site::id)
                    .collect(Collectors.toSet());
            for (long id : List.copyOf(seen.keySet())) {
                if (!visible.contains(id) || access.locks().isLost(Locks.sightOf(id))) {
                    Objects.requireNonNull(seen.remove(id)).close();
                }
            }
            visible.removeAll(seen.keySet());
            visible.forEach(
                    id -> access.locks().tryLock(Locks.sightOf(id), true).ifPresent(held -> seen.put(id, held)));
        } catch (TarnException catalogIsDown) {
            // Statements report that, and the next look tries again.
        }
    }

    private static boolean isVisible(Site site) {
        try {
            site.requireMarker();
            return true;
        } catch (TarnException unmarked) {
            return false;
        }
    }

    private static boolean isSeenByAnother(Site site, Locks locks) {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
            try (Locks.Held probe =
                    locks.tryLock(Locks.sightOf(site.id()), false).orElse(null)) {
                if (probe != null) {
                    return false;
                }
            }
            Uninterruptibles.sleepUninterruptibly(PERIOD.dividedBy(10));
        }
        return true;
    }

    private static TarnException unseen(String reason) {
        return new TarnException(ErrorCode.STORAGE, reason, "Every machine needs every backend, at the same location.");
    }
}

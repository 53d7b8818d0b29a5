package dev.tarn.catalog;

import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Which backends and resources hold each data file. Only the holder of the {@link WriteQueues#tryMoversLease lease}
 * changes that for a file that is committed. A copy is listed, as a leftover or as a copy, from before its first byte
 * until after its deletion.
 */
public final class Copies {
    private final Metastore metastore;
    private final Clock clock;

    /** A file's path, and a backend or resource. */
    public record Place(String path, long siteId) {}

    Copies(Metastore metastore, Clock clock) {
        this.metastore = metastore;
        this.clock = clock;
    }

    /** Comes before copying, so that clean-up finds whatever a crash leaves. A damaged copy is listed already. */
    public void announce(Collection<Place> places) {
        update(places, (sql, place, version) -> {
            if (!sql.exists(
                    "SELECT 1 FROM `TARN_COPIES` WHERE `PATH` = ? AND `BACKEND_ID` = ?",
                    place.path(),
                    place.siteId())) {
                Leftovers.add(sql, place, false, version);
            }
        });
    }

    /** Lists copies that are durable. One of a file that was deleted meanwhile stays a leftover. */
    public void add(Collection<Place> places) {
        update(places, (sql, place, version) -> {
            if (holders(sql, place.path(), true).isEmpty()) {
                Leftovers.add(sql, place, false, version);
            } else {
                sql.update(
                        "DELETE FROM `TARN_LEFTOVERS` WHERE `PATH` = ? AND `BACKEND_ID` = ?",
                        place.path(),
                        place.siteId());
                insert(sql, place, clock.instant());
            }
        });
    }

    /** Leaves copies to clean-up, which waits for the statements that may be reading them. Never a file's last good one. */
    public void retire(Collection<Place> places) {
        update(places, (sql, place, version) -> {
            if (holders(sql, place.path(), false).stream().anyMatch(holder -> holder != place.siteId())) {
                delete(sql, place);
                Leftovers.add(sql, place, false, version);
            }
        });
    }

    /** Keeps what a check of each copy found: true if it is damaged or missing. */
    public void noteChecks(Map<Place, Boolean> damaged) {
        update(
                damaged.keySet(),
                (sql, place, version) -> sql.update(
                        "UPDATE `TARN_COPIES` SET `CHECKED_MILLIS` = ?, `DAMAGED` = ? WHERE `PATH` = ? AND `BACKEND_ID` = ?",
                        clock.millis(),
                        damaged.get(place),
                        place.path(),
                        place.siteId()));
    }

    /** Whether the backend or resource has a copy of anything. */
    public boolean anyOn(long siteId) {
        return metastore.read(sql -> anyOn(sql, siteId));
    }

    static boolean anyOn(Sql sql, long siteId) {
        return sql.exists("SELECT 1 FROM `TARN_COPIES` WHERE `BACKEND_ID` = ? LIMIT 1", siteId);
    }

    static List<Long> holders(Sql sql, String path, boolean damagedToo) {
        return sql.numbers(
                "SELECT `BACKEND_ID` FROM `TARN_COPIES` WHERE `PATH` = ? AND (? OR NOT `DAMAGED`) ORDER BY 1",
                path,
                damagedToo);
    }

    /** It does nothing if the backend has been dropped. */
    private static void insert(Sql sql, Place place, Instant now) {
        sql.update("""
                INSERT INTO `TARN_COPIES` (`PATH`, `BACKEND_ID`, `CHECKED_MILLIS`)
                SELECT ?, `BACKEND_ID`, ? FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?
                ON CONFLICT (`PATH`, `BACKEND_ID`) DO UPDATE SET `CHECKED_MILLIS` = excluded.`CHECKED_MILLIS`, `DAMAGED` = FALSE
                """, place.path(), now.toEpochMilli(), place.siteId());
    }

    static void delete(Sql sql, Place place) {
        sql.update("DELETE FROM `TARN_COPIES` WHERE `PATH` = ? AND `BACKEND_ID` = ?", place.path(), place.siteId());
    }

    private interface Step {
        void on(Sql sql, Place place, long version);
    }

    private void update(Collection<Place> places, Step step) {
        if (!places.isEmpty()) {
            metastore.write((sql, version) -> {
                places.forEach(place -> step.on(sql, place, version));
                return version;
            });
        }
    }
}

package dev.tarn.catalog;

import dev.tarn.storage.Site;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * One step of clean-up on all backends. It deletes first, and {@link #record} then notes what a backend could not as its
 * leftovers, so that one which is down holds up no other.
 */
final class Removal {
    private final Metastore metastore;
    private final Sites sites;
    private final Supplier<List<Site>> backends;
    private final Set<String> files = new HashSet<>();
    private final Set<Copies.Place> deleted = new HashSet<>();
    /** True for a folder with all that it holds. */
    private final Map<Copies.Place, Boolean> missed = new HashMap<>();

    Removal(Metastore metastore, Sites sites) {
        this.metastore = metastore;
        this.sites = sites;
        this.backends = () -> metastore.read(sql -> {
            sites.refresh(sql);
            return sites.storage().backends();
        });
    }

    /** Every listed copy of these data files. */
    void files(List<String> paths) {
        files.addAll(paths);
        Map<Long, List<String>> bySite = new TreeMap<>();
        metastore.read(sql -> {
            sites.refresh(sql);
            for (String path : paths) {
                Copies.holders(sql, path, true)
                        .forEach(id -> bySite.computeIfAbsent(id, none -> new ArrayList<>())
                                .add(path));
            }
            return bySite;
        });
        bySite.forEach((id, own) -> sites.storage().site(id).ifPresent(site -> {
            if (attempt(site, () -> sites.storage().delete(site, own))) {
                own.forEach(path -> deleted.add(new Copies.Place(path, id)));
            }
        }));
    }

    /** A write's folder, which may be on any backend. */
    void folder(String path) {
        for (Site site : backends.get()) {
            if (!attempt(site, () -> site.change("delete " + path, store -> store.deleteFolder(path)))) {
                missed.put(new Copies.Place(path, site.id()), true);
            }
        }
    }

    /** A dropped table's manifests, and then its directory, wherever that is empty. */
    void table(long tableId) {
        List<String> paths = new ArrayList<>(metastore.read(sql -> sql.list(
                "SELECT DISTINCT `PATH` FROM `TARN_MANIFESTS` WHERE `TBL_ID` = ?", row -> row.getString(1), tableId)));
        paths.add(Layout.table(tableId));
        for (Site site : backends.get()) {
            if (!attempt(site, () -> sites.storage().delete(site, paths))) {
                paths.forEach(path -> missed.put(new Copies.Place(path, site.id()), false));
            }
        }
    }

    void record(Sql sql) {
        for (String path : files) {
            for (long holder : Copies.holders(sql, path, true)) {
                Copies.Place place = new Copies.Place(path, holder);
                Copies.delete(sql, place);
                if (!deleted.contains(place)) {
                    missed.put(place, false);
                }
            }
        }
        missed.forEach((place, isFolder) -> Leftovers.add(sql, place, isFolder, Leftovers.UNREAD));
    }

    /** The site has logged why it failed, and SHOW BACKENDS says so. */
    static boolean attempt(Site site, Runnable deletion) {
        try {
            if (site.isSlowToFail()) {
                return false;
            }
            deletion.run();
            return true;
        } catch (TarnException failure) {
            return false;
        }
    }
}

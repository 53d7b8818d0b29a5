package dev.tarn.catalog;

import dev.tarn.storage.Site;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * What single backends have yet to delete: copies that have moved, the manifests of dropped partitions, and whatever
 * they missed while they were down. When a decommissioned backend has nothing left, it leaves the warehouse.
 */
public final class Leftovers {
    /** The version of one that no statement reads. */
    static final long UNREAD = 1;

    private static final int BATCH = 1_000;

    private final Metastore metastore;
    private final Sites sites;
    private final LongPredicate isPinnedBelow;

    private record Leftover(String path, boolean isFolder, long version, boolean ofDroppedTable) {}

    Leftovers(Metastore metastore, Sites sites, LongPredicate isPinnedBelow) {
        this.metastore = metastore;
        this.sites = sites;
        this.isPinnedBelow = isPinnedBelow;
    }

    /** It may go once no statement reads a version below this one. */
    static void add(Sql sql, Copies.Place place, boolean isFolder, long version) {
        sql.update("""
                INSERT INTO `TARN_LEFTOVERS` (`BACKEND_ID`, `PATH`, `TBL_ID`, `IS_FOLDER`, `VERSION`)
                SELECT `BACKEND_ID`, ?, ?, ?, ? FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ? ON CONFLICT DO NOTHING
                """, place.path(), Layout.tableOf(place.path()), isFolder, version, place.siteId());
    }

    /** Gives up the table's manifests whose partitions are all gone. */
    static void addManifests(Sql sql, long tableId) {
        sql.list("""
                DELETE FROM `TARN_MANIFESTS` AS m WHERE `TBL_ID` = ? AND NOT EXISTS (
                    SELECT 1 FROM `PARTITIONS`
                    WHERE `TBL_ID` + 0 = m.`TBL_ID` AND `PART_ID` BETWEEN m.`FIRST_PART_ID` AND m.`LAST_PART_ID`)
                RETURNING `PATH`, `BACKEND_ID`
                """, row -> new Copies.Place(row.getString(1), row.getLong(2)), tableId)
                .forEach(place -> add(sql, place, false, UNREAD));
    }

    public boolean exist() {
        return metastore.read(
                sql -> sql.exists(
                        "SELECT 1 FROM `TARN_BACKENDS` b WHERE `LEAVING` OR EXISTS (SELECT 1 FROM `TARN_LEFTOVERS` WHERE `BACKEND_ID` = b.`BACKEND_ID`)"));
    }

    /** For the holder of the {@link WriteQueues#tryMoversLease lease}, since a leftover may become a copy again. */
    public void collect() {
        // A commit in doubt may yet turn out to have made one a copy.
        if (!metastore.settle()) {
            return;
        }
        for (Backend backend : metastore.read(Backend::readAll)) {
            Site site = sites.of(backend);
            boolean more = true;
            while (more) {
                more = collectSome(site);
            }
            if (backend.leaving()) {
                dismissIfEmpty(site);
            }
        }
    }

    private boolean collectSome(Site site) {
        List<Leftover> due = metastore
                .read(sql -> sql.list(
                        """
                        SELECT `PATH`, `IS_FOLDER`, `VERSION`, NOT EXISTS (SELECT 1 FROM `TBLS` WHERE `TBL_ID` = l.`TBL_ID`)
                        FROM `TARN_LEFTOVERS` l WHERE `BACKEND_ID` = ? AND NOT EXISTS (
                            SELECT 1 FROM `TARN_VIEW_FILES` v WHERE v.`TBL_ID` = l.`TBL_ID` AND v.`VERSION` < l.`VERSION`)
                        ORDER BY `VERSION`, `PATH` DESC LIMIT ?
                        """,
                        row -> new Leftover(row.getString(1), row.getBoolean(2), row.getLong(3), row.getBoolean(4)),
                        site.id(),
                        BATCH))
                .stream()
                .takeWhile(leftover -> leftover.version() == UNREAD || !isPinnedBelow.test(leftover.version()))
                .toList();
        if (due.isEmpty() || !Removal.attempt(site, () -> delete(site, due))) {
            return false;
        }
        metastore.update(sql -> due.forEach(leftover -> sql.update(
                "DELETE FROM `TARN_LEFTOVERS` WHERE `BACKEND_ID` = ? AND `PATH` = ?", site.id(), leftover.path())));
        return due.size() == BATCH;
    }

    private void delete(Site site, List<Leftover> due) {
        sites.storage()
                .delete(
                        site,
                        due.stream()
                                .filter(one -> !one.isFolder())
                                .map(Leftover::path)
                                .toList());
        site.change("delete folders", store -> {
            for (Leftover leftover : due) {
                Optional<String> folder = Layout.folderOf(leftover.path());
                if (leftover.isFolder()) {
                    store.deleteFolder(leftover.path());
                } else if (folder.isPresent()) {
                    store.deleteEmptyFolders(folder.get());
                }
                if (leftover.ofDroppedTable() && !site.isRemote()) {
                    store.delete(List.of(Layout.table(Layout.tableOf(leftover.path()))));
                }
            }
        });
    }

    /** A write that began before the last replica left may still put files there, so those must have ended too. */
    private void dismissIfEmpty(Site site) {
        long id = site.id();
        if (metastore.read(sql -> sql.exists("SELECT 1 FROM `TARN_REPLICAS` WHERE `BACKEND_ID` = ? LIMIT 1", id))) {
            return;
        }
        long drained = metastore
                .read(sql -> sql.numbers("SELECT `DRAINED_VERSION` FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?", id))
                .stream()
                .findAny()
                .orElse(0L);
        if (drained == 0) {
            drained = metastore.write((sql, version) -> {
                sql.update(
                        "UPDATE `TARN_BACKENDS` SET `DRAINED_VERSION` = ? WHERE `BACKEND_ID` = ? AND `LEAVING`",
                        version,
                        id);
                return version;
            });
        }
        boolean alive = site.isAlive();
        if (isPinnedBelow.test(drained)
                || metastore.read(sql -> holdsFiles(sql, id, alive))
                || (alive && hasUnfinishedWrites(site))) {
            return;
        }
        List<String> manifests = metastore.read(sql -> Backends.manifests(sql, id));
        boolean dismissed = metastore.write((sql, version) -> !holdsFiles(sql, id, alive)
                && sql.exists(
                        "SELECT 1 FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ? AND `DRAINED_VERSION` IS NOT NULL", id)
                && Backends.delete(sql, id));
        if (dismissed && alive) {
            Backends.vacate(site, manifests);
        }
    }

    /** A backend that is down cannot delete its leftovers, and goes without. */
    private static boolean holdsFiles(Sql sql, long id, boolean alive) {
        return Copies.anyOn(sql, id)
                || (alive && sql.exists("SELECT 1 FROM `TARN_LEFTOVERS` WHERE `BACKEND_ID` = ? LIMIT 1", id));
    }

    /** Open transactions, prepared loads and Iceberg views have files that are not listed one by one. */
    private boolean hasUnfinishedWrites(Site site) {
        List<String> folders = metastore.read(sql -> sql.list(
                "SELECT `TBL_ID`, `FOLDER_ID` FROM `TARN_FOLDERS` WHERE NOT `HAS_FILES`",
                row -> Layout.folder(row.getLong(1), row.getLong(2))));
        try {
            for (String folder : folders) {
                if (!site.store().list(folder).isEmpty()) {
                    return true;
                }
            }
            return false;
        } catch (IOException changing) {
            return true;
        }
    }
}

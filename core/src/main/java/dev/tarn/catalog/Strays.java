package dev.tarn.catalog;

import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Keys;
import dev.tarn.storage.Site;
import dev.tarn.storage.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The files that are written without a record ahead of them: a manifest, which is written within its commit, and a
 * probe. A crash can leave either. They hold no data, and are known by their names.
 */
public final class Strays {
    private final Metastore metastore;
    private final Sites sites;

    Strays(Metastore metastore, Sites sites) {
        this.metastore = metastore;
        this.sites = sites;
    }

    /** It lists each table's directory on each backend, so it is for now and then. */
    public void collect() {
        for (Site site : sites.storage().backends()) {
            try {
                if (site.isAlive()) {
                    collect(site, site.store());
                }
            } catch (IOException failure) {
                throw Disk.failure("list the " + site, failure);
            }
        }
    }

    private void collect(Site site, Store store) throws IOException {
        for (String name : store.names(Layout.TABLES)) {
            String path = Keys.join(Layout.TABLES, name);
            Long table = Longs.tryParse(name);
            if (table != null) {
                inTable(table, site, store);
            } else if (Site.isProbe(path)) {
                sites.storage().delete(site, List.of(path));
            }
        }
    }

    private void inTable(long id, Site site, Store store) throws IOException {
        String directory = Layout.table(id);
        List<String> names = store.names(directory);
        Set<String> manifests = names.stream()
                .map(name -> Keys.join(directory, name))
                .filter(Layout::isManifest)
                .collect(Collectors.toSet());
        if (!metastore.read(sql -> strays(sql, id, site, manifests)).isEmpty()) {
            // As a writer it waits for the commit that has just written one, and no other begins meanwhile.
            metastore.update(sql -> sites.storage().delete(site, strays(sql, id, site, manifests)));
        }
    }

    /** With the table's directory, if there is no such table and no write to one. That goes only if it is empty. */
    private static List<String> strays(Sql sql, long id, Site site, Set<String> manifests) {
        List<String> listed = sql.list(
                "SELECT `PATH` FROM `TARN_MANIFESTS` WHERE `TBL_ID` = ? AND `BACKEND_ID` = ?",
                row -> row.getString(1),
                id,
                site.id());
        List<String> strays = new ArrayList<>(Sets.difference(manifests, Set.copyOf(listed)));
        if (!sql.exists("SELECT 1 FROM `TBLS` WHERE `TBL_ID` = ?", id)
                && !sql.exists("SELECT 1 FROM `TARN_FOLDERS` WHERE `TBL_ID` = ? LIMIT 1", id)) {
            strays.add(Layout.table(id));
        }
        return strays;
    }
}

package dev.tarn.catalog;

import dev.tarn.engine.SpillFolders;
import dev.tarn.schema.Placer;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.storage.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Joins the catalog's list of backends to their storage and their health. */
final class Sites {
    private static final long FULL_BELOW_BYTES = 1L << 30;
    private static final int FULL_BELOW_ONE_IN = 20;

    private final Storage storage;
    private final Path dataDirectory;

    private Sites(Metastore metastore, Path dataDirectory, Path scratch, Function<Path, Store> stores) {
        String id =
                metastore.read(sql -> sql.list("SELECT `WAREHOUSE_ID` FROM `TARN_WAREHOUSE`", row -> row.getString(1))
                        .get(0));
        this.dataDirectory = dataDirectory;
        this.storage = new Storage(
                id,
                scratch,
                stores,
                path -> metastore.read(sql -> {
                    refresh(sql);
                    return Copies.holders(sql, path, true);
                }));
    }

    static Sites open(CatalogAccess access, Path dataDirectory, Function<Path, Store> stores) {
        Path scratch = SpillFolders.nameIn(access.local().root().resolve(OwnFiles.SPILL));
        Sites sites = new Sites(access.metastore(), dataDirectory, scratch, stores);
        return access.metastore().read(sql -> {
            sites.refresh(sql);
            return sites;
        });
    }

    /** The first backend, if the warehouse has no other. */
    Optional<Site> onlyFirst() {
        return storage.site(Backend.FIRST).filter(first -> storage.backends().size() == 1);
    }

    Storage storage() {
        return storage;
    }

    Path dataDirectory() {
        return dataDirectory;
    }

    /** For a list that is committed. */
    void know(long version, List<Backend> backends) {
        storage.know(
                version,
                backends.stream().map(backend -> backend.spec(dataDirectory)).toList());
    }

    /** Learns of the backends that other processes have added. For a transaction that only reads. */
    void refresh(Sql sql) {
        long version = sql.number("SELECT `GLOBALS_VERSION` FROM `TARN_WAREHOUSE`");
        if (!storage.knows(version)) {
            know(version, Backend.readAll(sql));
        }
    }

    Site of(Backend backend) {
        return storage.site(backend.spec(dataDirectory));
    }

    /** @param patience how long a backend may be down and keep its replicas */
    Placer placer(List<Backend> backendsAndResources, Duration patience) {
        List<Backend> backends = backendsAndResources.stream()
                .filter(backend -> !backend.isResource())
                .toList();
        return new Placer(backends.stream()
                .map(backend ->
                        backend.candidate(backends.size() == 1 ? Placer.Fitness.FIT : health(of(backend), patience)))
                .toList());
    }

    private static Placer.Fitness health(Site site, Duration patience) {
        if (!site.isAlive()) {
            Instant since = site.fault().map(Site.Fault::since).orElseGet(Instant::now);
            return Instant.now().isBefore(since.plus(patience)) ? Placer.Fitness.SILENT : Placer.Fitness.DOWN;
        }
        boolean full = site.store()
                .space()
                .filter(space -> space.free() < Math.min(FULL_BELOW_BYTES, space.total() / FULL_BELOW_ONE_IN))
                .isPresent();
        return full ? Placer.Fitness.FULL : Placer.Fitness.FIT;
    }
}

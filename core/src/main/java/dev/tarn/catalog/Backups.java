package dev.tarn.catalog;

import dev.tarn.storage.BackupFolder;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Site;
import dev.tarn.storage.Store;
import dev.tarn.storage.StoredFile;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Backs up a warehouse, which may be running, and restores it anywhere, with either kind of catalog. */
public final class Backups {
    private static final long BACKUP_CLAIM = 2;
    private static final int MOST_ATTEMPTS = 3;

    private final BackupFolder folder;

    /** @param copied those of the files that the destination did not have */
    public record Report(String name, List<StoredFile> files, List<StoredFile> copied) {}

    /**
     * @param keep how many backups stay, this one included
     * @param verify whether to read the files that the folder has already, and to replace damaged ones
     */
    public record Options(int keep, boolean verify) {
        public static final Options USUAL = new Options(Integer.MAX_VALUE, false);

        public Options {
            if (keep < 1) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT, "Cannot keep " + keep + " backups", "Keep 1 or more.");
            }
        }
    }

    public Backups(Store store) {
        this.folder = new BackupFolder(store);
    }

    /** The oldest first. */
    public List<String> names() {
        try {
            folder.warehouseId();
            return folder.names();
        } catch (IOException failure) {
            throw Disk.failure("read " + folder, failure);
        }
    }

    /** Copies one version of the catalog and its files. No process deletes a file meanwhile. */
    public Report backUp(Path dataDirectory, @Nullable CatalogUrl url, Options options) {
        CatalogAccess.requireWarehouse(dataDirectory, url);
        try (Catalog catalog = Catalog.open(dataDirectory, url)) {
            Locks locks = catalog.access().locks();
            Locks.Held alone = locks.tryClaim(BACKUP_CLAIM)
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.CONFLICT, "Another backup of this warehouse is running", "Let it finish."));
            Locks.Held everything = locks.pin(0);
            try (alone;
                    everything) {
                folder.claim(catalog.storage().warehouseId());
                Report report = copy(catalog, options.verify(), MOST_ATTEMPTS);
                if (options.keep() < Options.USUAL.keep()) {
                    folder.keepOnly(options.keep(), report.name());
                }
                return report;
            }
        } catch (IOException failure) {
            throw Disk.failure("write the backup in " + folder, failure);
        }
    }

    /**
     * Makes a warehouse with one backend, which shares nothing with the one that was backed up.
     *
     * @param name null for the newest
     */
    public Report restore(Path dataDirectory, @Nullable CatalogUrl url, @Nullable String name) {
        try {
            BackupFolder.Manifest manifest = folder.manifest(name);
            try (BlankWarehouse target = new BlankWarehouse(dataDirectory, url, folder.warehouseId());
                    TemporaryFile copy = TemporaryFile.in(target.directory())) {
                Site first = target.markFirstBackend();
                folder.get(manifest.catalog(), copy.path());
                folder.get(manifest.files(), first.store());
                return target.fill(sql -> {
                    CatalogCopy.load(sql, copy.path());
                    detach(sql);
                    return new Report(manifest.name(), manifest.files(), manifest.files());
                });
            }
        } catch (IOException failure) {
            throw Disk.failure("restore " + folder + " to " + dataDirectory, failure);
        }
    }

    /** Pins do not keep the files of a prepared load that is aborted, and a pin can be lost. Then a newer state will do. */
    private Report copy(Catalog catalog, boolean verify, int attempts) throws IOException {
        try (TemporaryFile copy = TemporaryFile.in(catalog.access().local());
                TemporaryFile trial = TemporaryFile.in(catalog.access().local())) {
            Instant time = catalog.now();
            List<StoredFile> files = catalog.access().metastore().read(sql -> {
                CatalogCopy.save(sql, copy.path());
                return files(sql, catalog.now());
            });
            List<StoredFile> copied = folder.add(files, catalog.storage(), verify ? trial.path() : null);
            return new Report(folder.finish(copy.path(), files, time), files, copied);
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.DAMAGED || attempts == 1) {
                throw failure;
            }
            return copy(catalog, verify, attempts - 1);
        }
    }

    /** A retired file whose time is up may be gone already, and no statement can ask for it. */
    private static List<StoredFile> files(Sql sql, Instant now) {
        List<StoredFile> files = new ArrayList<>();
        for (long ticket : sql.numbers("SELECT `TICKET` FROM `TARN_PARKED_WRITES`")) {
            new ParkedWrites(sql)
                    .find(ticket).orElseThrow().files().stream()
                            .filter(file -> !file.isInline())
                            .forEach(file -> files.add(file.stored()));
        }
        sql.each(
                """
                SELECT DISTINCT `PATH`, `BYTES`, `CRC32C` FROM `TARN_FILES`
                WHERE `PATH` IS NOT NULL AND (`TO_VERSION` IS NULL OR `KEEP_UNTIL_MILLIS` > ?) ORDER BY 1
                """,
                row -> files.add(new StoredFile(row.getString(1), row.getLong(2), row.getLong(3))),
                now.toEpochMilli());
        return files;
    }

    /** Unfinished changes to lakes are the original's to finish or undo, and Iceberg views are made again on demand. */
    private static void detach(Sql sql) {
        sql.update("DELETE FROM `TARN_RESERVATIONS`");
        sql.update("DELETE FROM `TARN_VIEW_FILES`");
        Backend.keepOnlyFirst(sql);
    }
}

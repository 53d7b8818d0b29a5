package dev.tarn.catalog;

import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import dev.tarn.storage.StorageFormat;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

/** The layout of a data directory, and its first start. */
record DataDirectory(Path root) {
    private static final long SETUP_CLAIM = 0;

    /** Creates the directory if need be. One that already holds other things keeps its permissions. */
    static DataDirectory prepare(Path directory) {
        try {
            if (!Files.isDirectory(directory)) {
                Disk.createDirectories(directory.toAbsolutePath());
            }
            DataDirectory data = new DataDirectory(directory.toRealPath());
            if (!Files.exists(data.lockFile()) && Disk.isEmpty(data.root())) {
                Disk.makePrivate(data.root());
            }
            return data;
        } catch (IOException failure) {
            throw Disk.failure("use " + directory + " as the data directory", failure);
        }
    }

    SqliteFile database() {
        return new SqliteFile(root.resolve(OwnFiles.CATALOG));
    }

    Path lockFile() {
        return root.resolve(OwnFiles.LOCKS);
    }

    Path firstBackend() {
        return root.resolve(OwnFiles.TABLES);
    }

    /** Names the PostgreSQL catalog that this directory goes with, so that a start without it makes no new warehouse. */
    Path note() {
        return root.resolve(OwnFiles.CATALOG_NOTE);
    }

    /** Makes sure that the catalog is current and that its backend is its own. One of several is merely down if not. */
    Sites open(Metastore metastore, Locks locks, Supplier<Sites> sites, Clock clock) {
        if (!isMarked() || format(metastore) < StorageFormat.CURRENT) {
            Locks.Held setup = locks.awaitClaim(SETUP_CLAIM);
            try (setup) {
                setUp(metastore, sites, clock);
            } catch (IOException failure) {
                throw Disk.failure("set up the warehouse in " + root, failure);
            }
        }
        Sites opened = sites.get();
        opened.onlyFirst().ifPresent(Site::requireMarker);
        return opened;
    }

    /** Each step can be repeated, and the marker comes last, so the next start finishes what a crash cut short. */
    private void setUp(Metastore metastore, Supplier<Sites> sites, Clock clock) throws IOException {
        int format = format(metastore);
        if (format == 0 && isUsed()) {
            throw withoutCatalog(metastore.dialect());
        }
        if (format == 0) {
            Disk.createDirectories(firstBackend());
            makePrivate();
        }
        if (format < StorageFormat.CURRENT) {
            Migrations.run(metastore.dialect(), clock);
        }
        if (Files.isDirectory(firstBackend())
                && !isUsed()
                && !metastore.read(sql -> Copies.anyOn(sql, Backend.FIRST))) {
            sites.get().onlyFirst().ifPresent(Site::mark);
        }
    }

    TarnException withoutCatalog(Dialect catalog) {
        return new TarnException(
                ErrorCode.DAMAGED,
                firstBackend() + " holds files, but the catalog " + catalog + " is missing or empty",
                "Put the catalog back, or choose another data directory. Nothing was deleted.");
    }

    void makePrivate() throws IOException {
        for (Path own : List.of(firstBackend(), database().path(), lockFile())) {
            if (Files.exists(own)) {
                Disk.makePrivate(own);
            }
        }
    }

    boolean isMarked() {
        return firstBackend().resolve(Site.MARKER).toFile().length() > 0;
    }

    private boolean isUsed() {
        return isMarked() || Files.exists(firstBackend().resolve(Layout.TABLES));
    }

    /** 0 where there is no catalog yet. */
    int format(Metastore metastore) {
        long format = metastore.read(sql -> metastore.dialect().hasTable(sql, "TARN_WAREHOUSE")
                ? sql.number("SELECT `FORMAT` FROM `TARN_WAREHOUSE`")
                : 0);
        metastore.requireKnown(format);
        return (int) format;
    }
}

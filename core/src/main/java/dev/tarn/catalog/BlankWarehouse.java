package dev.tarn.catalog;

import dev.tarn.engine.SpillFolders;
import dev.tarn.storage.Disk;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A data directory and a catalog that nothing has been written to, about to become a warehouse that existed before. */
final class BlankWarehouse implements AutoCloseable {
    private final CatalogAccess access;
    private final Storage storage;

    /** It takes over what an attempt that failed has left. Files of the same warehouse may be there, and stay. */
    BlankWarehouse(Path dataDirectory, @Nullable CatalogUrl url, String warehouseId) {
        DataDirectory directory = DataDirectory.prepare(dataDirectory);
        boolean noted = Files.exists(directory.note());
        access = CatalogAccess.open(directory, url);
        storage = new Storage(
                warehouseId,
                SpillFolders.nameIn(directory().root().resolve(OwnFiles.SPILL)),
                LocalStore::new,
                path -> List.of());
        try {
            if (noted) {
                requireOwnNote();
            }
            prepare();
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    DataDirectory directory() {
        return access.local();
    }

    Site site(Backend backend) {
        return storage.site(backend.spec(directory().root()));
    }

    /** Makes the first backend, unless it is there. Until {@link #fill} has committed, its marker keeps processes out. */
    Site markFirstBackend() {
        Site first = first();
        if (!directory().isMarked()) {
            try {
                Disk.createDirectories(directory().firstBackend());
                Disk.makePrivate(directory().firstBackend());
            } catch (IOException failure) {
                throw Disk.failure("create " + directory().firstBackend(), failure);
            }
            first.mark();
        }
        return first;
    }

    /** The work puts all the rows in, in one transaction. */
    <T> T fill(Function<Sql, T> work) {
        return access.metastore().write((sql, version) -> {
            if (version != 2) {
                throw inUse();
            }
            T result = work.apply(sql);
            sql.update(
                    "UPDATE `TARN_WAREHOUSE` SET `HOME` = ?",
                    access.metastore().dialect().isRemote() ? directory().root().toString() : null);
            return result;
        });
    }

    @Override
    public void close() {
        storage.close();
        access.close();
    }

    private void prepare() {
        Metastore metastore = access.metastore();
        if (directory().format(metastore) > 0
                && metastore.read(sql -> sql.number("SELECT `VERSION` FROM `TARN_WAREHOUSE`")) > 1) {
            throw inUse();
        }
        Optional<Site.Owner> own = Optional.of(new Site.Owner(storage.warehouseId(), Backend.FIRST));
        if (directory().isMarked() && !Site.Owner.of(first().store()).equals(own)) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    directory().root() + " belongs to another warehouse",
                    "Give a new data directory. Nothing was changed.");
        }
        try {
            directory().makePrivate();
        } catch (IOException failure) {
            throw Disk.failure("set up " + directory().root(), failure);
        }
        Migrations.run(metastore.dialect(), Clock.systemUTC());
    }

    /**
     * Two catalogs over one directory would each delete files that the other still lists. An attempt that failed has made
     * its catalog's tables before it marked the directory.
     */
    private void requireOwnNote() {
        if (directory().isMarked() && directory().format(access.metastore()) == 0) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    directory().root() + " goes with another catalog, as "
                            + directory().note() + " says",
                    "Give a new data directory, or delete that file if its catalog is gone for good. Nothing was changed.");
        }
    }

    private Site first() {
        return storage.site(
                new Site.Spec(Backend.FIRST, directory().firstBackend().toString(), Map.of(), false));
    }

    private TarnException inUse() {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "The catalog " + access.metastore().dialect() + " already holds a warehouse",
                "Give a new data directory, and with PostgreSQL an empty database. Nothing was changed.");
    }
}

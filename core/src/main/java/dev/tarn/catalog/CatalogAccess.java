package dev.tarn.catalog;

import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a process meets the others on its warehouse: at files in its data directory, or at a PostgreSQL server. */
record CatalogAccess(DataDirectory local, Metastore metastore, Locks locks) implements AutoCloseable {
    private static final long HOME_CLAIM = 1;

    static CatalogAccess open(DataDirectory local, @Nullable CatalogUrl url) {
        return url == null ? inDirectory(local) : atServer(local, url);
    }

    /** Fails where opening would make a new warehouse. */
    static void requireWarehouse(Path dataDirectory, @Nullable CatalogUrl url) {
        DataDirectory directory = new DataDirectory(dataDirectory);
        boolean exists = Files.exists(directory.note())
                || Files.exists(directory.database().path());
        if (url != null) {
            Postgres postgres = new Postgres(url);
            try (Connections pool = new ConnectionPool(postgres)) {
                exists = directory.format(new Metastore(postgres, pool, pool)) > 0;
            }
        }
        if (!exists && url == null && directory.isMarked()) {
            throw directory.withoutCatalog(directory.database());
        }
        if (!exists) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no warehouse in " + (url == null ? dataDirectory : url),
                    "Give the --data and --catalog that its server has.");
        }
    }

    /**
     * The data directory with the warehouse's files. The processes of a PostgreSQL catalog use that of the one that made
     * it, unless their own has the files, as it does after a move or where they are mounted at another path.
     */
    DataDirectory home(Consumer<DataDirectory> setUp) {
        if (!metastore.dialect().isRemote()) {
            return local;
        }
        DataDirectory home = new DataDirectory(recordedHome().orElseGet(() -> recordHome(setUp)));
        if (local.isMarked() || home.isMarked()) {
            return local.isMarked() ? local : home;
        }
        List<String> backends =
                metastore.read(sql -> sql.list("SELECT `LOCATION` FROM `TARN_BACKENDS`", row -> row.getString(1)));
        boolean visible = Files.exists(home.lockFile());
        // With other backends, one that is missing from a directory that is there has failed.
        if (backends.contains(OwnFiles.TABLES) && (backends.size() == 1 || !visible)) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    "The catalog " + metastore.dialect() + " has its files in " + home.firstBackend()
                            + ", and this process cannot see them",
                    "Mount them at that path, or give --data the directory that holds them here.");
        }
        return visible ? home : local;
    }

    @Override
    public void close() {
        metastore.close();
        locks.close();
    }

    private static CatalogAccess inDirectory(DataDirectory local) {
        if (Files.exists(local.note())) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The catalog of " + local.root() + " is in PostgreSQL, as " + local.note() + " says",
                    "Give its URL with --catalog.");
        }
        Connections pool = new ConnectionPool(local.database());
        return new CatalogAccess(local, new Metastore(local.database(), pool, pool), LockFile.open(local.lockFile()));
    }

    private static CatalogAccess atServer(DataDirectory local, CatalogUrl url) {
        if (local.database().path().toFile().length() > 0) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    local.root() + " has a catalog of its own, in SQLite",
                    "Leave out --catalog, or move the warehouse to PostgreSQL with tarn backup and tarn restore.");
        }
        Postgres postgres = new Postgres(url);
        PostgresLocks locks = PostgresLocks.open(postgres);
        CatalogAccess access =
                new CatalogAccess(local, new Metastore(postgres, new ConnectionPool(postgres), locks), locks);
        try {
            // This refuses a newer format before the directory is tied to the catalog.
            local.format(access.metastore());
            // The lock file is not locked, but it is how paths from SQL are kept out of a data directory.
            if (!Files.exists(local.note())) {
                Files.write(local.lockFile(), new byte[0]);
                Files.writeString(local.note(), url + "\n");
            }
            return access;
        } catch (IOException failure) {
            access.close();
            throw Disk.failure("write " + local.note(), failure);
        } catch (RuntimeException failure) {
            access.close();
            throw failure;
        }
    }

    private Optional<Path> recordedHome() {
        return local.format(metastore) == 0
                ? Optional.empty()
                : metastore.read(sql -> sql.find(
                        "SELECT `HOME` FROM `TARN_WAREHOUSE` WHERE `HOME` IS NOT NULL",
                        row -> Path.of(row.getString(1))));
    }

    /** The first process to get here makes the warehouse in its own directory. */
    private Path recordHome(Consumer<DataDirectory> setUp) {
        Locks.Held first = locks.awaitClaim(HOME_CLAIM);
        try (first) {
            return recordedHome().orElseGet(() -> {
                setUp.accept(local);
                metastore.update(sql -> sql.update(
                        "UPDATE `TARN_WAREHOUSE` SET `HOME` = ?", local.root().toString()));
                return local.root();
            });
        }
    }
}

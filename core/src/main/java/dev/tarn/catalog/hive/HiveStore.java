package dev.tarn.catalog.hive;

import com.google.common.base.Suppliers;
import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.Metastore;
import dev.tarn.catalog.Sql;
import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Transactions that keep directories in step with the catalog. */
final class HiveStore {
    private final Metastore metastore;
    private final Path dataDirectory;
    private final Clock clock;
    private final MoveNote note;

    /** A write in progress, with the catalog version that it makes. */
    record Work(Sql sql, long version, Instant time, Directories directories) {
        long seconds() {
            return time.getEpochSecond();
        }

        /** Files are hidden by their paths, so they would show in a directory that has moved. */
        void move(String from, String to) {
            if (LakeFolders.hidesFilesIn(
                    sql, directories.requireOwn(from, "move").toString())) {
                throw HiveException.refused(
                        "An INSERT has unfinished files in " + from, "Try again once it, or its clean-up, has ended.");
            }
            directories.move(from, to);
        }

        /** An object's time of creation: the stated one, or else now. */
        long created(long stated) {
            return stated == 0 ? seconds() : stated;
        }
    }

    HiveStore(Metastore metastore, Path dataDirectory, Clock clock) {
        this.metastore = metastore;
        this.dataDirectory = dataDirectory;
        this.clock = clock;
        this.note = new MoveNote(dataDirectory);
    }

    <T> T read(Function<Sql, T> work) {
        return metastore.read(work);
    }

    long version() {
        return metastore.readOnce(sql -> sql.number("SELECT `VERSION` FROM `TARN_WAREHOUSE`"));
    }

    /** If it is refused, the directories that it made or moved are put back. */
    <T> T write(Function<Work, T> work) {
        List<Directories> used = new ArrayList<>();
        try {
            return metastore.write((sql, version) -> {
                Directories directories = new Directories(Suppliers.memoize(() -> root(sql)), note);
                note.settle(sql, directories);
                used.add(directories);
                try {
                    return work.apply(new Work(sql, version, clock.instant(), directories));
                } catch (RuntimeException refused) {
                    // While it is still this writer's turn, so that nobody has begun to use them.
                    directories.undo();
                    throw refused;
                }
            });
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.COMMIT_UNKNOWN) {
                used.forEach(Directories::undo);
            }
            throw failure;
        }
    }

    /** The same for an alteration, nearly all of whose refusals Hive reports as an invalid operation. */
    <T> T alter(Function<Work, T> work) {
        try {
            return write(work);
        } catch (HiveException refusal) {
            throw refusal.kind() == HiveException.Kind.OTHER
                    ? refusal
                    : refusal.as(HiveException.Kind.INVALID_OPERATION);
        }
    }

    void update(Consumer<Work> work) {
        write(started -> {
            work.accept(started);
            return started.version();
        });
    }

    Instant now() {
        return clock.instant();
    }

    Path dataDirectory() {
        return dataDirectory;
    }

    Path root(Sql sql) {
        String stored = sql.list(
                        "SELECT `LOCATION_URI` FROM `CTLGS` WHERE `NAME` = ?",
                        row -> row.getString(1),
                        HiveCatalog.MAIN)
                .get(0);
        return new ConfinedDirectory(dataDirectory.resolve(stored)).root();
    }
}

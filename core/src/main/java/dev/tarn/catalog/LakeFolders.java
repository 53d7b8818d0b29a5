package dev.tarn.catalog;

import dev.tarn.storage.PendingFolder;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The folders that CTAS writes in lakes, by their real paths. Other programs change those places too, so this is not
 * part of a snapshot: each call reads the catalog as it is.
 */
public final class LakeFolders {
    private final Metastore metastore;
    private final LockFile locks;

    LakeFolders(Metastore metastore, LockFile locks) {
        this.metastore = metastore;
        this.locks = locks;
    }

    /**
     * Reserves the target and makes a hidden folder to write in, after clearing what a dead process left there. It is
     * empty if the target exists, or if a running statement is writing at, above or below it.
     */
    public Optional<Reservation> reserve(Path target) {
        clearAbandoned(folder -> overlaps(folder, target));
        LockFile.Held claim = locks.claimNew();
        PendingFolder folder = PendingFolder.of(claim.claimedId(), target);
        boolean reserved = false;
        try {
            if (metastore.write((sql, version) -> insertIfFree(sql, folder))) {
                folder.create();
                reserved = true;
            }
        } finally {
            if (!reserved) {
                claim.close();
            }
        }
        return reserved ? Optional.of(new Reservation(folder, claim, metastore)) : Optional.empty();
    }

    /** The targets of unfinished statements, running or dead. Nothing at or below them may be read. */
    public List<Path> reserved() {
        return metastore.read(LakeFolders::pending).stream()
                .map(PendingFolder::target)
                .toList();
    }

    /** What Tarn last wrote at this path. The files may have been changed or removed since. */
    public Optional<WrittenFolder> written(Path folder) {
        String location = folder.toString();
        return metastore.read(sql -> sql.find(
                "SELECT `OPTIONS`, `COLUMNS` FROM `TARN_LAKE_FOLDERS` WHERE `LOCATION` = ?",
                row -> new WrittenFolder(
                        readFiles(sql, location),
                        Encodings.decodeOptions(row.getBytes(1)),
                        Encodings.decodeType(row.getBytes(2)).children()),
                location));
    }

    /** Forgets what Tarn wrote at this path. It deletes no file. */
    public void forget(Path folder) {
        metastore.update(sql -> forget(sql, folder));
    }

    /** Deletes the files and the reservations of CTAS statements that failed or whose process died. */
    public void clearAbandoned() {
        clearAbandoned(folder -> true);
    }

    static void record(Sql sql, PendingFolder folder, WrittenFolder written) {
        String location = folder.target().toString();
        release(sql, folder);
        forget(sql, folder.target());
        sql.insert(
                "TARN_LAKE_FOLDERS",
                "LOCATION, OPTIONS, COLUMNS",
                location,
                Encodings.encode(written.options()),
                Encodings.encode(DataType.struct(written.columns())));
        int place = 0;
        for (WrittenFolder.Entry file : written.files()) {
            sql.insert(
                    "TARN_LAKE_FILES",
                    "LOCATION, INTEGER_IDX, PATH, BYTES, ROW_COUNT",
                    location,
                    place++,
                    file.path(),
                    file.bytes(),
                    file.rows());
        }
    }

    /** For the holder of the claim. It does nothing if the folder has been committed. */
    static void discard(Metastore metastore, PendingFolder folder) {
        if (metastore.read(sql -> pending(sql).contains(folder))) {
            folder.discard();
            metastore.update(sql -> release(sql, folder));
        }
    }

    /** One target that cannot be cleared does not keep the others from it. */
    private void clearAbandoned(Predicate<PendingFolder> wanted) {
        TarnException firstFailure = null;
        for (PendingFolder folder : metastore.read(LakeFolders::pending)) {
            try (LockFile.Held claim =
                    wanted.test(folder) ? locks.tryClaim(folder.id()).orElse(null) : null) {
                if (claim != null) {
                    discard(metastore, folder);
                }
            } catch (TarnException failure) {
                firstFailure = firstFailure == null ? failure : firstFailure;
            }
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
    }

    private static boolean insertIfFree(Sql sql, PendingFolder folder) {
        Path target = folder.target();
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                || pending(sql).stream().anyMatch(other -> overlaps(other, target))) {
            return false;
        }
        sql.insert(
                "TARN_RESERVATIONS",
                "RESERVATION_ID, TARGET, WORK_PARENT",
                folder.id(),
                target.toString(),
                folder.workParent().toString());
        return true;
    }

    private static boolean overlaps(PendingFolder folder, Path target) {
        return folder.target().startsWith(target) || target.startsWith(folder.target());
    }

    private static List<PendingFolder> pending(Sql sql) {
        return sql.list(
                "SELECT `RESERVATION_ID`, `TARGET`, `WORK_PARENT` FROM `TARN_RESERVATIONS`",
                row -> new PendingFolder(row.getLong(1), Path.of(row.getString(2)), Path.of(row.getString(3))));
    }

    private static List<WrittenFolder.Entry> readFiles(Sql sql, String location) {
        return sql.list(
                "SELECT `PATH`, `BYTES`, `ROW_COUNT` FROM `TARN_LAKE_FILES` WHERE `LOCATION` = ? ORDER BY `INTEGER_IDX`",
                row -> new WrittenFolder.Entry(row.getString(1), row.getLong(2), row.getLong(3)),
                location);
    }

    private static void release(Sql sql, PendingFolder folder) {
        sql.update("DELETE FROM `TARN_RESERVATIONS` WHERE `RESERVATION_ID` = ?", folder.id());
    }

    private static void forget(Sql sql, Path folder) {
        sql.update("DELETE FROM `TARN_LAKE_FOLDERS` WHERE `LOCATION` = ?", folder.toString());
    }
}

package dev.tarn.catalog;

import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog lists as retired or abandoned, and no live process needs. Each method deletes first and
 * forgets only afterwards, so a crash leaves work for the next run, and a full disk is freed
 * before the catalog is written. With nothing to delete, nothing is written.
 */
public final class Garbage {
    private static final int BATCH = 1_000;
    private static final String UNUSED_FOLDERS = "`TARN_FOLDERS` f WHERE NOT `HAS_FILES`"
            + " AND NOT EXISTS (SELECT 1 FROM `TARN_VIEW_FILES` v WHERE v.`FOLDER_ID` = f.`FOLDER_ID`)";

    private final Metastore metastore;
    private final Locks locks;
    private final Sites sites;
    private final Clock clock;

    /** It has no path if it is inline, or if a later row lists the same file again. */
    private record RetiredFile(
            long id,
            long tableId,
            long toVersion,
            long folderId,
            @Nullable String path) {}

    private record Folder(long id, long tableId) {}

    Garbage(Metastore metastore, Locks locks, Sites sites, Clock clock) {
        this.sites = sites;
        this.clock = clock;
        this.metastore = metastore;
        this.locks = locks;
    }

    /** Files whose retention has ended, and that were retired before every running statement began. */
    public void collectFiles() {
        long now = clock.millis();
        long horizon = horizon(
                "SELECT DISTINCT `TO_VERSION` FROM `TARN_FILES` WHERE `TO_VERSION` IS NOT NULL AND `KEEP_UNTIL_MILLIS` <= ? ORDER BY 1",
                now);
        Sql.Reader<RetiredFile> reader = row ->
                new RetiredFile(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4), row.getString(5));
        while (horizon > 0) {
            List<RetiredFile> files =
                    metastore.read(sql -> sql.list("""
                    SELECT `FILE_ID`, `TBL_ID`, `TO_VERSION`, `FOLDER_ID`, CASE WHEN NOT EXISTS (
                        SELECT 1 FROM `TARN_FILES`
                        WHERE `FOLDER_ID` = f.`FOLDER_ID` AND `PATH` = f.`PATH` AND `FILE_ID` > f.`FILE_ID`) THEN `PATH` END
                    FROM `TARN_FILES` f WHERE `TO_VERSION` <= ? AND `KEEP_UNTIL_MILLIS` <= ? AND %s
                    ORDER BY `KEEP_UNTIL_MILLIS` LIMIT ?
                    """.formatted(ViewFiles.UNPINNED), reader, horizon, now, BATCH));
            if (files.isEmpty()) {
                return;
            }
            Removal removal = new Removal(metastore, sites);
            removal.files(files.stream()
                    .map(RetiredFile::path)
                    .filter(Objects::nonNull)
                    .toList());
            metastore.update(sql -> {
                removal.record(sql);
                forgetFiles(sql, files);
            });
        }
    }

    /** Folders of writes that failed or died, and those whose last file has been collected. */
    public void collectFolders() {
        Removal removal = new Removal(metastore, sites);
        List<Folder> deleted = new ArrayList<>();
        for (Folder folder : metastore.read(sql -> sql.list(
                "SELECT `FOLDER_ID`, `TBL_ID` FROM " + UNUSED_FOLDERS,
                row -> new Folder(row.getLong(1), row.getLong(2))))) {
            try (Locks.Held claim = locks.tryClaim(folder.id()).orElse(null)) {
                // Its writer may have committed and gone since the listing.
                if (claim != null && metastore.read(sql -> isWithoutFiles(sql, folder))) {
                    removal.folder(Layout.folder(folder.tableId(), folder.id()));
                    deleted.add(folder);
                }
            }
        }
        if (!deleted.isEmpty()) {
            metastore.update(sql -> {
                removal.record(sql);
                deleted.forEach(folder -> forgetFolder(sql, folder));
            });
        }
    }

    /** Directories of tables that were dropped or never came to be. Those that hold anything stay. */
    public void collectTableDirectories() {
        long horizon = horizon("SELECT DISTINCT `VERSION` FROM `TARN_DROPPED_TABLES` ORDER BY 1");
        if (horizon > 0) {
            List<Long> tables = metastore.read(
                    sql -> sql.numbers("SELECT `TBL_ID` FROM `TARN_DROPPED_TABLES` WHERE `VERSION` <= ?", horizon));
            Removal removal = new Removal(metastore, sites);
            tables.forEach(removal::table);
            metastore.update(sql -> {
                removal.record(sql);
                tables.forEach(id -> forgetTable(sql, id));
            });
        }
    }

    /** The last of these ascending versions below which nothing is pinned, or 0. The journal must hold it too. */
    private long horizon(String versions, Object... arguments) {
        long horizon = 0;
        for (long version : metastore.read(sql -> sql.numbers(versions, arguments))) {
            if (locks.isPinnedBelow(version)) {
                break;
            }
            horizon = version;
        }
        return horizon > 0 && metastore.mayReturnBelow(horizon) ? 0 : horizon;
    }

    private static boolean isWithoutFiles(Sql sql, Folder folder) {
        return sql.exists("SELECT 1 FROM " + UNUSED_FOLDERS + " AND `FOLDER_ID` = ?", folder.id())
                && !sql.exists("SELECT 1 FROM `TARN_PARKED_WRITES` WHERE `FOLDER_ID` = ?", folder.id());
    }

    private static void forgetTable(Sql sql, long id) {
        sql.update("DELETE FROM `TARN_MANIFESTS` WHERE `TBL_ID` = ?", id);
        sql.update("DELETE FROM `TARN_DROPPED_TABLES` WHERE `TBL_ID` = ?", id);
        sql.update("DELETE FROM `TARN_TABLE_STATE` WHERE `TBL_ID` = ?", id);
    }

    private static void forgetFiles(Sql sql, List<RetiredFile> files) {
        Map<Long, Long> lastByTable = new HashMap<>();
        for (RetiredFile file : files) {
            forgetFile(sql, file);
            lastByTable.merge(file.tableId(), file.toVersion(), Math::max);
        }
        lastByTable.forEach((table, version) -> History.forgetBefore(sql, table, version));
    }

    private static void forgetFile(Sql sql, RetiredFile file) {
        sql.update("DELETE FROM `TARN_FILES` WHERE `FILE_ID` = ?", file.id());
        if (file.folderId() == 0) {
            return;
        }
        if (file.path() != null) {
            FileFilters.forget(sql, file.folderId(), file.path());
        }
        sql.update("""
                UPDATE `TARN_FOLDERS` SET `HAS_FILES` = FALSE
                WHERE `FOLDER_ID` = ? AND NOT EXISTS (SELECT 1 FROM `TARN_FILES` WHERE `FOLDER_ID` = ?)
                """, file.folderId(), file.folderId());
    }

    /** If its table does not exist, the directory above it is listed too. No statement reads that, hence version 1. */
    private static void forgetFolder(Sql sql, Folder folder) {
        sql.update("DELETE FROM `TARN_FOLDERS` WHERE `FOLDER_ID` = ?", folder.id());
        sql.update("""
                INSERT INTO `TARN_DROPPED_TABLES` SELECT ?, 1
                WHERE NOT EXISTS (SELECT 1 FROM `TBLS` WHERE `TBL_ID` = ?) ON CONFLICT DO NOTHING
                """, folder.tableId(), folder.tableId());
    }
}

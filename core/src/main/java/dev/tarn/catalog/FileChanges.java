package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Commits edits of tables' files. It refuses one whose table, partitions or files are no longer as it found them. */
final class FileChanges {
    private final Transaction transaction;
    private final Sql sql;
    private final Set<Long> usedFolders = new HashSet<>();
    private final Map<Long, Boolean> listedBackends = new HashMap<>();

    FileChanges(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    void apply(TableEdit edit) {
        Table table = edit.base();
        if (!isListed(table)) {
            throw conflict("The table " + table.qualifiedName() + " was dropped");
        }
        long shift = edit.newIds() == 0 ? 0 : TableEdit.FIRST_NEW_ID - Sequence.FILE.take(sql, edit.newIds());
        LongUnaryOperator real = id -> id >= TableEdit.FIRST_NEW_ID ? id - shift : id;
        for (TableEdit.Edited partition : edit.edited()) {
            advance(table, partition.before(), edit.wroteTo(partition.before()));
            for (DataFile old : partition.before().allFiles()) {
                update(table, old, partition.files().get(old.id()));
            }
            for (DataFile file : partition.files().values()) {
                if (file.id() >= TableEdit.FIRST_NEW_ID) {
                    insert(table, file.listedAs(real.applyAsLong(file.id()), real.applyAsLong(file.run())));
                }
            }
        }
    }

    /** False for a draft, and for a table that was dropped, alone or with its database. */
    boolean isListed(Table table) {
        return sql.exists(
                "SELECT 1 FROM `TBLS` JOIN `DBS` USING (`DB_ID`) WHERE `TBL_ID` = ? AND `NAME` IS NOT NULL",
                table.id());
    }

    private void update(Table table, DataFile old, @Nullable DataFile now) {
        if (now != null && now.deleted().count() == old.deleted().count()) {
            return;
        }
        requireUnchanged(table, old);
        if (now != null) {
            insertDeleted(table, old, now.deleted().minus(old.deleted()));
            return;
        }
        sql.update(
                "UPDATE `TARN_FILES` SET `TO_VERSION` = ?, `KEEP_UNTIL_MILLIS` = ? WHERE `FILE_ID` = ?",
                transaction.version(),
                transaction.time().plus(History.retention(table)).toEpochMilli(),
                old.id());
    }

    private void requireUnchanged(Table table, DataFile file) {
        if (!sql.exists("SELECT 1 FROM `TARN_FILES` WHERE `FILE_ID` = ? AND `TO_VERSION` IS NULL", file.id())) {
            throw conflict("The files of " + table.qualifiedName() + " were changed");
        }
    }

    private void insert(Table table, DataFile file) {
        Content.Stored stored = file.content() instanceof Content.Stored onDisk ? onDisk : null;
        if (stored != null) {
            listCopies(table, stored);
        }
        sql.insert(
                "TARN_FILES",
                "FILE_ID, TBL_ID, PART_ID, INDEX_ID, RUN, FROM_VERSION, FOLDER_ID, PATH, CRC32C, BYTES, COLUMNS, STATISTICS, INLINE_ROWS",
                file.id(),
                table.id(),
                file.partitionId(),
                file.indexId(),
                file.run(),
                transaction.version(),
                stored == null ? null : stored.folderId(),
                stored == null ? null : stored.file().path(),
                stored == null ? null : stored.file().checksum(),
                file.bytes(),
                Encodings.encodeColumns(file.columns()),
                file.statistics().packed(),
                file.content() instanceof Content.Inline inline ? inline.encoded() : null);
        if (!file.deleted().isEmpty()) {
            insertDeleted(table, file, file.deleted());
        }
    }

    /** Only a folder's first file waits for an answer, so that the rows of the others go to a server together. */
    private void listCopies(Table table, Content.Stored stored) {
        long now = transaction.time().toEpochMilli();
        String used =
                "UPDATE `TARN_FOLDERS` SET `HAS_FILES` = TRUE, `WRITTEN_MILLIS` = coalesce(`WRITTEN_MILLIS`, ?) WHERE `FOLDER_ID` = ?";
        if (usedFolders.add(stored.folderId()) && sql.update(used, now, stored.folderId()) == 0) {
            throw conflict("The new files of " + table.qualifiedName() + " were cleaned up");
        }
        boolean kept = stored.writtenTo().isEmpty();
        for (long backend : stored.writtenTo()) {
            if (listedBackends.computeIfAbsent(
                    backend, id -> sql.exists("SELECT 1 FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?", id))) {
                sql.insert(
                        "TARN_COPIES",
                        "PATH, BACKEND_ID, CHECKED_MILLIS",
                        stored.file().path(),
                        backend,
                        now);
                kept = true;
            }
        }
        if (!kept) {
            throw conflict("The backends of " + table.qualifiedName() + " were dropped");
        }
    }

    private void insertDeleted(Table table, DataFile file, DeletedRows rows) {
        sql.insert(
                "TARN_DELETED_ROWS",
                "FILE_ID, VERSION, TBL_ID, POSITIONS",
                file.id(),
                transaction.version(),
                table.id(),
                rows.encode());
    }

    /** A partition that this commit made has its row for this version already. */
    void advance(Table table, Partition partition, boolean written) {
        int changed = sql.update(
                """
                INSERT INTO `TARN_PARTITION_VERSIONS` (`PART_ID`, `VERSION`, `TBL_ID`, `VISIBLE_VERSION`, `COMMIT_MILLIS`)
                SELECT `PART_ID`, ?, `TBL_ID`, `VISIBLE_VERSION` + ?, coalesce(?, `COMMIT_MILLIS`)
                FROM `TARN_PARTITION_VERSIONS` WHERE `PART_ID` = ? ORDER BY `VERSION` DESC LIMIT 1
                ON CONFLICT (`PART_ID`, `VERSION`) DO UPDATE SET `VISIBLE_VERSION` = excluded.`VISIBLE_VERSION`
                """,
                transaction.version(),
                written ? 1 : 0,
                written ? transaction.time().toEpochMilli() : null,
                partition.id());
        if (changed == 0) {
            throw conflict(
                    "The partition " + partition.name() + " of " + table.qualifiedName() + " was dropped or truncated");
        }
    }

    private static TarnException conflict(String event) {
        return new TarnException(
                ErrorCode.CONFLICT,
                event + " while this statement was writing to it",
                "No row was written. Run the statement again if it is still wanted.");
    }
}

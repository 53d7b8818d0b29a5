package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashSet;
import java.util.Set;

/** Publishes files. Writes to one table never conflict with each other, only with DDL that takes their place away. */
final class FileChanges {
    private final Transaction transaction;
    private final Sql sql;
    private final Set<Long> advancedPartitions = new HashSet<>();

    FileChanges(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    void add(Staging.Sealed sealed) {
        Table table = sealed.table();
        if (!sql.exists("SELECT 1 FROM `TARN_TABLES` WHERE `TBL_ID` = ?", table.id())) {
            throw conflict("The table " + table.qualifiedName() + " was dropped");
        }
        if (sealed.files().isEmpty()) {
            return;
        }
        sealed.requireOpen();
        sql.update("UPDATE `TARN_FOLDERS` SET `HAS_FILES` = TRUE WHERE `FOLDER_ID` = ?", sealed.folderId());
        long id = Sequence.FILE.take(sql, sealed.files().size());
        for (Staging.SealedFile file : sealed.files()) {
            if (advancedPartitions.add(file.partition().id())) {
                advance(table, file.partition());
            }
            insert(id++, sealed, file);
        }
    }

    private void insert(long id, Staging.Sealed sealed, Staging.SealedFile file) {
        sql.insert(
                "TARN_FILES",
                "FILE_ID, TBL_ID, PART_ID, FOLDER_ID, PATH, BYTES, CRC32C, SCHEMA_VERSION, FROM_VERSION, STATISTICS",
                id,
                sealed.table().id(),
                file.partition().id(),
                sealed.folderId(),
                file.stored().path(),
                file.stored().bytes(),
                file.stored().checksum(),
                sealed.table().schemaVersion(),
                transaction.version(),
                Encodings.encode(file.statistics()));
    }

    /** A partition that this commit made has its row for this version already. */
    private void advance(Table table, Partition partition) {
        int changed = sql.update("""
                INSERT INTO `TARN_PARTITION_VERSIONS` (`PART_ID`, `VERSION`, `TBL_ID`, `VISIBLE_VERSION`, `COMMIT_MILLIS`)
                SELECT `PART_ID`, ?, `TBL_ID`, `VISIBLE_VERSION` + 1, ? FROM `TARN_PARTITION_VERSIONS`
                WHERE `PART_ID` = ? ORDER BY `VERSION` DESC LIMIT 1
                ON CONFLICT (`PART_ID`, `VERSION`) DO UPDATE SET `VISIBLE_VERSION` = excluded.`VISIBLE_VERSION`
                """, transaction.version(), transaction.time().toEpochMilli(), partition.id());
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

package dev.tarn.catalog;

import dev.tarn.catalog.hive.DatabaseRows;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates and drops tables and views. */
final class TableChanges {
    static final String VIEW_TYPE = "VIRTUAL_VIEW";

    private static final String TABLE_TYPE = "MANAGED_TABLE";

    private final Transaction transaction;
    private final Sql sql;

    TableChanges(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    boolean exists(Database database, String name) {
        return sql.exists("SELECT 1 FROM `TBLS` WHERE `DB_ID` = ? AND `TBL_NAME` = ?", database.id(), Names.fold(name));
    }

    Table draft(Database database, String name, TableDefinition definition, List<PartitionDefinition> partitions) {
        Map<String, String> properties = definition.properties();
        List<Partition> drafts =
                new PartitionChanges(transaction).draft(partitions, TableProperty.VERSION_INFO.valueIn(properties));
        int schemaVersion = TableProperty.SCHEMA_VERSION.valueIn(properties).intValue();
        return new Table(
                Sequence.TABLE.next(sql),
                database.name(),
                name,
                transaction.version(),
                schemaVersion,
                definition,
                drafts);
    }

    void createTable(Database database, Table table) {
        requireFree(database, table.name());
        long descriptor = Descriptors.insertForTable(sql, table);
        insertRelation(database, table.id(), table.name(), descriptor, null);
        Definitions.insert(transaction, table, descriptor);
    }

    void createView(Database database, String name, ViewDefinition view) {
        requireFree(database, name);
        long id = Sequence.TABLE.next(sql);
        insertRelation(database, id, name, Descriptors.insertForColumns(sql, view.columns()), view.text());
        sql.insert("TARN_VIEWS", "TBL_ID, CURRENT_DATABASE, SQL_MODE", id, view.currentDatabase(), view.sqlMode());
        Parameters.TABLE.insert(sql, id, Map.of(), view.comment());
    }

    /** The version check of DDL: the table must be as the statement saw it, or as this commit has left it. */
    void redefine(Table table) {
        int changed = sql.update(
                "UPDATE `TARN_RELATIONS` SET `DEFINED_VERSION` = ? WHERE `TBL_ID` = ? AND `DEFINED_VERSION` IN (?, ?)",
                transaction.version(),
                table.id(),
                table.definedVersion(),
                transaction.version());
        if (changed == 0) {
            throw new StaleSnapshotException(table.qualifiedName());
        }
    }

    void redefineAll(long databaseId) {
        sql.update(
                "UPDATE `TARN_RELATIONS` SET `DEFINED_VERSION` = ? WHERE `TBL_ID` IN (SELECT `TBL_ID` FROM `TBLS` WHERE `DB_ID` = ?)",
                transaction.version(),
                databaseId);
    }

    /** Takes the table out of its database, and leaves all else of it. */
    void detach(Table table) {
        redefine(table);
        leave(table);
        sql.update("UPDATE `TBLS` SET `DB_ID` = NULL WHERE `TBL_ID` = ?", table.id());
    }

    void attach(long id, Database database, String name) {
        transaction.placements().tables.add(id);
        requireFree(database, name);
        sql.update(
                "UPDATE `TBLS` SET `DB_ID` = ?, `TBL_NAME` = ? WHERE `TBL_ID` = ?",
                database.id(),
                Names.fold(name),
                id);
        long version = transaction.version();
        sql.update(
                "UPDATE `TARN_RELATIONS` SET `TYPED_NAME` = ?, `CREATED_VERSION` = ?, `DEFINED_VERSION` = ? WHERE `TBL_ID` = ?",
                name,
                version,
                version,
                id);
        // As everywhere, the only partition of a table without PARTITION BY has the table's name.
        for (long partition : sql.numbers(
                "SELECT `PART_ID` FROM `PARTITIONS` p WHERE `TBL_ID` = ? AND NOT EXISTS (SELECT 1 FROM `PARTITION_KEYS` WHERE `TBL_ID` = p.`TBL_ID`)",
                id)) {
            new PartitionChanges(transaction).rename(partition, name);
        }
    }

    void drop(Relation relation) {
        leave(relation);
        delete(relation.id());
    }

    private void leave(Relation relation) {
        int changed = sql.update("""
                UPDATE `TARN_DATABASES` SET `LAST_DROP_VERSION` = ?
                WHERE `DB_ID` = (SELECT `DB_ID` FROM `TBLS` WHERE `TBL_ID` = ?)
                """, transaction.version(), relation.id());
        if (changed == 0) {
            throw new StaleSnapshotException(relation.qualifiedName());
        }
    }

    /** Those in the recycle bin too. */
    void dropAll(long databaseId) {
        DatabaseRows.deleteContents(sql, databaseId);
        sql.numbers("SELECT `TBL_ID` FROM `TBLS` WHERE `DB_ID` = ?", databaseId).forEach(this::delete);
        sql.numbers(
                        "DELETE FROM `TARN_RECYCLED` WHERE `KIND` = 'TABLE' AND `PARENT_ID` = ? RETURNING `OBJECT_ID`",
                        databaseId)
                .forEach(this::delete);
    }

    void delete(long id) {
        sql.update("DELETE FROM `TARN_RECYCLED` WHERE `KIND` = 'PARTITION' AND `PARENT_ID` = ?", id);
        sql.update(
                "UPDATE `TARN_FILES` SET `TO_VERSION` = coalesce(`TO_VERSION`, ?), `KEEP_UNTIL_MILLIS` = 0 WHERE `TBL_ID` = ?",
                transaction.version(),
                id);
        sql.update(
                "INSERT INTO `TARN_DROPPED_TABLES` SELECT `TBL_ID`, ? FROM `TARN_TABLES` WHERE `TBL_ID` = ?",
                transaction.version(),
                id);
        Descriptors.deleteAll(sql, id);
        sql.update("DELETE FROM `TBLS` WHERE `TBL_ID` = ?", id);
    }

    private void insertRelation(Database database, long id, String name, long descriptor, @Nullable String viewText) {
        sql.insert(
                "TBLS",
                "TBL_ID, DB_ID, TBL_NAME, TBL_TYPE, SD_ID, CREATE_TIME, VIEW_ORIGINAL_TEXT",
                id,
                database.id(),
                Names.fold(name),
                viewText == null ? TABLE_TYPE : VIEW_TYPE,
                descriptor,
                transaction.seconds(),
                viewText);
        long version = transaction.version();
        sql.insert(
                "TARN_RELATIONS", "TBL_ID, TYPED_NAME, CREATED_VERSION, DEFINED_VERSION", id, name, version, version);
    }

    void requireFree(Database database, String name) {
        if (!sql.exists("SELECT 1 FROM `DBS` WHERE `DB_ID` = ? AND `NAME` IS NOT NULL", database.id())) {
            throw new StaleSnapshotException(database.name());
        }
        if (exists(database, name)) {
            throw new TarnException(
                    ErrorCode.TABLE_EXISTS,
                    "Table '" + name + "' already exists in " + database.name(),
                    "Choose another name, drop it first, or add IF NOT EXISTS.");
        }
    }
}

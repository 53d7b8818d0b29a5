package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.types.Names;
import java.time.Duration;

/** The changes of one commit to what exists already: a table's definition, and the names of things. */
public final class Alterations {
    private final Transaction transaction;
    private final Sql sql;
    private final TableChanges tables;

    Alterations(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.tables = new TableChanges(transaction);
    }

    /** Stores the definition and the schema version that this table has been given. The caller must have its turn. */
    public void define(Table changed) {
        tables.redefine(changed);
        Definitions.replace(transaction, changed);
        transaction.placements().tables.add(changed.id());
    }

    /** Gives a partition the properties of this definition. Upkeep then moves its replicas and files to match. */
    public void define(Table table, Partition partition, PartitionDefinition changed) {
        if (!changed.equals(partition.definition())) {
            tables.redefine(table);
            new PartitionChanges(transaction).setProperties(table, partition.id(), changed);
            new FileChanges(transaction).advance(table, partition, false);
        }
    }

    /** The table's older versions and dropped partitions can no longer be read, since their files do not suit its definition. */
    public void endHistory(Table table) {
        History.end(transaction, table.id());
        DroppedPartition.outdateAll(sql, table);
    }

    /** Makes a new retention hold for the files that were retired under the old one. */
    public void changeRetention(Table before, Table after) {
        Duration shift = History.retention(after).minus(History.retention(before));
        if (!shift.isZero()) {
            History.shiftRetention(transaction, after.id(), shift);
        }
    }

    public void note(Table table, AlterJob job) {
        AlterJobs.insert(transaction, table.id(), job);
    }

    /** An unpartitioned table's only partition is renamed with it. */
    public void rename(Database database, Table table, String name) {
        tables.redefine(table);
        if (!Names.same(name, table.name())) {
            tables.requireFree(database, name);
        }
        sql.update("UPDATE `TBLS` SET `TBL_NAME` = ? WHERE `TBL_ID` = ?", Names.fold(name), table.id());
        sql.update("UPDATE `TARN_RELATIONS` SET `TYPED_NAME` = ? WHERE `TBL_ID` = ?", name, table.id());
        sql.update(
                "UPDATE `TARN_DATABASES` SET `LAST_DROP_VERSION` = ? WHERE `DB_ID` = ?",
                transaction.version(),
                database.id());
        if (!table.definition().partitioning().isPartitioned()) {
            rename(table, table.partitions().get(0), name);
        }
    }

    public void rename(Table table, Partition partition, String name) {
        tables.redefine(table);
        new PartitionChanges(transaction).rename(partition.id(), name);
        // Readers look again at the partitions that have a newer version.
        new FileChanges(transaction).advance(table, partition, false);
    }

    public void rename(Database database, String name) {
        new GlobalChanges(transaction).renameDatabase(database, name);
    }
}

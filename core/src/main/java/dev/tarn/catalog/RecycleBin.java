package dev.tarn.catalog;

import dev.tarn.catalog.Recycled.Kind;
import dev.tarn.schema.PartitionDefinition;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops that can be undone for a day. A database loses its name and a table its database, and both keep everything else.
 * A partition is deleted, and its retired files are kept.
 */
public final class RecycleBin {
    // Clean-up must not be deleting a file that a recovery in the day's last moment takes back.
    private static final Duration MARGIN = Duration.ofMinutes(10);

    private final Transaction transaction;
    private final Sql sql;
    private final GlobalChanges globals;
    private final TableChanges tables;
    private final PartitionChanges partitions;

    RecycleBin(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.globals = new GlobalChanges(transaction);
        this.tables = new TableChanges(transaction);
        this.partitions = new PartitionChanges(transaction);
    }

    public void addDatabase(Database database) {
        globals.hideDatabase(database);
        tables.redefineAll(database.id());
        add(Kind.DATABASE, database.id(), 0, database.name(), null);
    }

    public void addTable(Database database, Table table) {
        tables.detach(table);
        add(Kind.TABLE, table.id(), database.id(), table.name(), null);
    }

    public void addPartitions(Table table, List<Partition> dropped) {
        tables.redefine(table);
        partitions.delete(table, dropped, transaction.time().plus(Recycled.LIFE).plus(MARGIN));
        for (Partition partition : dropped) {
            add(
                    Kind.PARTITION,
                    partition.id(),
                    table.id(),
                    partition.name(),
                    DroppedPartition.encode(table, partition));
        }
    }

    public void recoverDatabase(Recycled database, String name) {
        take(database);
        globals.showDatabase(database.id(), name);
        tables.redefineAll(database.id());
    }

    public void recoverTable(Recycled table, Database database, String name) {
        take(table);
        tables.attach(table.id(), database, name);
    }

    /** The definition is from {@link Catalog#recoverable}. */
    public void recoverPartition(Recycled partition, Table table, PartitionDefinition definition) {
        long droppedVersion = take(partition);
        tables.redefine(table);
        partitions.adopt(table, definition, partition.id(), droppedVersion);
    }

    /** Gives it up for good, with whatever was dropped from it. */
    public void purge(Recycled item) {
        long version = take(item);
        switch (item.kind()) {
            case DATABASE -> {
                tables.dropAll(item.id());
                sql.update("DELETE FROM `DBS` WHERE `DB_ID` = ?", item.id());
            }
            case TABLE -> tables.delete(item.id());
            case PARTITION ->
                sql.update(
                        "UPDATE `TARN_FILES` SET `KEEP_UNTIL_MILLIS` = 0 WHERE `PART_ID` = ? AND `TO_VERSION` = ?",
                        item.id(),
                        version);
        }
    }

    /** Gives the version at which it was dropped. */
    private long take(Recycled item) {
        return sql.find(
                        "DELETE FROM `TARN_RECYCLED` WHERE `KIND` = ? AND `OBJECT_ID` = ? RETURNING `VERSION`",
                        row -> row.getLong(1),
                        item.kind().name(),
                        item.id())
                .orElseThrow(() -> new StaleSnapshotException(item.name()));
    }

    private void add(Kind kind, long id, long parentId, String name, byte @Nullable [] detail) {
        sql.insert(
                "TARN_RECYCLED",
                "KIND, OBJECT_ID, PARENT_ID, NAME, VERSION, DROP_MILLIS, DETAIL",
                kind.name(),
                id,
                parentId,
                name,
                transaction.version(),
                transaction.time().toEpochMilli(),
                detail);
    }
}

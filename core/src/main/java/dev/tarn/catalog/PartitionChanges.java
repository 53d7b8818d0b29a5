package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Adds and removes partitions. A partition never changes under its id, but for its files, its name and its placement. */
final class PartitionChanges {
    private final Transaction transaction;
    private final Sql sql;

    PartitionChanges(Transaction transaction) {
        this.transaction = transaction;
        this.sql = transaction.sql();
    }

    /** Gives the definitions their ids. */
    List<Partition> draft(List<PartitionDefinition> definitions) {
        return draft(definitions, Partition.FIRST_VERSION);
    }

    /** The same, with the visible version of those that state none. */
    List<Partition> draft(List<PartitionDefinition> definitions, long firstVersion) {
        Tablets.requireWithinLimit(definitions);
        long id = Sequence.PARTITION.take(sql, definitions.size());
        List<Partition> partitions = new ArrayList<>();
        for (PartitionDefinition definition : definitions) {
            Map<String, String> own = definition.properties();
            long version = own.containsKey(TableProperty.VERSION_INFO.name())
                    ? TableProperty.VERSION_INFO.valueIn(own)
                    : firstVersion;
            partitions.add(Partition.empty(id++, definition.startedAt(transaction.time()), transaction.time())
                    .visibleAs(version, transaction.time()));
        }
        return partitions;
    }

    void insert(Table table, List<Partition> partitions) {
        long descriptor = Sequence.STORAGE_DESCRIPTOR.take(sql, partitions.size());
        for (Partition partition : partitions) {
            insert(table, partition, descriptor++);
        }
        transaction.placements().add(table, partitions);
    }

    /** Their newest files retire, and are kept until the given time. */
    void delete(Table table, List<Partition> partitions, Instant keepUntil) {
        for (Partition partition : partitions) {
            sql.update("""
                    UPDATE `TARN_FILES` SET `TO_VERSION` = coalesce(`TO_VERSION`, ?),
                        `KEEP_UNTIL_MILLIS` = CASE WHEN `TO_VERSION` IS NULL THEN ? ELSE 0 END WHERE `PART_ID` = ?
                    """, transaction.version(), keepUntil.toEpochMilli(), partition.id());
            sql.update(
                    "DELETE FROM `SDS` WHERE `SD_ID` = (SELECT `SD_ID` FROM `PARTITIONS` WHERE `PART_ID` = ?)",
                    partition.id());
            sql.update("DELETE FROM `PARTITIONS` WHERE `PART_ID` = ?", partition.id());
        }
        if (!partitions.isEmpty()) {
            History.cut(transaction, table.id());
            Leftovers.addManifests(sql, table.id());
        }
    }

    /** Adds a partition that takes over the files which another had when it was deleted. */
    void adopt(Table table, PartitionDefinition definition, long deletedId, long deletedVersion) {
        List<Partition> added = draft(List.of(definition));
        insert(table, added);
        transaction.placements().adopters.add(added.get(0).id());
        sql.update("""
                UPDATE `TARN_FILES` SET `PART_ID` = ?, `FROM_VERSION` = ?, `TO_VERSION` = NULL, `KEEP_UNTIL_MILLIS` = 0
                WHERE `PART_ID` = ? AND `TO_VERSION` = ?
                """, added.get(0).id(), transaction.version(), deletedId, deletedVersion);
        // No reader can advance to this from an older state, since the files' deleted rows predate it.
        History.cut(transaction, table.id());
    }

    void setProperties(Table table, long id, PartitionDefinition definition) {
        sql.update("DELETE FROM `PARTITION_PARAMS` WHERE `PART_ID` = ?", id);
        Parameters.PARTITION.insert(
                sql, id, definition.startedAt(transaction.time()).properties());
        transaction.placements().change(table, definition);
    }

    void rename(long id, String name) {
        sql.update("UPDATE `PARTITIONS` SET `PART_NAME` = ? WHERE `PART_ID` = ?", Names.fold(name), id);
        sql.update("UPDATE `TARN_PARTITIONS` SET `TYPED_NAME` = ? WHERE `PART_ID` = ?", name, id);
    }

    private void insert(Table table, Partition partition, long descriptor) {
        PartitionDefinition definition = partition.definition();
        Descriptors.insertForPartition(sql, descriptor, table.id(), definition.buckets());
        sql.insert(
                "PARTITIONS",
                "PART_ID, TBL_ID, PART_NAME, SD_ID, CREATE_TIME",
                partition.id(),
                table.id(),
                Names.fold(definition.name()),
                descriptor,
                transaction.seconds());
        sql.insert(
                "TARN_PARTITIONS",
                "PART_ID, TYPED_NAME, BOUNDS",
                partition.id(),
                definition.name(),
                Encodings.encode(definition.bounds()));
        Parameters.PARTITION.insert(sql, partition.id(), definition.properties());
        sql.insert(
                "TARN_PARTITION_VERSIONS",
                "PART_ID, VERSION, TBL_ID, VISIBLE_VERSION, COMMIT_MILLIS",
                partition.id(),
                transaction.version(),
                table.id(),
                partition.visibleVersion(),
                transaction.time().toEpochMilli());
    }
}

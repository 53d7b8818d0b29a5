package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.StorageDescriptor.Details;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stores the descriptors of one table and its partitions. Equal lists of columns are stored once, and so are SerDes. */
final class DescriptorWriter {
    private final Sql sql;
    private final Map<List<HiveColumn>, Long> columnIds = new HashMap<>();
    private final Map<SerDe, Long> serdeIds = new HashMap<>();

    DescriptorWriter(Sql sql) {
        this.sql = sql;
    }

    DescriptorWriter(Sql sql, StoredTable table) {
        this(sql);
        columnIds.put(table.table().storage().columns(), table.descriptor().columnsId());
        serdeIds.put(table.table().storage().serde(), table.descriptor().serdeId());
    }

    /** Gives the first of their ids, which are in a row. */
    long insert(List<StorageDescriptor> descriptors) {
        long first = Sequence.STORAGE_DESCRIPTOR.take(sql, descriptors.size());
        Map<Long, Details> details = new HashMap<>();
        long id = first;
        for (StorageDescriptor descriptor : descriptors) {
            boolean detailed = !descriptor.details().equals(Details.NONE);
            if (detailed) {
                details.put(id, descriptor.details());
            }
            sql.insert(
                    "SDS",
                    "SD_ID, CD_ID, SERDE_ID, LOCATION, INPUT_FORMAT, OUTPUT_FORMAT, IS_COMPRESSED, NUM_BUCKETS, IS_STOREDASSUBDIRECTORIES, HAS_DETAILS",
                    id++,
                    columnsId(descriptor.columns()),
                    serdeIds.computeIfAbsent(descriptor.serde(), this::insertSerde),
                    descriptor.location(),
                    descriptor.inputFormat(),
                    descriptor.outputFormat(),
                    descriptor.compressed(),
                    descriptor.buckets(),
                    descriptor.subdirectories(),
                    detailed);
        }
        DetailRows.insert(sql, details);
        return first;
    }

    /** Gives a table's columns to all its partitions. */
    static void cascade(Sql sql, long tableId) {
        String ofPartitions = " WHERE `SD_ID` IN (SELECT `SD_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?)";
        List<Long> old = sql.numbers("SELECT DISTINCT `CD_ID` FROM `SDS`" + ofPartitions, tableId);
        if (!old.isEmpty()) {
            long columns =
                    sql.number("SELECT `CD_ID` FROM `TBLS` JOIN `SDS` USING (`SD_ID`) WHERE `TBL_ID` = ?", tableId);
            sql.update("UPDATE `SDS` SET `CD_ID` = ?" + ofPartitions, columns, tableId);
            deleteUnused(sql, "CDS", "CD_ID", old);
        }
    }

    /** With the columns and SerDes that only they used. */
    static void delete(Sql sql, Collection<Long> descriptors) {
        if (descriptors.isEmpty()) {
            return;
        }
        Set<Long> columns = new HashSet<>();
        Set<Long> serdes = new HashSet<>();
        sql.each(
                "SELECT DISTINCT `CD_ID`, `SERDE_ID` FROM `SDS` WHERE `SD_ID` IN (?...)",
                row -> {
                    columns.add(row.getLong(1));
                    serdes.add(row.getLong(2));
                },
                descriptors);
        sql.update("DELETE FROM `SDS` WHERE `SD_ID` IN (?...)", descriptors);
        deleteUnused(sql, "CDS", "CD_ID", columns);
        deleteUnused(sql, "SERDES", "SERDE_ID", serdes);
    }

    private static void deleteUnused(Sql sql, String table, String key, Collection<Long> ids) {
        String unused =
                "DELETE FROM `%1$s` WHERE `%2$s` IN (?...) AND NOT EXISTS (SELECT 1 FROM `SDS` s WHERE s.`%2$s` = `%1$s`.`%2$s`)";
        sql.update(unused.formatted(table, key), ids);
    }

    private long columnsId(List<HiveColumn> columns) {
        return columnIds.computeIfAbsent(columns, this::insertColumns);
    }

    private long insertColumns(List<HiveColumn> columns) {
        HiveRules.checkDistinct(columns);
        long id = Sequence.COLUMN_DESCRIPTOR.next(sql);
        sql.insert("CDS", "CD_ID", id);
        int place = 0;
        for (HiveColumn column : columns) {
            sql.insert(
                    "COLUMNS_V2",
                    "CD_ID, INTEGER_IDX, COLUMN_NAME, TYPE_NAME, COMMENT",
                    id,
                    place++,
                    column.name(),
                    column.type(),
                    column.comment());
        }
        return id;
    }

    private long insertSerde(SerDe serde) {
        long id = Sequence.SERDE.next(sql);
        sql.insert(
                "SERDES",
                "SERDE_ID, NAME, SLIB, DESCRIPTION, SERIALIZER_CLASS, DESERIALIZER_CLASS, SERDE_TYPE",
                id,
                serde.name(),
                serde.library(),
                serde.description(),
                serde.serializer(),
                serde.deserializer(),
                serde.type());
        Pairs.SERDE_PARAMS.insert(sql, Map.of(id, serde.parameters()));
        return id;
    }
}

package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Partitions of Hive's kind as rows and back. */
final class PartitionRows {
    /** @param descriptorId 0 without one */
    record Stored(long id, String name, long descriptorId, HivePartition partition) {}

    private record Row(long id, String name, DescriptorRow descriptor, long createTime, long lastAccessTime) {}

    private PartitionRows() {}

    /** In order. A negative limit is none. */
    static List<String> names(Sql sql, StoredTable table, Selection selection, int most) {
        List<String> names = new ArrayList<>();
        PartitionQuery.run(
                sql,
                table,
                selection,
                most,
                "SELECT p.`PART_NAME` FROM `PARTITIONS` p",
                row -> names.add(row.getString(1)));
        Collections.sort(names);
        return first(names, most);
    }

    /** In order of name. */
    static List<Stored> read(Sql sql, StoredTable table, Selection selection, int most) {
        List<Row> found = new ArrayList<>();
        String select = "SELECT " + DescriptorRow.COLUMNS
                + ", p.`PART_ID`, p.`PART_NAME`, p.`CREATE_TIME`, p.`LAST_ACCESS_TIME`"
                + " FROM `PARTITIONS` p LEFT JOIN `SDS` s ON s.`SD_ID` = p.`SD_ID`";
        int at = DescriptorRow.WIDTH;
        PartitionQuery.run(
                sql,
                table,
                selection,
                most,
                select,
                row -> found.add(new Row(
                        row.getLong(at + 1),
                        row.getString(at + 2),
                        DescriptorRow.read(row),
                        row.getLong(at + 3),
                        row.getLong(at + 4))));
        found.sort(Comparator.comparing(Row::name));
        List<Row> rows = first(found, most);
        Map<Long, StorageDescriptor> descriptors = DescriptorRow.complete(
                sql,
                rows.stream().map(Row::descriptor).filter(row -> row.id() != 0).toList(),
                table);
        Map<Long, Map<String, String>> parameters =
                Pairs.PARTITION_PARAMS.read(sql, rows.stream().map(Row::id).toList());
        // A name tells the values, but does not tell an empty one from NULL.
        Map<Long, List<String>> unclear = values(
                sql,
                rows.stream()
                        .filter(row -> row.name().contains(PartitionNames.NULL))
                        .map(Row::id)
                        .toList());
        return rows.stream()
                .map(row -> new Stored(
                        row.id(),
                        row.name(),
                        row.descriptor().id(),
                        new HivePartition(
                                unclear.containsKey(row.id())
                                        ? unclear.get(row.id())
                                        : PartitionNames.values(row.name()),
                                descriptors.get(row.descriptor().id()),
                                parameters.getOrDefault(row.id(), Map.of()),
                                row.createTime(),
                                row.lastAccessTime())))
                .toList();
    }

    /** The keys are their names. */
    static void insert(Sql sql, StoredTable table, Map<String, HivePartition> partitions) {
        long id = Sequence.PARTITION.take(sql, partitions.size());
        List<StorageDescriptor> descriptors = partitions.values().stream()
                .map(HivePartition::storage)
                .filter(Objects::nonNull)
                .toList();
        long descriptor = new DescriptorWriter(sql, table).insert(descriptors);
        Map<Long, List<String>> values = new LinkedHashMap<>();
        Map<Long, Map<String, String>> parameters = new LinkedHashMap<>();
        for (Map.Entry<String, HivePartition> named : partitions.entrySet()) {
            HivePartition partition = named.getValue();
            values.put(id, partition.values());
            parameters.put(id, partition.parameters());
            sql.insert(
                    "PARTITIONS",
                    "PART_ID, TBL_ID, PART_NAME, SD_ID, CREATE_TIME, LAST_ACCESS_TIME",
                    id++,
                    table.id(),
                    named.getKey(),
                    partition.storage() == null ? null : descriptor++,
                    partition.createTime(),
                    partition.lastAccessTime());
        }
        insertValues(sql, table.id(), table.keys(), values);
        Pairs.PARTITION_PARAMS.insert(sql, parameters);
    }

    /** The ids stay, and with them the statistics and the privileges. */
    static void update(Sql sql, StoredTable table, List<Stored> old, List<HivePartition> partitions) {
        List<StorageDescriptor> changed = IntStream.range(0, old.size())
                .filter(i -> hasNewStorage(old.get(i), partitions.get(i)))
                .mapToObj(i -> Objects.requireNonNull(partitions.get(i).storage()))
                .toList();
        long next = new DescriptorWriter(sql, table).insert(changed);
        List<Long> replaced = new ArrayList<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        Map<Long, List<String>> values = new HashMap<>();
        Map<Long, Map<String, String>> parameters = new HashMap<>();
        for (int i = 0; i < old.size(); i++) {
            Stored was = old.get(i);
            HivePartition now = partitions.get(i);
            parameters.put(was.id(), now.parameters());
            if (!now.values().equals(was.partition().values())) {
                values.put(was.id(), now.values());
            }
            long descriptor = was.descriptorId();
            if (hasNewStorage(was, now)) {
                replaced.add(descriptor);
                descriptor = next++;
            }
            rows.add(new @Nullable Object[] {
                PartitionNames.of(table.keys(), now.values()),
                descriptor == 0 ? null : descriptor,
                now.createTime(),
                now.lastAccessTime(),
                was.id()
            });
        }
        sql.updateEach("""
                UPDATE `PARTITIONS` SET `PART_NAME` = ?, `SD_ID` = ?, `CREATE_TIME` = ?, `LAST_ACCESS_TIME` = ?,
                    `REVISION` = `REVISION` + 1
                WHERE `PART_ID` = ?
                """, rows);
        DescriptorWriter.delete(sql, replaced);
        replaceValues(sql, table.id(), table.keys(), values);
        Pairs.PARTITION_PARAMS.replace(sql, parameters);
    }

    private static boolean hasNewStorage(Stored was, HivePartition now) {
        return now.storage() != null && !now.storage().equals(was.partition().storage());
    }

    static void delete(Sql sql, List<Stored> partitions) {
        sql.update(
                "DELETE FROM `PARTITIONS` WHERE `PART_ID` IN (?...)",
                partitions.stream().map(Stored::id).toList());
        DescriptorWriter.delete(
                sql, partitions.stream().map(Stored::descriptorId).toList());
    }

    /** Makes the values compare by the types of these keys. */
    static void retype(Sql sql, HiveTable table, List<HiveColumn> keys) {
        List<Long> ids = sql.numbers("SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?", table.id());
        if (!ids.isEmpty() && !HiveRules.names(keys).equals(HiveRules.names(table.partitionKeys()))) {
            throw HiveException.refused(
                    "The partition keys of " + table.name() + " cannot be changed", "Drop its partitions first.");
        }
        replaceValues(sql, table.id(), keys, values(sql, ids));
    }

    private static Map<Long, List<String>> values(Sql sql, List<Long> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        Map<Long, List<String>> values = new HashMap<>();
        sql.each(
                "SELECT `PART_ID`, `PART_KEY_VAL` FROM `PARTITION_KEY_VALS` WHERE `PART_ID` IN (?...) ORDER BY `INTEGER_IDX`",
                row -> values.computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                        .add(row.getString(2)),
                ids);
        return values;
    }

    private static void replaceValues(
            Sql sql, long tableId, List<HiveColumn> keys, Map<Long, List<String>> byPartition) {
        sql.update("DELETE FROM `PARTITION_KEY_VALS` WHERE `PART_ID` IN (?...)", byPartition.keySet());
        insertValues(sql, tableId, keys, byPartition);
    }

    private static void insertValues(
            Sql sql, long tableId, List<HiveColumn> keys, Map<Long, List<String>> byPartition) {
        List<KeyType> types = keys.stream().map(KeyType::of).toList();
        byPartition.forEach((id, values) -> {
            for (int i = 0; i < values.size(); i++) {
                sql.insert(
                        "PARTITION_KEY_VALS",
                        "PART_ID, INTEGER_IDX, PART_KEY_VAL, TBL_ID, NUMBER",
                        id,
                        i,
                        values.get(i),
                        tableId,
                        types.get(i).number(values.get(i)));
            }
        });
    }

    static <T> List<T> first(List<T> all, int most) {
        return most < 0 || all.size() <= most ? all : all.subList(0, most);
    }
}

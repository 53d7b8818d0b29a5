package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.StorageDescriptor.Details;
import dev.tarn.catalog.hive.StorageDescriptor.Order;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The parameters, bucketing, sorting and skew of storage descriptors, as rows and back. */
final class DetailRows {
    private DetailRows() {}

    static void insert(Sql sql, Map<Long, Details> byDescriptor) {
        Map<Long, Map<String, String>> parameters = new HashMap<>();
        byDescriptor.forEach((id, details) -> {
            parameters.put(id, details.parameters());
            insertAll(sql, "BUCKETING_COLS", "SD_ID, INTEGER_IDX, BUCKET_COL_NAME", id, details.bucketColumns());
            insertAll(sql, "SKEWED_COL_NAMES", "SD_ID, INTEGER_IDX, SKEWED_COL_NAME", id, details.skewedColumns());
            int place = 0;
            for (Order sort : details.sortColumns()) {
                sql.insert(
                        "SORT_COLS",
                        "SD_ID, INTEGER_IDX, COLUMN_NAME, ORDER",
                        id,
                        place++,
                        sort.column(),
                        sort.order());
            }
            place = 0;
            for (List<String> values : details.skewedValues()) {
                sql.insert(
                        "SKEWED_VALUES",
                        "SD_ID_OID, STRING_LIST_ID_EID, INTEGER_IDX",
                        id,
                        insertList(sql, id, values),
                        place++);
            }
            details.skewedLocations()
                    .forEach((values, location) -> sql.insert(
                            "SKEWED_COL_VALUE_LOC_MAP",
                            "SD_ID, STRING_LIST_ID_KID, LOCATION",
                            id,
                            insertList(sql, id, values),
                            location));
        });
        Pairs.SD_PARAMS.insert(sql, parameters);
    }

    static Map<Long, Details> read(Sql sql, Collection<Long> descriptors) {
        if (descriptors.isEmpty()) {
            return Map.of();
        }
        Map<Long, Map<String, String>> parameters = Pairs.SD_PARAMS.read(sql, descriptors);
        Map<Long, Details> found = new HashMap<>();
        for (long id : descriptors) {
            found.put(
                    id,
                    new Details(
                            parameters.getOrDefault(id, Map.of()),
                            new ArrayList<>(),
                            new ArrayList<>(),
                            new ArrayList<>(),
                            new ArrayList<>(),
                            new HashMap<>()));
        }
        Sql.Reader<Details> owner = row -> Objects.requireNonNull(found.get(row.getLong(1)));
        String inOrder = "SELECT `SD_ID`, %s FROM `%s` WHERE `SD_ID` IN (?...) ORDER BY `INTEGER_IDX`";
        sql.each(
                inOrder.formatted("`BUCKET_COL_NAME`", "BUCKETING_COLS"),
                row -> owner.read(row).bucketColumns().add(row.getString(2)),
                descriptors);
        sql.each(
                inOrder.formatted("`COLUMN_NAME`, `ORDER`", "SORT_COLS"),
                row -> owner.read(row).sortColumns().add(new Order(row.getString(2), row.getInt(3))),
                descriptors);
        sql.each(
                inOrder.formatted("`SKEWED_COL_NAME`", "SKEWED_COL_NAMES"),
                row -> owner.read(row).skewedColumns().add(row.getString(2)),
                descriptors);
        readSkewedLists(sql, descriptors, owner);
        return found;
    }

    private static void readSkewedLists(Sql sql, Collection<Long> descriptors, Sql.Reader<Details> owner) {
        Map<Long, List<String>> lists = new HashMap<>();
        sql.each(
                """
                SELECT `STRING_LIST_ID`, `STRING_LIST_VALUE`
                FROM `SKEWED_STRING_LIST` JOIN `SKEWED_STRING_LIST_VALUES` USING (`STRING_LIST_ID`)
                WHERE `SD_ID` IN (?...) ORDER BY `INTEGER_IDX`
                """,
                row -> lists.computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                        .add(row.getString(2)),
                descriptors);
        sql.each(
                """
                SELECT l.`SD_ID`, `STRING_LIST_ID`, m.`LOCATION` FROM `SKEWED_STRING_LIST` l
                LEFT JOIN `SKEWED_VALUES` v ON `STRING_LIST_ID_EID` = `STRING_LIST_ID`
                LEFT JOIN `SKEWED_COL_VALUE_LOC_MAP` m ON `STRING_LIST_ID_KID` = `STRING_LIST_ID`
                WHERE l.`SD_ID` IN (?...) ORDER BY v.`INTEGER_IDX`
                """,
                row -> {
                    List<String> values = lists.getOrDefault(row.getLong(2), List.of());
                    String location = row.getString(3);
                    if (location == null) {
                        owner.read(row).skewedValues().add(values);
                    } else {
                        owner.read(row).skewedLocations().put(values, location);
                    }
                },
                descriptors);
    }

    private static long insertList(Sql sql, long descriptor, List<String> values) {
        long id = Sequence.STRING_LIST.next(sql);
        sql.insert("SKEWED_STRING_LIST", "STRING_LIST_ID, SD_ID", id, descriptor);
        insertAll(sql, "SKEWED_STRING_LIST_VALUES", "STRING_LIST_ID, INTEGER_IDX, STRING_LIST_VALUE", id, values);
        return id;
    }

    private static void insertAll(Sql sql, String table, String columns, long owner, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            sql.insert(table, columns, owner, i, values.get(i));
        }
    }
}

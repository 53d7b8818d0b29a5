package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.StorageDescriptor.Details;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row of SDS, and the way from many of them to whole descriptors. */
record DescriptorRow(
        long id,
        long columnsId,
        long serdeId,
        @Nullable String location,
        @Nullable String inputFormat,
        @Nullable String outputFormat,
        boolean compressed,
        int buckets,
        boolean subdirectories,
        boolean hasDetails) {
    /** The first columns of a query that calls SDS "s". */
    static final String COLUMNS = """
            s.`SD_ID`, s.`CD_ID`, s.`SERDE_ID`, s.`LOCATION`, s.`INPUT_FORMAT`, s.`OUTPUT_FORMAT`, s.`IS_COMPRESSED`,
            s.`NUM_BUCKETS`, s.`IS_STOREDASSUBDIRECTORIES`, s.`HAS_DETAILS`""";

    static final int WIDTH = 10;

    static DescriptorRow read(ResultSet row) throws SQLException {
        return new DescriptorRow(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getBoolean(7),
                row.getInt(8),
                row.getBoolean(9),
                row.getBoolean(10));
    }

    /** By id. What they share with the table, if one is given, is not read again. */
    static Map<Long, StorageDescriptor> complete(Sql sql, List<DescriptorRow> rows, @Nullable StoredTable table) {
        Map<Long, List<HiveColumn>> columns = new HashMap<>();
        Map<Long, SerDe> serdes = new HashMap<>();
        if (table != null) {
            columns.put(table.descriptor().columnsId(), table.table().storage().columns());
            serdes.put(table.descriptor().serdeId(), table.table().storage().serde());
        }
        List<Long> otherColumns = missing(rows, DescriptorRow::columnsId, columns);
        columns.putAll(otherColumns.isEmpty() ? Map.of() : readColumns(sql, otherColumns));
        List<Long> otherSerdes = missing(rows, DescriptorRow::serdeId, serdes);
        serdes.putAll(otherSerdes.isEmpty() ? Map.of() : readSerdes(sql, otherSerdes));
        Map<Long, Details> details = DetailRows.read(
                sql,
                rows.stream()
                        .filter(DescriptorRow::hasDetails)
                        .map(DescriptorRow::id)
                        .toList());
        Map<Long, StorageDescriptor> complete = new HashMap<>();
        for (DescriptorRow row : rows) {
            complete.put(
                    row.id,
                    new StorageDescriptor(
                            columns.getOrDefault(row.columnsId, List.of()),
                            row.location,
                            row.inputFormat,
                            row.outputFormat,
                            Objects.requireNonNull(serdes.get(row.serdeId)),
                            row.compressed,
                            row.buckets,
                            row.subdirectories,
                            details.getOrDefault(row.id, Details.NONE)));
        }
        return complete;
    }

    private static List<Long> missing(List<DescriptorRow> rows, Function<DescriptorRow, Long> key, Map<Long, ?> known) {
        return rows.stream()
                .map(key)
                .filter(id -> !known.containsKey(id))
                .distinct()
                .toList();
    }

    private static Map<Long, List<HiveColumn>> readColumns(Sql sql, List<Long> ids) {
        Map<Long, List<HiveColumn>> found = new HashMap<>();
        sql.each(
                "SELECT `CD_ID`, `COLUMN_NAME`, `TYPE_NAME`, `COMMENT` FROM `COLUMNS_V2` WHERE `CD_ID` IN (?...) ORDER BY `INTEGER_IDX`",
                row -> found.computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                        .add(new HiveColumn(row.getString(2), row.getString(3), row.getString(4))),
                ids);
        found.replaceAll((id, columns) -> List.copyOf(columns));
        return found;
    }

    private static Map<Long, SerDe> readSerdes(Sql sql, List<Long> ids) {
        Map<Long, Map<String, String>> parameters = Pairs.SERDE_PARAMS.read(sql, ids);
        Map<Long, SerDe> found = new HashMap<>();
        sql.each(
                """
                SELECT `SERDE_ID`, `NAME`, `SLIB`, `DESCRIPTION`, `SERIALIZER_CLASS`, `DESERIALIZER_CLASS`, `SERDE_TYPE`
                FROM `SERDES` WHERE `SERDE_ID` IN (?...)
                """,
                row -> found.put(
                        row.getLong(1),
                        new SerDe(
                                row.getString(2),
                                row.getString(3),
                                parameters.getOrDefault(row.getLong(1), Map.of()),
                                row.getString(4),
                                row.getString(5),
                                row.getString(6),
                                row.getObject(7) == null ? null : row.getInt(7))),
                ids);
        return found;
    }
}

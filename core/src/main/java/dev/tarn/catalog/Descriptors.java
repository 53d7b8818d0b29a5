package dev.tarn.catalog;

import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.ColumnDefault;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Hive's storage descriptors and their columns. A table's partitions share its columns and its SerDe. */
final class Descriptors {
    // Not Parquet's: an engine that read the directory as plain Parquet would count retired and unfinished files.
    private static final String SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
    private static final int NO_BUCKETS = -1;

    private Descriptors() {}

    static long insertForTable(Sql sql, Table table) {
        long serde = Sequence.SERDE.next(sql);
        sql.insert("SERDES", "SERDE_ID, SLIB", serde, SERDE);
        long id = Sequence.STORAGE_DESCRIPTOR.next(sql);
        sql.insert(
                "SDS",
                "SD_ID, CD_ID, SERDE_ID, LOCATION, NUM_BUCKETS",
                id,
                insertColumns(sql, table.definition().columns(), true),
                serde,
                Layout.table(table.id()),
                table.definition().distribution().buckets());
        return id;
    }

    static long insertForColumns(Sql sql, List<Column> columns) {
        return insertBare(sql, insertColumns(sql, columns, true));
    }

    /** It only names the column, which the table's descriptor defines. */
    static long insertForIndex(Sql sql, Column column) {
        return insertBare(sql, insertColumns(sql, List.of(column), false));
    }

    static void insertForPartition(Sql sql, long id, long tableId, int buckets) {
        sql.update("""
                INSERT INTO `SDS` (`SD_ID`, `NUM_BUCKETS`, `CD_ID`, `SERDE_ID`)
                SELECT ?, ?, `CD_ID`, `SERDE_ID` FROM `TBLS` JOIN `SDS` USING (`SD_ID`) WHERE `TBL_ID` = ?
                """, id, buckets, tableId);
    }

    /** Deletes those of a table or view, its partitions and its indexes. */
    static void deleteAll(Sql sql, long tableId) {
        String owned = """
                FROM `SDS` WHERE `SD_ID` IN (
                    SELECT `SD_ID` FROM `TBLS` WHERE `TBL_ID` = ?
                    UNION ALL SELECT `SD_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ?
                    UNION ALL SELECT `SD_ID` FROM `IDXS` WHERE `ORIG_TBL_ID` = ?)
                """;
        for (String statement : List.of(
                "DELETE FROM `CDS` WHERE `CD_ID` IN (SELECT `CD_ID` " + owned + ")",
                "DELETE FROM `SERDES` WHERE `SERDE_ID` IN (SELECT `SERDE_ID` " + owned + ")",
                "DELETE " + owned)) {
            sql.update(statement, tableId, tableId, tableId);
        }
    }

    /** Gives a table's descriptor, and so those of its partitions, these columns. */
    static void replaceColumns(Sql sql, long descriptor, List<Column> columns) {
        long id = sql.number("SELECT `CD_ID` FROM `SDS` WHERE `SD_ID` = ?", descriptor);
        sql.update("DELETE FROM `COLUMNS_V2` WHERE `CD_ID` = ?", id);
        insertColumns(sql, id, columns, true);
    }

    static void deleteOfIndexes(Sql sql, long tableId) {
        String owned = "FROM `SDS` WHERE `SD_ID` IN (SELECT `SD_ID` FROM `IDXS` WHERE `ORIG_TBL_ID` = ?)";
        sql.update("DELETE FROM `CDS` WHERE `CD_ID` IN (SELECT `CD_ID` " + owned + ")", tableId);
        sql.update("DELETE " + owned, tableId);
    }

    static List<Column> readColumns(Sql sql, long descriptor) {
        return sql.list("""
                SELECT `COLUMN_ID`, `TYPED_NAME`, `EXACT_TYPE`, `IS_NULLABLE`, `DEFAULT_KIND`, `DEFAULT_TEXT`,
                    `AGGREGATION`, `COMMENT`, `BACKFILL`
                FROM `SDS` JOIN `COLUMNS_V2` USING (`CD_ID`) JOIN `TARN_COLUMNS` USING (`CD_ID`, `COLUMN_NAME`)
                WHERE `SD_ID` = ? ORDER BY `INTEGER_IDX`
                """, Descriptors::readColumn, descriptor);
    }

    /** The nearest type that Hive has. Text stands in for those that it lacks. */
    static String hiveType(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DECIMAL, FLOAT, DOUBLE, DATE, CHAR, VARCHAR ->
                type.toString();
            case DATETIME, TIMESTAMPTZ -> "timestamp";
            case VARBINARY -> "binary";
            case ARRAY, MAP, STRUCT ->
                type.children().stream()
                        .map(child ->
                                (type.is(DataType.Kind.STRUCT) ? child.name() + ":" : "") + hiveType(child.type()))
                        .collect(Collectors.joining(",", Names.fold(type.kind().name()) + "<", ">"));
            default -> "string";
        };
    }

    private static Column readColumn(ResultSet row) throws SQLException {
        String defaultKind = row.getString(5);
        return new Column(
                row.getInt(1),
                row.getString(2),
                Encodings.decodeType(row.getBytes(3)),
                row.getBoolean(4),
                defaultKind == null
                        ? null
                        : new ColumnDefault(ColumnDefault.Kind.valueOf(defaultKind), row.getString(6)),
                Aggregation.valueOf(row.getString(7)),
                row.getString(8),
                row.getString(9));
    }

    private static long insertBare(Sql sql, long columns) {
        long id = Sequence.STORAGE_DESCRIPTOR.next(sql);
        sql.insert("SDS", "SD_ID, CD_ID, NUM_BUCKETS", id, columns, NO_BUCKETS);
        return id;
    }

    private static long insertColumns(Sql sql, List<Column> columns, boolean inFull) {
        long id = Sequence.COLUMN_DESCRIPTOR.next(sql);
        sql.insert("CDS", "CD_ID", id);
        insertColumns(sql, id, columns, inFull);
        return id;
    }

    private static void insertColumns(Sql sql, long id, List<Column> columns, boolean inFull) {
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            sql.insert(
                    "COLUMNS_V2",
                    "CD_ID, COLUMN_NAME, TYPE_NAME, COMMENT, INTEGER_IDX",
                    id,
                    Names.fold(column.name()),
                    hiveType(column.type()),
                    inFull ? column.comment() : null,
                    i);
            if (inFull) {
                insertDetails(sql, id, column);
            }
        }
    }

    private static void insertDetails(Sql sql, long columns, Column column) {
        ColumnDefault fallback = column.defaultValue();
        sql.insert(
                "TARN_COLUMNS",
                "CD_ID, COLUMN_NAME, TYPED_NAME, COLUMN_ID, EXACT_TYPE, IS_NULLABLE, DEFAULT_KIND, DEFAULT_TEXT, AGGREGATION, BACKFILL",
                columns,
                Names.fold(column.name()),
                column.name(),
                column.id(),
                Encodings.encode(column.type()),
                column.nullable(),
                fallback == null ? null : fallback.kind().name(),
                fallback == null ? null : fallback.text(),
                column.aggregation().name(),
                column.backfill());
    }
}

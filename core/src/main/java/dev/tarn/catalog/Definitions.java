package dev.tarn.catalog;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.tarn.catalog.hive.HiveStatistics;
import dev.tarn.schema.CalendarUnit;
import dev.tarn.schema.Column;
import dev.tarn.schema.Distribution;
import dev.tarn.schema.IndexDefinition;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.Partitioning;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A table's definition as rows, and back. */
final class Definitions {
    private static final int ASCENDING = 1;

    private Definitions() {}

    static void insert(Transaction transaction, Table table, long descriptor) {
        Sql sql = transaction.sql();
        TableDefinition definition = table.definition();
        sql.insert(
                "TARN_TABLES",
                "TBL_ID, KEY_MODEL, SHORT_KEY_COUNT, PARTITIONING, IS_AUTO, AUTO_UNIT, SCHEMA_VERSION, LAST_ID, CLUSTER_IDS",
                table.id(),
                definition.keyModel().name(),
                definition.shortKeyCount(),
                definition.partitioning().kind().name(),
                definition.partitioning().auto(),
                Objects.toString(definition.partitioning().autoUnit(), null),
                table.schemaVersion(),
                definition.lastId(),
                Joiner.on(',').join(definition.clusterIds()));
        insertParts(transaction, table, descriptor);
    }

    static void replace(Transaction transaction, Table table) {
        Sql sql = transaction.sql();
        TableDefinition definition = table.definition();
        long id = table.id();
        long descriptor = sql.number("SELECT `SD_ID` FROM `TBLS` WHERE `TBL_ID` = ?", id);
        sql.update(
                "UPDATE `TARN_TABLES` SET `SHORT_KEY_COUNT` = ?, `SCHEMA_VERSION` = ?, `LAST_ID` = ? WHERE `TBL_ID` = ?",
                definition.shortKeyCount(),
                table.schemaVersion(),
                definition.lastId(),
                id);
        sql.update(
                "UPDATE `SDS` SET `NUM_BUCKETS` = ? WHERE `SD_ID` = ?",
                definition.distribution().buckets(),
                descriptor);
        for (Column old : Descriptors.readColumns(sql, descriptor)) {
            if (definition.columns().stream()
                    .noneMatch(column -> column.id() == old.id()
                            && column.type().equals(old.type())
                            && Names.same(column.name(), old.name()))) {
                HiveStatistics.forget(sql, id, folded(old));
            }
        }
        Descriptors.replaceColumns(sql, descriptor, definition.columns());
        Descriptors.deleteOfIndexes(sql, id);
        sql.update("DELETE FROM `IDXS` WHERE `ORIG_TBL_ID` = ?", id);
        for (String part : List.of("TABLE_PARAMS", "PARTITION_KEYS", "TARN_ROLLUPS")) {
            sql.update("DELETE FROM `" + part + "` WHERE `TBL_ID` = ?", id);
        }
        for (String part : List.of("SORT_COLS", "BUCKETING_COLS")) {
            sql.update("DELETE FROM `" + part + "` WHERE `SD_ID` = ?", descriptor);
        }
        insertParts(transaction, table, descriptor);
    }

    private static void insertParts(Transaction transaction, Table table, long descriptor) {
        Sql sql = transaction.sql();
        TableDefinition definition = table.definition();
        Rollups.insert(sql, table.id(), definition.rollups());
        Parameters.TABLE.insert(sql, table.id(), definition.properties(), definition.comment());
        int place = 0;
        for (Column key : definition.keyColumns()) {
            sql.insert(
                    "SORT_COLS", "SD_ID, COLUMN_NAME, ORDER, INTEGER_IDX", descriptor, folded(key), ASCENDING, place++);
        }
        place = 0;
        for (Column hashed : definition.hashColumns()) {
            sql.insert("BUCKETING_COLS", "SD_ID, BUCKET_COL_NAME, INTEGER_IDX", descriptor, folded(hashed), place++);
        }
        place = 0;
        for (Column key : definition.partitionColumns()) {
            String type = Descriptors.hiveType(key.type());
            sql.insert(
                    "PARTITION_KEYS",
                    "TBL_ID, PKEY_NAME, PKEY_TYPE, INTEGER_IDX",
                    table.id(),
                    folded(key),
                    type,
                    place++);
        }
        for (IndexDefinition index : definition.indexes()) {
            insertIndex(transaction, table, index);
        }
    }

    static TableDefinition read(Sql sql, long tableId, long descriptor) {
        List<Column> columns = Descriptors.readColumns(sql, descriptor);
        Map<String, Integer> ids = new HashMap<>();
        for (Column column : columns) {
            ids.put(folded(column), column.id());
        }
        Sql.Reader<Integer> columnId = row -> Objects.requireNonNull(ids.get(row.getString(1)));
        List<Integer> hashed = sql.list(
                "SELECT `BUCKET_COL_NAME` FROM `BUCKETING_COLS` WHERE `SD_ID` = ? ORDER BY `INTEGER_IDX`",
                columnId,
                descriptor);
        List<Integer> partitioned = sql.list(
                "SELECT `PKEY_NAME` FROM `PARTITION_KEYS` WHERE `TBL_ID` = ? ORDER BY `INTEGER_IDX`",
                columnId,
                tableId);
        List<IndexDefinition> indexes = readIndexes(sql, tableId, columnId);
        List<RollupDefinition> rollups = Rollups.read(sql, tableId);
        Parameters.Found parameters = Parameters.TABLE.readWhere(sql, "= ?", tableId);
        Sql.Reader<TableDefinition> definition = row -> new TableDefinition(
                columns,
                KeyModel.valueOf(row.getString(1)),
                row.getInt(2),
                row.getInt(3),
                new Partitioning(
                        Partitioning.Kind.valueOf(row.getString(4)),
                        partitioned,
                        row.getBoolean("IS_AUTO"),
                        row.getString("AUTO_UNIT") == null ? null : CalendarUnit.valueOf(row.getString("AUTO_UNIT"))),
                new Distribution(hashed, row.getInt(5)),
                indexes,
                parameters.commentOf(tableId),
                parameters.withoutComment(tableId),
                rollups,
                row.getInt(6),
                Splitter.on(',')
                        .omitEmptyStrings()
                        .splitToStream(row.getString("CLUSTER_IDS"))
                        .map(Integer::valueOf)
                        .toList());
        return sql.list("""
                SELECT `KEY_MODEL`, (SELECT count(*) FROM `SORT_COLS` k WHERE k.`SD_ID` = d.`SD_ID`),
                    `SHORT_KEY_COUNT`, `PARTITIONING`, `NUM_BUCKETS`, `LAST_ID`, `IS_AUTO`, `AUTO_UNIT`, `CLUSTER_IDS`
                FROM `TARN_TABLES`, `SDS` d WHERE `TBL_ID` = ? AND d.`SD_ID` = ?
                """, definition, tableId, descriptor).get(0);
    }

    static ViewDefinition readView(Sql sql, long id, long descriptor) {
        List<Column> columns = Descriptors.readColumns(sql, descriptor);
        String comment = Parameters.TABLE.readWhere(sql, "= ?", id).commentOf(id);
        Sql.Reader<ViewDefinition> definition =
                row -> new ViewDefinition(row.getString(1), row.getString(2), row.getString(3), columns, comment);
        return sql.list("""
                SELECT `VIEW_ORIGINAL_TEXT`, `CURRENT_DATABASE`, `SQL_MODE`
                FROM `TBLS` JOIN `TARN_VIEWS` USING (`TBL_ID`) WHERE `TBL_ID` = ?
                """, definition, id).get(0);
    }

    private static void insertIndex(Transaction transaction, Table table, IndexDefinition index) {
        Sql sql = transaction.sql();
        long id = Sequence.INDEX.next(sql);
        sql.insert(
                "IDXS",
                "INDEX_ID, ORIG_TBL_ID, INDEX_NAME, INDEX_HANDLER_CLASS, SD_ID, CREATE_TIME",
                id,
                table.id(),
                index.name(),
                index.kind().name(),
                Descriptors.insertForIndex(sql, table.definition().column(index.columnId())),
                transaction.seconds());
        Parameters.INDEX.insert(sql, id, index.properties(), index.comment());
    }

    private static List<IndexDefinition> readIndexes(Sql sql, long tableId, Sql.Reader<Integer> columnId) {
        Sql.Reader<IndexDefinition> index = row -> {
            long id = row.getLong(2);
            Parameters.Found parameters = Parameters.INDEX.readWhere(sql, "= ?", id);
            return new IndexDefinition(
                    row.getString(3),
                    columnId.read(row),
                    IndexDefinition.Kind.valueOf(row.getString(4)),
                    parameters.withoutComment(id),
                    parameters.commentOf(id));
        };
        return sql.list("""
                SELECT `COLUMN_NAME`, `INDEX_ID`, `INDEX_NAME`, `INDEX_HANDLER_CLASS`
                FROM `IDXS` JOIN `SDS` USING (`SD_ID`) JOIN `COLUMNS_V2` USING (`CD_ID`)
                WHERE `ORIG_TBL_ID` = ? ORDER BY `INDEX_ID`
                """, index, tableId);
    }

    private static String folded(Column column) {
        return Names.fold(column.name());
    }
}

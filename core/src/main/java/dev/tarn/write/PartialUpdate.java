package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableModel;
import dev.tarn.types.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Completes the rows of a partial update with the values that their keys have now. */
record PartialUpdate(Table table, List<DataFile> given, Coverage coverage, Defaults defaults) {
    private static final String SIGN = TableModel.DELETE_SIGN.physicalName();
    private static final String IS_KNOWN = "old." + SIGN + " = 0";

    NewRun complete(RunWriter writer) {
        List<Column> keys = table.definition().keyColumns();
        List<Column> all = RunWriter.placedColumns(table);
        List<Column> kept = all.stream().filter(column -> !isGiven(column)).toList();
        String rows = "SELECT %s FROM (%s) AS new LEFT JOIN (%s) AS old ON %s"
                .formatted(
                        ColumnSql.select(all, this::value),
                        writer.reader()
                                .stored(
                                        given,
                                        all.stream().filter(this::isGiven).toList()),
                        writer.reader()
                                .stored(
                                        Overlap.with(given, table),
                                        ColumnSql.with(ColumnSql.with(keys, kept), TableModel.DELETE_SIGN)),
                        ColumnSql.sameKey(keys, "old", "new"));
        return writer.derive(table, rows, given);
    }

    private boolean isGiven(Column column) {
        return column.equals(Address.PARTITION) || given.get(0).columns().containsKey(column.id());
    }

    private String value(Column column) {
        if (column.equals(TableModel.DELETE_SIGN) && coverage == Coverage.PARTIAL_OF_KNOWN_KEYS) {
            String failure =
                    failure("is not in " + table, "Set partial_update_new_key_behavior to APPEND to add such rows.");
            return "CASE WHEN %1$s OR new.%2$s <> 0 THEN new.%2$s ELSE %3$s END".formatted(IS_KNOWN, SIGN, failure);
        }
        if (isGiven(column)) {
            return "new." + column.physicalName();
        }
        // A row that takes a tombstone's place needs its sequence value, or it would lose to it.
        boolean isSequence = table.definition().model().sequence().equals(Optional.of(column));
        String fresh = column.isRequired()
                ? "CASE WHEN new." + SIGN + " = 0 THEN "
                        + failure(
                                "is new, and column '" + column.name() + "' is NOT NULL and has no default value",
                                "Give that column a value too.")
                        + " END"
                : defaults.sql(column);
        return EngineSql.typed(
                "CASE WHEN " + (isSequence ? "old." + SIGN + " IS NOT NULL" : IS_KNOWN) + " THEN old."
                        + column.physicalName() + " ELSE " + fresh + " END",
                column.type());
    }

    private String failure(String complaint, String fix) {
        String key = table.definition().keyColumns().stream()
                .map(column -> "coalesce(CAST(new." + column.physicalName() + " AS VARCHAR), 'NULL')")
                .collect(Collectors.joining(" || ', ' || "));
        return EngineSql.failure(
                ErrorCode.INVALID_VALUE,
                "'The key (' || " + key + " || " + EngineSql.text(") of a partial update " + complaint),
                fix);
    }
}

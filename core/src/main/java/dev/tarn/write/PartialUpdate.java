package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.bind.GeneratedColumns;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Completes the rows of a partial update with the values that their keys have now. */
record PartialUpdate(Table table, List<DataFile> given, Coverage coverage, Defaults defaults) {
    private static final String SIGN = TableModel.DELETE_SIGN.physicalName();
    private static final String IS_KNOWN = "old." + SIGN + " = 0";

    /** Refuses a partial update of these columns that the table cannot take. */
    static void check(Table table, Set<Column> filled, Coverage coverage) {
        TableDefinition definition = table.definition();
        List<Column> generated =
                definition.columns().stream().filter(Column::isGenerated).toList();
        if (!definition.model().mergesOnWrite() || definition.isClustered()) {
            throw refusal(
                    "A partial update needs a UNIQUE table with merge-on-write and without CLUSTER BY, which " + table
                            + " is not",
                    "Write whole rows, or use REPLACE_IF_NOT_NULL in an AGGREGATE table.");
        }
        if (coverage.isFlexible() && !definition.model().allowsFlexibleUpdates()) {
            throw refusal(
                    table + " does not allow flexible partial updates",
                    "Run ALTER TABLE " + table + " ENABLE FEATURE \"UPDATE_FLEXIBLE_COLUMNS\".");
        }
        if (coverage.isFlexible() && !generated.isEmpty()) {
            throw TarnException.unsupported(
                    "A flexible partial update of a table with generated columns", null, "Use UPDATE_FIXED_COLUMNS.");
        }
        requireFilled(definition.keyColumns(), filled, "key columns");
        requireFilled(
                new GeneratedColumns(definition).sourcesOf(generated),
                filled,
                "ordinary columns referenced by generated columns");
    }

    private static void requireFilled(Collection<Column> needed, Set<Column> filled, String kind) {
        for (Column column : needed) {
            if (!filled.contains(column) && !column.isAutoIncrement() && !column.isGenerated()) {
                throw refusal(
                        "Partial update should include all " + kind + ", missing: " + column.name(),
                        "Add it to the list of columns.");
            }
        }
    }

    private static TarnException refusal(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_STATEMENT, reason, fix);
    }

    NewRun complete(RunWriter writer) {
        List<Column> keys = table.definition().keyColumns();
        List<Column> all = RunWriter.placedColumns(table);
        List<Column> kept = all.stream().filter(column -> !isInEveryRow(column)).toList();
        String rows = "SELECT %s FROM (%s) AS new LEFT JOIN (%s) AS old ON %s"
                .formatted(
                        ColumnSql.select(all, this::value),
                        coverage.isFlexible()
                                ? flexible().merged(writer.reader())
                                : writer.reader()
                                        .stored(
                                                given,
                                                all.stream()
                                                        .filter(this::isInEveryRow)
                                                        .toList()),
                        writer.reader()
                                .stored(
                                        Overlap.with(given, table),
                                        ColumnSql.with(ColumnSql.with(keys, kept), TableModel.DELETE_SIGN)),
                        ColumnSql.sameKey(keys, "old", "new"));
        return writer.derive(table, rows, given);
    }

    private FlexibleRows flexible() {
        return new FlexibleRows(table, given, defaults);
    }

    private boolean isInEveryRow(Column column) {
        return column.equals(Address.PARTITION)
                || (coverage.isFlexible()
                        ? column.equals(TableModel.DELETE_SIGN)
                                || table.definition().keyColumns().contains(column)
                        : given.get(0).columns().containsKey(column.id()));
    }

    private String value(Column column) {
        if (column.equals(TableModel.DELETE_SIGN) && coverage.refusesNewKeys()) {
            String failure =
                    failure("is not in " + table, "Set partial_update_new_key_behavior to APPEND to add such rows.");
            return "CASE WHEN %1$s OR new.%2$s <> 0 THEN new.%2$s ELSE %3$s END".formatted(IS_KNOWN, SIGN, failure);
        }
        if (isInEveryRow(column)) {
            return "new." + column.physicalName();
        }
        if (!coverage.isFlexible()) {
            return leftOut(column, IS_KNOWN);
        }
        if (column.equals(TableModel.SKIP_BITMAP)) {
            return flexible().skipped();
        }
        return "CASE WHEN %s THEN new.%s ELSE %s END"
                .formatted(
                        FlexibleRows.flag(column),
                        column.physicalName(),
                        column.renewsOnUpdate()
                                ? defaults.sql(column)
                                : leftOut(column, IS_KNOWN + " AND NOT " + FlexibleRows.REVIVED));
    }

    private String leftOut(Column column, String keepsValues) {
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
                "CASE WHEN " + (isSequence ? "old." + SIGN + " IS NOT NULL" : keepsValues) + " THEN old."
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

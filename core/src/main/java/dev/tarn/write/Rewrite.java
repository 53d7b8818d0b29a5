package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.MergeRule;
import dev.tarn.schema.Column;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableProperty;
import dev.tarn.schema.TypeChanges;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which of a table's indexes a new definition needs new files for, and the writing of those files. */
final class Rewrite {
    private final TableDefinition before;
    private final TableDefinition after;
    private final ZoneId zone;
    private final boolean rewritesTable;
    private final List<RollupDefinition> rebuilt = new ArrayList<>();

    Rewrite(TableDefinition before, TableDefinition after, ZoneId zone) {
        this.before = before;
        this.after = after;
        this.zone = zone;
        this.rewritesTable = !filesServe(before, after);
        for (RollupDefinition rollup : after.rollups()) {
            boolean served = before.rollups().stream()
                    .anyMatch(old -> old.id() == rollup.id()
                            && filesServe(old.definitionIn(before), rollup.definitionIn(after)));
            if (!served || mergesAnew()) {
                rebuilt.add(rollup);
            }
        }
    }

    boolean writesFiles() {
        return rewritesTable || !rebuilt.isEmpty();
    }

    /** Whether the files that this index has now are given up. */
    boolean retires(long indexId) {
        if (indexId == Table.BASE_INDEX) {
            return rewritesTable;
        }
        return after.rollups().stream().noneMatch(rollup -> rollup.id() == indexId && !rebuilt.contains(rollup));
    }

    boolean retiresAny() {
        return writesFiles() || before.rollups().stream().anyMatch(rollup -> retires(rollup.id()));
    }

    /** Where no key may be stored twice and keys may become equal, a partition can only be done in one go. */
    boolean needsWholePartitions() {
        return mergesAnew() && after.model().mergesOnWrite();
    }

    /** The new files, of all indexes that need them, for the rows of these files. */
    List<DataFile> write(Table changed, List<DataFile> inputs, RunWriter writer) {
        List<DataFile> sources = rewritesTable
                ? writer.derive(changed, converted(changed, inputs, writer), inputs)
                        .files()
                : inputs;
        List<DataFile> written = new ArrayList<>(rewritesTable ? sources : List.of());
        for (RollupDefinition rollup : sources.isEmpty() ? List.<RollupDefinition>of() : rebuilt) {
            Table index = changed.index(rollup);
            String rows = RollupRows.of(
                    changed, index, columns -> writer.reader().merged(after, sources, columns), writer.engine());
            written.addAll(writer.derive(index, rows, sources).files());
        }
        return written;
    }

    /** Whether rows that had different keys may now have the same. */
    private boolean mergesAnew() {
        return after.model().merges()
                && !before.keyColumns().stream()
                        .allMatch(key -> sameIn(after, key)
                                .filter(now -> TypeChanges.isLossless(key.type(), now.type()))
                                .isPresent());
    }

    private String converted(Table changed, List<DataFile> inputs, RunWriter writer) {
        List<Column> placed = RunWriter.placedColumns(changed);
        List<Column> wanted = mergesAnew() ? ColumnSql.with(placed, Address.ORDER) : placed;
        List<Column> read = wanted.stream()
                .map(column -> sameIn(before, column).orElse(column))
                .toList();
        String rows = "SELECT %s FROM (%s) AS old"
                .formatted(
                        ColumnSql.select(wanted, column -> converted(column, writer.engine())),
                        writer.reader().merged(before, inputs, read));
        return mergesAnew() ? new MergeRule(after, writer.engine()).merge(rows, wanted, placed) : rows;
    }

    private String converted(Column column, EngineConnection engine) {
        String value = "old." + column.physicalName();
        DataType from = sameIn(before, column).orElse(column).type();
        if (from.equals(column.type())) {
            return value;
        }
        if (from.isNested()) {
            return EngineSql.extended(value, from, column.type());
        }
        String fitted = CastSql.fit(value, from, column.type(), zone, engine);
        String failure = EngineSql.failure(
                ErrorCode.INVALID_VALUE,
                EngineSql.text("Column '" + column.name() + "' cannot become " + column.type() + ": it holds '")
                        + " || left(" + CastSql.cast(value, from, DataType.STRING, zone, engine) + ", "
                        + Misfit.MOST_CHARACTERS_SHOWN + ") || ''''",
                "The table is as it was. Correct or delete those rows first.");
        return "CASE WHEN %s IS NULL AND %s IS NOT NULL THEN %s ELSE %s END"
                .formatted("(" + fitted + ")", value, failure, fitted);
    }

    /** Whether files written for one definition can be read under another. */
    private static boolean filesServe(TableDefinition old, TableDefinition now) {
        if (!ids(old.keyColumns()).equals(ids(now.keyColumns()))) {
            return false;
        }
        if (!TableProperty.LIGHT_SCHEMA_CHANGE.valueIn(now.properties())) {
            return layout(old).equals(layout(now));
        }
        return old.columns().stream()
                .allMatch(column -> sameIn(now, column)
                        .map(same -> reads(column.type(), same, now))
                        .orElse(true));
    }

    /** Whether these files, which may have been written under an older definition, need no checked conversion. */
    static boolean canRead(List<DataFile> files, TableDefinition table) {
        return files.stream()
                .allMatch(file -> table.columns().stream()
                        .allMatch(column ->
                                reads(file.columns().getOrDefault(column.id(), column.type()), column, table)));
    }

    /** Whether a scan may convert stored values of this type. Keys are kept in their own, which their bounds have. */
    private static boolean reads(DataType stored, Column column, TableDefinition table) {
        return stored.equals(column.type())
                || TypeChanges.isLongerText(stored, column.type())
                || (TypeChanges.isLossless(stored, column.type())
                        && !table.keyColumns().contains(column));
    }

    private static List<Map.Entry<Integer, DataType>> layout(TableDefinition table) {
        return table.columns().stream()
                .map(column -> Map.entry(column.id(), column.type()))
                .toList();
    }

    private static List<Integer> ids(List<Column> columns) {
        return columns.stream().map(Column::id).toList();
    }

    private static Optional<Column> sameIn(TableDefinition table, Column column) {
        return table.columns().stream()
                .filter(other -> other.id() == column.id())
                .findAny();
    }
}

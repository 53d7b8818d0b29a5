package dev.tarn.schema;

import com.google.common.collect.ImmutableMap;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules for one column that a table gains, loses or changes, beyond those of CREATE TABLE. */
final class ChangedColumns {
    private ChangedColumns() {}

    static Column added(ColumnDraft draft, boolean isKey, TableDefinition table, ZonedDateTime now) {
        Word name = draft.name();
        Column column = declared(draft, isKey, table, now);
        if (table.column(name.text()).isPresent()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Can not add column which already exists in base table: " + name,
                    name.position(),
                    "Choose another name.");
        }
        if (draft.isAutoIncrement()) {
            throw name.invalid(
                    "Can not add auto-increment column " + name, "Copy the rows into a new table that has it.");
        }
        if (column.isRequired()) {
            throw name.invalid(
                    "Field " + name + " doesn't have a default value, and old rows need one",
                    "Add DEFAULT, or remove NOT NULL.");
        }
        // Each stored part of a row gets the default, so its sum would depend on how many there are.
        if (column.aggregation() == Aggregation.SUM
                && column.defaultAt(now) instanceof Number start
                && start.doubleValue() != 0) {
            throw name.invalid(
                    "The default value of " + name + " with SUM aggregation function must be zero", "Give 0, or none.");
        }
        if (column.aggregation().replaces() && table.distribution().isRandom()) {
            throw name.invalid(
                    "Can not add value column " + name + " with aggregation type " + column.aggregation()
                            + " to a table with random distribution",
                    "Choose another aggregation.");
        }
        return identified(column, table.lastId() + 1, column.name(), backfill(column, now));
    }

    static Column modified(Column old, ColumnDraft draft, boolean isKey, TableDefinition table, ZonedDateTime now) {
        Word name = draft.name();
        if (draft.aggregation() != old.aggregation()) {
            throw name.invalid(
                    "Can not change aggregation type of column " + name, "Repeat what SHOW CREATE TABLE shows.");
        }
        if (isKey && table.model().merges() && !table.keyColumns().contains(old)) {
            throw name.invalid(
                    "Value column " + name + " cannot become a key of a table that merges rows",
                    "Add a new key column.");
        }
        Column column = declared(draft, isKey, table, now);
        TypeChanges.check(old.type(), column.type(), name);
        if (old.nullable() && !column.nullable()) {
            throw name.invalid("Can not change from nullable to non-nullable in column " + name, "Remove NOT NULL.");
        }
        if (old.isAutoIncrement() != column.isAutoIncrement()) {
            throw name.invalid(
                    "Can't modify the auto-increment attribute of column " + name,
                    "Repeat what SHOW CREATE TABLE shows.");
        }
        if (!Objects.equals(old.defaultValue(), column.defaultValue())) {
            ColumnDefault kept = old.defaultValue();
            throw name.invalid(
                    "Can not change default value of column " + name,
                    kept == null ? "Remove DEFAULT." : "Write " + kept.toClauses() + ".");
        }
        if (!old.type().equals(column.type()) && !TypeChanges.isLongerText(old.type(), column.type())) {
            requireNoRole(old, table, "modify", name);
        }
        return identified(column, old.id(), old.name(), old.backfill());
    }

    static void checkDrop(Column column, TableDefinition table, Word name) {
        if (table.keyColumns().contains(column)) {
            if (table.model().isUnique()) {
                throw name.invalid(
                        "Can not drop key column in Unique data model table: " + name,
                        "Copy the rows into a new table.");
            }
            if (table.columns().stream().anyMatch(value -> value.aggregation().replaces())) {
                throw name.invalid(
                        "Can not drop key column when table has value column with REPLACE aggregation method: " + name,
                        "Drop those columns first.");
            }
        }
        requireNoRole(column, table, "drop", name);
    }

    private static void requireNoRole(Column column, TableDefinition table, String verb, Word name) {
        Map<String, List<Column>> roles = ImmutableMap.of(
                "partition", table.partitionColumns(),
                "distribution", table.hashColumns(),
                "cluster key", table.isClustered() ? table.sortColumns() : List.of(),
                "sequence", table.model().sequence().stream().toList());
        roles.forEach((role, columns) -> {
            if (columns.contains(column)) {
                throw name.invalid(
                        "Can not " + verb + " " + role + " column " + name, "Copy the rows into a new table.");
            }
        });
    }

    private static Column declared(ColumnDraft draft, boolean isKey, TableDefinition table, ZonedDateTime now) {
        if (draft.isGenerated()
                || table.column(draft.name().text()).filter(Column::isGenerated).isPresent()) {
            throw draft.name()
                    .invalid(
                            "The generated column " + draft.name() + " cannot be added or modified",
                            "Copy the rows into a new table that has it as wanted.");
        }
        if (isKey && table.keyCount() == 0) {
            throw draft.name()
                    .invalid("Duplicate table without keys do not support key column " + draft.name(), "Remove KEY.");
        }
        List<Column> lone = ColumnRules.columnsOf(List.of(draft), now);
        ColumnRules.checkRoles(
                List.of(draft),
                new KeyLayout(table.keyModel(), isKey ? lone : List.of()),
                table.model().mergesOnWrite());
        return lone.get(0);
    }

    /** The default as of this moment, in a text that reads the same in any time zone. */
    private static @Nullable String backfill(Column column, ZonedDateTime now) {
        ColumnDefault fallback = column.defaultValue();
        Object value = column.defaultAt(now);
        if (fallback == null || value == null) {
            return null;
        }
        if (column.type().isMoment()) {
            return ValueText.of(value, column.type());
        }
        return fallback.kind() == ColumnDefault.Kind.LITERAL ? fallback.text() : value.toString();
    }

    private static Column identified(Column column, int id, String name, @Nullable String backfill) {
        return new Column(
                id,
                name,
                column.type(),
                column.nullable(),
                column.defaultValue(),
                column.aggregation(),
                column.comment(),
                backfill);
    }
}

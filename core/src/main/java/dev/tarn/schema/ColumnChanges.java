package dev.tarn.schema;

import dev.tarn.schema.ColumnDraft.Flag;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, drops, renames, reorders and modifies a table's columns. Each method gives the changed table. */
public final class ColumnChanges {
    private final TableDefinition table;
    private final ZonedDateTime now;
    private final ColumnFinder finder;
    private final RollupRules rollups;

    /** FIRST, AFTER a column, or neither; and the rollup that the change is meant for, if it names one. */
    public record Place(
            boolean first, @Nullable Word after, @Nullable Word rollup) {
        boolean isStated() {
            return first || after != null;
        }
    }

    public ColumnChanges(String tableName, TableDefinition table, ZonedDateTime now) {
        this.table = table;
        this.now = now;
        this.finder = new ColumnFinder(table.columns());
        this.rollups = new RollupRules(tableName, table);
    }

    public TableDefinition add(ColumnDraft draft, Place place) {
        Word name = draft.name();
        boolean isKey = isKey(draft);
        Column column = ChangedColumns.added(draft, isKey, table, now);
        RollupDefinition target = plainRollup(place.rollup());
        ColumnOrder order = ColumnOrder.of(table);
        int index = target == null ? indexOf(place, order, order.end(isKey)) : order.end(isKey);
        UnaryOperator<RollupDefinition> follow = rollup -> {
            ColumnOrder own = rollup.order();
            if (rollup.equals(target)) {
                return rollup.with(own.with(column.id(), isKey, indexOf(place, own, own.end(isKey)), name));
            }
            boolean needed = isKey && rollup.view() == null && RollupRules.needsAllKeys(rollup, table);
            return needed ? rollup.with(own.with(column.id(), true, own.keyCount(), name)) : rollup;
        };
        return arranged(order.with(column.id(), isKey, index, name), List.of(column), follow, name);
    }

    public TableDefinition drop(Word name, @Nullable Word rollupName) {
        Column column = finder.find(name, "DROP COLUMN");
        RollupDefinition target = plainRollup(rollupName);
        if (target != null) {
            requireIn(target.order(), column, name);
            return with(target.with(target.order().without(column.id())), name);
        }
        ChangedColumns.checkDrop(column, table, name);
        SequenceGroups.checkDrop(column, table, name);
        requireUnreadByViews(column, "drop", name);
        return arranged(
                ColumnOrder.of(table).without(column.id()),
                List.of(),
                rollup -> rollup.with(rollup.order().without(column.id())),
                name);
    }

    public TableDefinition modify(ColumnDraft draft, Place place) {
        Word name = draft.name();
        Column old = finder.find(name, "MODIFY COLUMN");
        boolean wasKey = table.keyColumns().contains(old);
        boolean isKey = wasKey || draft.has(Flag.KEY);
        Column column = ChangedColumns.modified(old, draft, isKey, table, now);
        if (!column.field().equals(old.field())) {
            requireUnreadByViews(old, "modify", name);
        }
        RollupDefinition target = plainRollup(place.rollup());
        if (target != null && !place.isStated()) {
            throw name.invalid("Do not need to specify index name when just modifying column type", "Remove FROM.");
        }
        ColumnOrder order = ColumnOrder.of(table);
        Place inTable = target == null ? place : new Place(false, null, null);
        return arranged(
                moved(order, column, isKey, inTable, name),
                List.of(column),
                rollup -> rollup.equals(target)
                        ? rollup.with(moved(
                                rollup.order(), column, rollup.order().keys().contains(column.id()), place, name))
                        : rollup,
                name);
    }

    public TableDefinition comment(Word name, String comment) {
        Column column = finder.find(name, "MODIFY COLUMN");
        return replaced(column.described(column.name(), comment), name);
    }

    public TableDefinition rename(Word name, Word newName) {
        Column column = finder.find(name, "RENAME COLUMN");
        NameRules.checkColumn(newName);
        if (column.name().equals(newName.text())
                || table.column(newName.text())
                        .filter(other -> !other.equals(column))
                        .isPresent()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Column name " + newName + " is already used",
                    newName.position(),
                    "Choose another name.");
        }
        if (table.bloomFilterColumns().contains(column) && !newName.text().matches("[^,\\s]([^,]*[^,\\s])?")) {
            throw newName.invalid(
                    "bloom_filter_columns cannot list a column named " + newName, "Choose a name without a comma.");
        }
        requireUnreadByViews(column, "rename", name);
        if (table.model().hasSequenceGroups()) {
            throw name.invalid(
                    "The columns of a table with a sequence mapping cannot be renamed",
                    "Give it its new name in a view.");
        }
        return replaced(column.described(newName.text(), column.comment()), newName);
    }

    public TableDefinition reorder(List<Word> names, @Nullable Word rollupName) {
        List<Integer> ids = Column.idsOf(finder.findDistinct(names, "ORDER BY"));
        RollupDefinition target = plainRollup(rollupName);
        Word first = names.get(0);
        return target == null
                ? arranged(ColumnOrder.of(table).reordered(ids, first), List.of(), rollup -> rollup, first)
                : with(target.with(target.order().reordered(ids, first)), first);
    }

    /** In an AGGREGATE table, a column without an aggregation can only be a key. */
    private boolean isKey(ColumnDraft draft) {
        return draft.has(Flag.KEY)
                || (table.keyModel() == KeyModel.AGGREGATE && draft.aggregation() == Aggregation.NONE);
    }

    private ColumnOrder moved(ColumnOrder order, Column column, boolean isKey, Place place, Word name) {
        requireIn(order, column, name);
        ColumnOrder rest = order.without(column.id());
        return rest.with(column.id(), isKey, indexOf(place, rest, order.ids().indexOf(column.id())), name);
    }

    private int indexOf(Place place, ColumnOrder order, int unstated) {
        Word after = place.after();
        if (after == null) {
            return place.first() ? 0 : unstated;
        }
        Column before = finder.find(after, "AFTER");
        requireIn(order, before, after);
        return order.ids().indexOf(before.id()) + 1;
    }

    private static void requireIn(ColumnOrder order, Column column, Word name) {
        if (!order.ids().contains(column.id())) {
            throw name.invalid(
                    "Column " + name + " does not exist in this place", "Name another column of that table or rollup.");
        }
    }

    private @Nullable RollupDefinition plainRollup(@Nullable Word name) {
        if (name == null) {
            return null;
        }
        RollupDefinition rollup = rollups.find(name);
        if (rollup.view() != null) {
            throw name.invalid(
                    "The columns of materialized view " + name + " follow from its query",
                    "Drop it, and create it again.");
        }
        return rollup;
    }

    private void requireUnreadByViews(Column column, String verb, Word name) {
        for (RollupDefinition rollup : table.rollups()) {
            RollupDefinition.View view = rollup.view();
            if (view != null && view.reads().contains(column.id())) {
                throw name.invalid(
                        "Can not " + verb + " column contained by mv, mv=" + rollup.name(),
                        "Drop that materialized view first, and create it again afterwards.");
            }
        }
    }

    private TableDefinition with(RollupDefinition changed, Word name) {
        RollupRules.check(changed, table, name.position());
        return rollups.replace(changed);
    }

    private TableDefinition replaced(Column column, Word name) {
        return arranged(ColumnOrder.of(table), List.of(column), rollup -> rollup, name);
    }

    /** The table with its columns in this order, of which the given ones are new or changed. */
    private TableDefinition arranged(
            ColumnOrder order, List<Column> given, UnaryOperator<RollupDefinition> follow, Word name) {
        if (order.ids().isEmpty() || (order.keyCount() == 0 && table.keyCount() > 0)) {
            throw name.invalid(
                    "No key column left, or no column at all, without " + name,
                    "Add another first, or drop the table.");
        }
        Map<Integer, Column> byId = new HashMap<>();
        Stream.concat(table.columns().stream(), given.stream()).forEach(column -> byId.put(column.id(), column));
        List<Column> columns = order.ids().stream()
                .map(id -> Objects.requireNonNull(byId.get(id)))
                .toList();
        Map<String, String> properties = ColumnProperties.following(table, columns);
        List<Column> keys = columns.subList(0, order.keyCount());
        if (!table.isClustered() && !order.keys().equals(ColumnOrder.of(table).keys())) {
            properties.remove(KnownProperties.SHORT_KEY.name());
        }
        int shortKey = table.isClustered() || properties.containsKey(KnownProperties.SHORT_KEY.name())
                ? table.shortKeyCount()
                : KeyRules.shortKeyCount(keys);
        TableDefinition changed = table.withColumns(columns, order.keyCount(), shortKey)
                .withProperties(properties)
                .withIndexes(table.indexes().stream()
                        .filter(index -> order.ids().contains(index.columnId()))
                        .toList())
                .withRollups(table.rollups().stream().map(follow).toList());
        changed.rollups().forEach(rollup -> RollupRules.check(rollup, changed, name.position()));
        IndexChanges.check(changed, name.position());
        return changed;
    }
}

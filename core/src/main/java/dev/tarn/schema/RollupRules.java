package dev.tarn.schema;

import dev.tarn.schema.TableDraft.Rollup;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Adds, drops and renames the rollups and materialized views of a table. Each method gives the changed table. */
public final class RollupRules {
    /** Every write to the table writes each of them. */
    private static final int MOST_ROLLUPS = 64;

    private final String tableName;
    private final TableDefinition table;

    public RollupRules(String tableName, TableDefinition table) {
        this.tableName = tableName;
        this.table = table;
    }

    static TableDefinition addAll(TableDraft draft, TableDefinition bare) {
        TableDefinition table = bare;
        for (Rollup rollup : draft.rollups()) {
            table = new RollupRules(draft.name().text(), table).add(rollup);
        }
        return table;
    }

    public TableDefinition add(Rollup draft) {
        Word name = draft.name();
        checkNew(name);
        ColumnFinder finder = new ColumnFinder(table.columns());
        List<Column> chosen = finder.findDistinct(draft.columns(), "rollup " + name);
        List<Column> stated = finder.findDistinct(draft.keys(), "the keys of rollup " + name);
        boolean merges = table.model().merges();
        List<Column> keys =
                merges ? chosen.stream().filter(table.keyColumns()::contains).toList() : stated;
        if (!startsWith(chosen, keys)) {
            throw invalid(
                    name,
                    merges
                            ? "needs at least one key, and keys before values"
                            : "has keys that are not a prefix of its columns",
                    "List its keys first, in order.");
        }
        if (merges && !stated.isEmpty()) {
            throw invalid(name, "cannot have DUPLICATE KEY on a table that merges rows", "Remove the clause.");
        }
        int keyCount = merges || !keys.isEmpty() ? keys.size() : KeyRules.inferredKeyCount(chosen);
        TableDefinition changed = with(
                new RollupDefinition(
                        table.lastId() + 1, name.text(), table.keyModel(), keyCount, Column.idsOf(chosen), null),
                name);
        if (merges ? keys.equals(table.keyColumns()) : startsWith(table.columns(), chosen)) {
            throw invalid(name, "is useless: it has the table's own order", "Reorder its keys or leave some out.");
        }
        return changed;
    }

    /**
     * The view's computed columns must have ids above the table's last.
     *
     * @param sortedBy the number of columns in its GROUP BY, or else in its ORDER BY, which may be 0
     */
    public TableDefinition addView(Word name, RollupDefinition.View view, boolean groups, int sortedBy) {
        checkNew(name);
        List<Column> columns =
                view.outputs().stream().map(RollupDefinition.Output::column).toList();
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            NameRules.checkColumn(new Word(column.name(), name.position()));
            if (!names.add(Names.fold(column.name()))) {
                throw invalid(name, "has two columns named '" + column.name() + "'", "Give one of them an alias.");
            }
        }
        List<Integer> ids = Column.idsOf(columns);
        int keyCount = table.model().isUnique() ? table.keyCount() : sortedBy;
        if (keyCount == 0 && !groups) {
            keyCount = Math.max(1, KeyRules.inferredKeyCount(columns));
        }
        int id = Math.max(table.lastId(), Collections.max(ids)) + 1;
        KeyModel model = groups ? KeyModel.AGGREGATE : table.keyModel();
        return with(new RollupDefinition(id, name.text(), model, Math.min(keyCount, ids.size()), ids, view), name);
    }

    public TableDefinition drop(Word name) {
        RollupDefinition dropped = find(name);
        return table.withRollups(table.rollups().stream()
                .filter(rollup -> rollup.id() != dropped.id())
                .toList());
    }

    public TableDefinition rename(Word name, Word newName) {
        RollupDefinition old = find(name);
        new RollupRules(tableName, drop(name)).checkNew(newName);
        return replace(new RollupDefinition(
                old.id(), newName.text(), old.keyModel(), old.keyCount(), old.columnIds(), old.view()));
    }

    /** The table with only these of its rollups. */
    public TableDefinition keep(List<Word> names) {
        List<RollupDefinition> wanted = names.stream().map(this::find).toList();
        return table.withRollups(
                table.rollups().stream().filter(wanted::contains).toList());
    }

    public RollupDefinition find(Word name) {
        List<String> known =
                table.rollups().stream().map(RollupDefinition::name).toList();
        return table.rollup(name.text())
                .orElseThrow(() -> name.invalid(
                        "Rollup or materialized view " + name + " does not exist in table '" + tableName + "'",
                        Spelling.suggest(name.text(), known, "DESC " + Names.quote(tableName) + " ALL lists them.")));
    }

    /** A table and its rollups share one set of names. */
    public void checkFree(Word name) {
        if (table.rollup(name.text()).isPresent()) {
            throw invalid(name, "already exists in table '" + tableName + "'", "Choose a new name.");
        }
    }

    TableDefinition replace(RollupDefinition changed) {
        return table.withRollups(table.rollups().stream()
                .map(rollup -> rollup.id() == changed.id() ? changed : rollup)
                .toList());
    }

    /** What must hold of a rollup for as long as it exists. A complaint points at the given place. */
    static void check(RollupDefinition rollup, TableDefinition table, Position place) {
        Word name = new Word(rollup.name(), place);
        List<Column> columns = rollup.columns(table);
        List<Column> keys = columns.subList(0, rollup.keyCount());
        boolean sortable = keys.stream()
                .allMatch(key -> KeyRules.canBeKey(key.type())
                        || (rollup.view() != null && key.type().isText()));
        if (keys.isEmpty() && table.model().merges()) {
            throw invalid(name, "needs at least one key, and keys before values", "List its keys first.");
        }
        if (keys.isEmpty() || !sortable) {
            throw invalid(name, "is sorted by a column that cannot be a key", "Put other columns first.");
        }
        if (needsAllKeys(rollup, table) && !keys.containsAll(table.keyColumns())) {
            throw invalid(
                    name, "holds values that later rows replace, so it needs all keys", "List all key columns first.");
        }
        Column sequence = table.model().sequence().orElse(null);
        if (sequence != null
                && columns.stream()
                        .anyMatch(
                                column -> column.id() != sequence.id() && Names.same(column.name(), sequence.name()))) {
            throw invalid(name, "computes a column with the name of the sequence column", "Choose another name.");
        }
    }

    static boolean needsAllKeys(RollupDefinition rollup, TableDefinition table) {
        return table.model().isUnique()
                || rollup.columns(table).stream()
                        .anyMatch(column -> column.aggregation().replaces());
    }

    private TableDefinition with(RollupDefinition rollup, Word name) {
        check(rollup, table, name.position());
        return table.withRollups(
                Stream.concat(table.rollups().stream(), Stream.of(rollup)).toList());
    }

    private void checkNew(Word name) {
        NameRules.checkIndex(name);
        if (Names.same(name.text(), tableName) || table.rollup(name.text()).isPresent()) {
            throw invalid(
                    name, "already exists: it has the name of the table or of another rollup", "Choose a new name.");
        }
        if (table.keyCount() == 0 || KnownProperties.STORE_ROW_COLUMN.valueIn(table.properties())) {
            throw invalid(name, "cannot be on a table without keys or with a row store", "Remove it.");
        }
        if (table.rollups().size() >= MOST_ROLLUPS) {
            throw invalid(
                    name,
                    "would be one more than the " + MOST_ROLLUPS + " that a table can have",
                    "Drop another first.");
        }
    }

    private static boolean startsWith(List<Column> whole, List<Column> prefix) {
        return prefix.size() <= whole.size() && whole.subList(0, prefix.size()).equals(prefix);
    }

    private static TarnException invalid(Word name, String complaint, String fix) {
        return name.invalid("Rollup " + name + " " + complaint, fix);
    }
}

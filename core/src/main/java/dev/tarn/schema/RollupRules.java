package dev.tarn.schema;

import dev.tarn.schema.TableDraft.Rollup;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules for the ROLLUP clause. */
final class RollupRules {
    private final ColumnFinder columns;
    private final KeyLayout keys;

    RollupRules(ColumnFinder columns, KeyLayout keys) {
        this.columns = columns;
        this.keys = keys;
    }

    void check(TableDraft draft, DeclaredProperties properties) {
        Set<String> names = new HashSet<>(Set.of(Names.fold(draft.name().text())));
        for (Rollup rollup : draft.rollups()) {
            NameRules.checkIndex(rollup.name());
            if (!names.add(Names.fold(rollup.name().text()))) {
                throw invalid(rollup, "has the name of the table or of another rollup", "Choose a new name.");
            }
            if (keys.columns().isEmpty() || properties.value(KnownProperties.STORE_ROW_COLUMN)) {
                throw invalid(rollup, "cannot be on a table without keys or with a row store", "Remove it.");
            }
            List<Column> chosen = columns.findDistinct(rollup.columns(), "rollup " + rollup.name());
            if (keys.model() == KeyModel.DUPLICATE) {
                checkReordering(rollup, chosen);
            } else {
                checkMerging(rollup, chosen);
            }
        }
    }

    private void checkReordering(Rollup rollup, List<Column> chosen) {
        List<Column> stated = columns.findDistinct(rollup.keys(), "the keys of rollup " + rollup.name());
        if (!startsWith(chosen, stated)) {
            throw invalid(rollup, "has keys that are not a prefix of its columns", "List its keys first, in order.");
        }
        List<Column> sortedBy = stated.isEmpty() ? chosen.subList(0, KeyRules.inferredKeyCount(chosen)) : stated;
        if (sortedBy.isEmpty() || !sortedBy.stream().allMatch(column -> KeyRules.canBeKey(column.type()))) {
            throw invalid(rollup, "is sorted by a column that cannot be a key", "Put other columns first.");
        }
        if (startsWith(columns.all(), chosen)) {
            throw useless(rollup);
        }
    }

    private void checkMerging(Rollup rollup, List<Column> chosen) {
        List<Column> kept = chosen.stream().filter(keys::contains).toList();
        if (kept.isEmpty() || !startsWith(chosen, kept)) {
            throw invalid(rollup, "needs at least one key, and keys before values", "List its keys first.");
        }
        boolean replaces = keys.model() == KeyModel.UNIQUE
                || chosen.stream().anyMatch(column -> column.aggregation().replaces());
        if (replaces && kept.size() < keys.columns().size()) {
            throw invalid(rollup, "holds values that later rows replace, so it needs all keys", "Add the other keys.");
        }
        if (kept.equals(keys.columns())) {
            throw useless(rollup);
        }
    }

    private static boolean startsWith(List<Column> whole, List<Column> prefix) {
        return prefix.size() <= whole.size() && whole.subList(0, prefix.size()).equals(prefix);
    }

    private static TarnException useless(Rollup rollup) {
        return invalid(rollup, "is useless: it has the table's own order", "Reorder its keys or leave some out.");
    }

    private static TarnException invalid(Rollup rollup, String complaint, String fix) {
        return rollup.name().invalid("Rollup " + rollup.name() + " " + complaint, fix);
    }
}

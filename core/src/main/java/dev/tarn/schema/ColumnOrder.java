package dev.tarn.schema;

import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The ids of the columns of a table or a rollup, keys first. Each change keeps them first, or fails at this name. */
record ColumnOrder(List<Integer> ids, int keyCount) {

    static ColumnOrder of(TableDefinition table) {
        return new ColumnOrder(Column.idsOf(table.columns()), table.keyCount());
    }

    List<Integer> keys() {
        return ids.subList(0, keyCount);
    }

    /** Where a column goes that is given no place. */
    int end(boolean isKey) {
        return isKey ? keyCount : ids.size();
    }

    ColumnOrder with(int id, boolean isKey, int place, Word name) {
        if (isKey ? place > keyCount : place < keyCount) {
            throw valueBeforeKey(name);
        }
        List<Integer> changed = new ArrayList<>(ids);
        changed.add(place, id);
        return new ColumnOrder(changed, keyCount + (isKey ? 1 : 0));
    }

    ColumnOrder without(int id) {
        return new ColumnOrder(
                ids.stream().filter(other -> other != id).toList(), keyCount - (keys().contains(id) ? 1 : 0));
    }

    ColumnOrder reordered(List<Integer> wanted, Word name) {
        if (!Set.copyOf(wanted).equals(Set.copyOf(ids))) {
            throw name.invalid("Reorder stmt should contains all columns, and no others", "List each column once.");
        }
        if (!wanted.subList(0, keyCount).containsAll(keys())) {
            throw valueBeforeKey(name);
        }
        return new ColumnOrder(wanted, keyCount);
    }

    private static TarnException valueBeforeKey(Word name) {
        return name.invalid(
                "Invalid column order at " + name + ": value should be after key",
                "Keep the key columns first. A column is a key if its definition says KEY.");
    }
}

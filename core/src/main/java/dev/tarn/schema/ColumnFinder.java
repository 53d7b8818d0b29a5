package dev.tarn.schema;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the columns that a clause names. */
final class ColumnFinder {
    private final List<Column> columns;
    private final Map<String, Integer> positions = new HashMap<>();

    ColumnFinder(List<Column> columns) {
        this.columns = columns;
        for (int i = 0; i < columns.size(); i++) {
            positions.put(Names.fold(columns.get(i).name()), i);
        }
    }

    List<Column> all() {
        return columns;
    }

    Column find(Word name, String clause) {
        Integer position = positions.get(Names.fold(name.text()));
        if (position == null) {
            List<String> known = columns.stream().map(Column::name).toList();
            throw new TarnException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "Unknown column " + name + " in " + clause,
                    name.position(),
                    Spelling.suggest(name.text(), known, "Name one of the table's columns."));
        }
        return columns.get(position);
    }

    /** The columns in the clause's order. None may be named twice. */
    List<Column> findDistinct(List<Word> names, String clause) {
        Set<Column> found = new LinkedHashSet<>();
        for (Word name : names) {
            if (!found.add(find(name, clause))) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        "Duplicate column " + name + " in " + clause,
                        name.position(),
                        "Name it once.");
            }
        }
        return List.copyOf(found);
    }
}

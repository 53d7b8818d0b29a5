package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Which field of a source fills each column of a table. The other columns get their defaults. */
public final class ColumnMapping {
    private static final int MOST_NAMES_SHOWN = 12;

    private final Map<Integer, Integer> fieldByColumnId;

    private ColumnMapping(Map<Integer, Integer> fieldByColumnId) {
        this.fieldByColumnId = fieldByColumnId;
    }

    /** The source's fields fill these columns, in this order. */
    public static ColumnMapping inOrder(Table table, List<Column> filled) {
        Map<Integer, Integer> fields = new HashMap<>();
        filled.forEach(column -> fields.put(column.id(), fields.size()));
        for (Column column : table.definition().columns()) {
            if (column.isRequired() && !fields.containsKey(column.id())) {
                throw noValue(column, "the statement gives it no value", "Add it to the list of columns.");
            }
        }
        return new ColumnMapping(fields);
    }

    /** Each field of a file fills the column of its name, if there is one. */
    public static ColumnMapping byName(Table table, List<Field> fields, String file) {
        Map<String, Column> columns = table.definition().columns().stream()
                .collect(Collectors.toMap(column -> Names.fold(column.name().strip()), column -> column, (a, b) -> a));
        Map<Integer, Integer> matched = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            Column column = columns.get(Names.fold(fields.get(i).name().strip()));
            if (column != null && matched.put(column.id(), i) != null) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        file + " has two columns named '" + column.name() + "'",
                        "Rename or remove one of them.");
            }
        }
        List<String> names = fields.stream().map(Field::name).toList();
        if (matched.isEmpty()) {
            throw noMatch(table, names, file);
        }
        for (Column column : table.definition().columns()) {
            if (column.isRequired() && !matched.containsKey(column.id())) {
                String fix = Spelling.closest(column.name(), names)
                        .map(name -> "Rename its column '" + name + "', if that is meant.")
                        .orElse("Add the column to the file, or load it with INSERT ... SELECT.");
                throw noValue(column, file + " has no column of that name", fix);
            }
        }
        return new ColumnMapping(matched);
    }

    /** A file without a header has the table's columns, in their order. */
    public static ColumnMapping byPosition(Table table, int fields, String file) {
        List<Column> columns = table.definition().columns();
        if (fields != columns.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "%s has %d columns, but %s has %d".formatted(file, fields, table, columns.size()),
                    "Without a header, columns are matched by position. Add a header, or check FIELD_DELIMITER.");
        }
        return inOrder(table, columns);
    }

    OptionalInt fieldOf(Column column) {
        Integer field = fieldByColumnId.get(column.id());
        return field == null ? OptionalInt.empty() : OptionalInt.of(field);
    }

    static TarnException noValue(Column column, String cause, String fix) {
        return new TarnException(
                ErrorCode.INVALID_VALUE,
                "Column '" + column.name() + "' is NOT NULL and has no default value, but " + cause,
                fix);
    }

    private static TarnException noMatch(Table table, List<String> names, String file) {
        return new TarnException(
                ErrorCode.UNKNOWN_COLUMN,
                "No column of %s matches a column of %s: the file has %s, and the table has %s"
                        .formatted(
                                file,
                                table,
                                shown(names),
                                shown(table.definition().columnNames())),
                "Columns are matched by name. For CSV, set FIELD_DELIMITER if it is not a comma, SKIP_LINES if lines"
                        + " stand above the header, or EXTRACT_HEADER 'false' if there is no header.");
    }

    private static String shown(List<String> names) {
        return names.stream().limit(MOST_NAMES_SHOWN).map(Misfit::quoted).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMES_SHOWN ? ", ..." : "");
    }
}

package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Which field of a source fills each column of a table. The other columns get their defaults. */
public final class ColumnMapping {
    private static final int MOST_NAMES_SHOWN = 12;

    private final Table table;
    private final Map<Integer, Integer> fieldByColumnId;
    private final List<Column> written;
    private final Coverage coverage;

    private ColumnMapping(Table table, Map<Integer, Integer> fieldByColumnId, Coverage coverage) {
        this.table = table;
        this.fieldByColumnId = fieldByColumnId;
        this.coverage = coverage;
        TableDefinition definition = table.definition();
        this.written = coverage.isFlexible()
                ? FlexibleRows.stagedColumns(definition)
                : definition.model().storedColumns().stream()
                        .filter(column -> !coverage.isPartial()
                                || fieldByColumnId.containsKey(column.id())
                                || definition.keyColumns().contains(column)
                                || column.renewsOnUpdate()
                                || column.isGenerated()
                                || column.equals(TableModel.DELETE_SIGN))
                        .toList();
    }

    /** The source's fields fill these columns, declared or hidden, in this order. */
    public static ColumnMapping inOrder(Table table, List<Column> filled) {
        return inOrder(table, filled, Coverage.WHOLE_ROWS);
    }

    /** The same, for a write that may be a partial update. */
    public static ColumnMapping inOrder(Table table, List<Column> filled, Coverage coverage) {
        Map<Column, Integer> fields = new HashMap<>();
        filled.forEach(column -> fields.put(column, fields.size()));
        return of(table, fields, coverage);
    }

    /**
     * These columns are filled, each from the field with that index. A generated column is computed all the same,
     * unless it is a key and its field has a value.
     */
    public static ColumnMapping of(Table table, Map<Column, Integer> fieldByColumn, Coverage coverage) {
        TableDefinition definition = table.definition();
        if (fieldByColumn.containsKey(TableModel.DELETE_SIGN)
                && definition.model().hasSequenceGroups()) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    table + " has a sequence mapping, so a write cannot delete its rows",
                    "Use DELETE.");
        }
        Map<Integer, Integer> fields = new HashMap<>();
        fieldByColumn.forEach((column, field) -> {
            if (!column.isGenerated() || definition.keyColumns().contains(column)) {
                fields.put(column.id(), field);
            }
        });
        if (coverage.isPartial()) {
            PartialUpdate.check(table, fieldByColumn.keySet(), coverage);
        }
        for (Column column : coverage.isPartial() ? List.<Column>of() : definition.columns()) {
            if (column.isRequired() && !fields.containsKey(column.id())) {
                throw noValue(column, "the statement gives it no value", "Add it to the list of columns.");
            }
        }
        return new ColumnMapping(table, fields, coverage);
    }

    /** Refuses a write of whole rows that would leave the choice between the rows of a key to a constant. */
    public ColumnMapping requireSequence() {
        Column sequence =
                table.definition().model().sequence().filter(written::contains).orElse(null);
        if (sequence != null
                && fieldOf(sequence).isEmpty()
                && !sequence.defaultsToNow()
                && !sequence.isAutoIncrement()
                && !sequence.isGenerated()) {
            throw noSequence(table, sequence);
        }
        return this;
    }

    public static TarnException noSequence(Table table, Column sequence) {
        return new TarnException(
                ErrorCode.INVALID_VALUE,
                "Table " + table + " has sequence column, need to specify the sequence column '" + sequence.name()
                        + "'",
                "Add it to the list of columns.");
    }

    /** For the columns that a statement gives values. */
    public static void requireNotGenerated(Collection<Column> given) {
        given.stream().filter(Column::isGenerated).findFirst().ifPresent(column -> {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "The value specified for generated column '" + column.name() + "' is not allowed",
                    "List the other columns, or write DEFAULT.");
        });
    }

    /** Each field of a file fills the column of its name, if there is one. */
    public static ColumnMapping byName(Table table, List<Field> fields, String file) {
        Map<String, Column> columns = table.definition().columns().stream()
                .filter(column -> !column.isGenerated())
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
        return new ColumnMapping(table, matched, Coverage.WHOLE_ROWS).requireSequence();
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
        Map<Column, Integer> places = new HashMap<>();
        columns.stream()
                .filter(column -> !column.isGenerated())
                .forEach(column -> places.put(column, columns.indexOf(column)));
        return of(table, places, Coverage.WHOLE_ROWS).requireSequence();
    }

    /** The columns of the write's own files. A partial update gets the others when it commits. */
    List<Column> written() {
        return written;
    }

    /** Whether rows with equal keys become one as they are written. A flexible update's do when it commits. */
    boolean merges() {
        return table.definition().model().merges() && !coverage.isFlexible();
    }

    Coverage coverage() {
        return coverage;
    }

    public OptionalInt fieldOf(Column column) {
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

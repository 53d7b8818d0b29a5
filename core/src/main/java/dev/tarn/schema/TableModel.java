package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How a table or a rollup treats rows with equal keys, and the hidden columns that this takes. */
public record TableModel(TableDefinition table) {
    /** Anything but 0 makes a row of a UNIQUE table a tombstone, which hides the older rows of its key. */
    public static final Column DELETE_SIGN = new Column(
            1_000_001,
            "__DORIS_DELETE_SIGN__",
            DataType.TINYINT,
            false,
            ColumnDefault.literal("0"),
            Aggregation.NONE,
            "",
            "0");

    /** The places of the columns that the last flexible partial update of a row left out. */
    public static final Column SKIP_BITMAP = new Column(1_000_003, "__DORIS_SKIP_BITMAP_COL__", DataType.BITMAP, false);

    public static final String SEQUENCE_NAME = "__DORIS_SEQUENCE_COL__";
    private static final int SEQUENCE_ID = 1_000_002;

    /** Whether rows with equal keys become one. */
    public boolean merges() {
        return table.keyModel() != KeyModel.DUPLICATE;
    }

    public boolean isUnique() {
        return table.keyModel() == KeyModel.UNIQUE;
    }

    /** Whether a write marks the rows that it replaces as deleted, so that no key is ever stored twice. */
    public boolean mergesOnWrite() {
        return isUnique() && TableProperty.MERGE_ON_WRITE.valueIn(table.properties());
    }

    public boolean mergesOnRead() {
        return merges() && !mergesOnWrite();
    }

    /** The column, declared or hidden, whose greatest value wins among the rows of a key. */
    public Optional<Column> sequence() {
        String name = TableProperty.SEQUENCE_COLUMN.valueIn(table.properties());
        return name.isEmpty() ? hiddenSequence() : table.column(name);
    }

    public List<Column> hiddenColumns() {
        if (!isUnique() || hasSequenceGroups()) {
            return List.of();
        }
        List<Column> hidden = new ArrayList<>(List.of(DELETE_SIGN));
        if (allowsFlexibleUpdates()) {
            hidden.add(SKIP_BITMAP);
        }
        hiddenSequence().ifPresent(hidden::add);
        return hidden;
    }

    public boolean allowsFlexibleUpdates() {
        return TableProperty.FLEXIBLE_UPDATES.valueIn(table.properties());
    }

    /** Whether groups of columns each have their own sequence column. Such a table has no tombstones. */
    public boolean hasSequenceGroups() {
        return mergesOnRead() && table.properties().keySet().stream().anyMatch(SequenceGroups::isProperty);
    }

    /** The stored columns, and a declared sequence column again under Doris's name for its hidden copy. */
    public List<Column> nameableColumns() {
        return Stream.concat(
                        storedColumns().stream(),
                        sequence()
                                .filter(column -> column.id() != SEQUENCE_ID)
                                .map(column -> new Column(column.id(), SEQUENCE_NAME, column.type(), true))
                                .stream())
                .toList();
    }

    /** The numbers that stand for a column in {@link #SKIP_BITMAP}. Doris counts hidden columns that Tarn lacks. */
    public List<Integer> skipNumbers(Column column) {
        List<Integer> numbers = new ArrayList<>();
        if (column.id() != SEQUENCE_ID) {
            numbers.add(storedColumns().indexOf(column));
        }
        if (sequence().equals(Optional.of(column))) {
            numbers.add(
                    table.columns().size() + (KnownProperties.STORE_ROW_COLUMN.valueIn(table.properties()) ? 4 : 3));
        }
        return numbers;
    }

    /** What new files hold: the declared columns, then the hidden ones. */
    public List<Column> storedColumns() {
        return isUnique()
                ? Stream.concat(table.columns().stream(), hiddenColumns().stream())
                        .toList()
                : table.columns();
    }

    /** A declared or a hidden column. */
    public Optional<Column> column(String name) {
        return Names.same(name, SEQUENCE_NAME)
                ? sequence()
                : storedColumns().stream()
                        .filter(column -> Names.same(column.name(), name))
                        .findFirst();
    }

    private Optional<Column> hiddenSequence() {
        String name = TableProperty.SEQUENCE_TYPE.valueIn(table.properties()).toUpperCase(Locale.ROOT);
        if (name.isEmpty()) {
            return Optional.empty();
        }
        DataType type = switch (name) {
            case "TINYINT" -> DataType.TINYINT;
            case "SMALLINT" -> DataType.SMALLINT;
            case "INT", "INTEGER" -> DataType.INT;
            case "BIGINT" -> DataType.BIGINT;
            case "LARGEINT" -> DataType.LARGEINT;
            case "DATE", "DATEV2" -> DataType.DATE;
            default -> DataType.DATETIME;
        };
        return Optional.of(new Column(SEQUENCE_ID, SEQUENCE_NAME, type, true));
    }
}

package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.Names;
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
        return isUnique()
                ? Stream.concat(Stream.of(DELETE_SIGN), hiddenSequence().stream())
                        .toList()
                : List.of();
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

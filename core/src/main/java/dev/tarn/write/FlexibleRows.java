package dev.tarn.write;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The rows of a flexible partial update, each of which fills its own choice of columns. They are staged unmerged,
 * because which of them count depends on the sequence values that their keys have at the commit.
 */
public final class FlexibleRows {
    /** A digit for each of the staged columns before it: 1 if the row fills that column. */
    public static final Column FILLED = new Column(1_500_001, "filled columns", DataType.STRING, true);
    /** The order of the rows, from 1. */
    public static final Column NUMBER = new Column(1_500_002, "row number", DataType.BIGINT, true);
    /** Whether the update deletes the key and then writes it again, so that it starts afresh. */
    static final String REVIVED = "revived";

    private static final String ORDER = NUMBER.physicalName();
    private static final String SIGN = TableModel.DELETE_SIGN.physicalName();
    private static final JavaFunction BITMAP = JavaFunction.perRow(
            "bitmap_of_skipped",
            List.of(DataType.STRING),
            DataType.BITMAP,
            values -> Bitmap.of(Splitter.on(',')
                            .omitEmptyStrings()
                            .splitToStream((String) values[0])
                            .mapToLong(Long::parseLong))
                    .encode());

    private final Table table;
    private final List<DataFile> staged;
    private final Defaults defaults;
    private final List<Column> keys;
    private final List<Column> columns;

    FlexibleRows(Table table, List<DataFile> staged, Defaults defaults) {
        this.table = table;
        this.staged = staged;
        this.defaults = defaults;
        this.keys = table.definition().keyColumns();
        this.columns = fillable(table.definition());
    }

    /** The columns that a row may fill. */
    public static List<Column> fillable(TableDefinition table) {
        return table.model().storedColumns().stream()
                .filter(column -> !column.equals(TableModel.SKIP_BITMAP))
                .toList();
    }

    static List<Column> stagedColumns(TableDefinition table) {
        return ColumnSql.with(fillable(table), FILLED, NUMBER);
    }

    /** SQL for whether a staged row fills the staged column at this place. */
    static String has(int place) {
        return "substr(" + FILLED.physicalName() + ", " + (place + 1) + ", 1) = '1'";
    }

    /** The column of {@link #merged} that says whether any of a key's rows filled this one. */
    static String flag(Column column) {
        return "filled_" + column.id();
    }

    /** One row for each key, as its rows leave it when they are applied in turn. */
    String merged(FileReader reader) {
        String rows = reader.stored(staged, ColumnSql.with(columns, FILLED, NUMBER, Address.PARTITION));
        String accepted = table.definition()
                .model()
                .sequence()
                .map(sequence -> inSequence(rows, sequence, reader))
                .orElse(rows);
        String sinceDeletion = """
                SELECT *, max(CASE WHEN %1$s <> 0 THEN %2$s END) OVER same AS deletion FROM (%3$s)
                WINDOW same AS (PARTITION BY %4$s) QUALIFY %2$s > coalesce(deletion, 0) OR %2$s = max(%2$s) OVER same
                """.formatted(SIGN, ORDER, accepted, ColumnSql.names(keys));
        StringJoiner values = new StringJoiner(", ");
        for (Column column : columns) {
            String latest =
                    "arg_max_null(parts.%s, %s) FILTER (%s)".formatted(column.physicalName(), ORDER, fills(column));
            if (!keys.contains(column)) {
                values.add((column.equals(TableModel.DELETE_SIGN) ? "coalesce(" + latest + ", 0::TINYINT)" : latest)
                        + " AS " + column.physicalName());
            }
            values.add("bool_or(" + fills(column) + ") AS " + flag(column));
        }
        return "SELECT %1$s, %2$s, coalesce(max(deletion) < max(%3$s), false) AS %4$s FROM (%5$s) AS parts GROUP BY %1$s"
                .formatted(
                        ColumnSql.names(ColumnSql.with(keys, Address.PARTITION)),
                        values,
                        ORDER,
                        REVIVED,
                        sinceDeletion);
    }

    /** SQL for {@link TableModel#SKIP_BITMAP}, over a row of {@link #merged}. */
    String skipped() {
        TableModel model = table.definition().model();
        String numbers = columns.stream()
                .map(column -> "CASE WHEN NOT %s THEN '%s' END"
                        .formatted(flag(column), Joiner.on(',').join(model.skipNumbers(column))))
                .collect(Collectors.joining(", ", "concat_ws(',', ", ")"));
        return defaults.engine().call(BITMAP, List.of(numbers));
    }

    /** Leaves out each row whose sequence value is below the one that its key has by then. */
    private String inSequence(String rows, Column sequence, FileReader reader) {
        String old = reader.stored(Overlap.with(staged, table), ColumnSql.with(keys, sequence, TableModel.DELETE_SIGN));
        return """
                SELECT new.*, greatest(
                    CASE WHEN old.%1$s IS NOT NULL THEN old.%2$s WHEN NOT first_value(%3$s) OVER earlier THEN %4$s END,
                    max(CASE WHEN %3$s THEN new.%2$s END) OVER earlier) AS standing
                FROM (%5$s) AS new LEFT JOIN (%6$s) AS old ON %7$s
                WINDOW earlier AS (PARTITION BY %8$s ORDER BY %9$s ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
                QUALIFY NOT (%3$s) OR coalesce(new.%2$s >= standing, standing IS NULL)
                """.formatted(
                        SIGN,
                        sequence.physicalName(),
                        fills(sequence),
                        EngineSql.literal(sequence.defaultAt(defaults.now()), sequence.type()),
                        rows,
                        old,
                        ColumnSql.sameKey(keys, "old", "new"),
                        keys.stream().map(key -> "new." + key.physicalName()).collect(Collectors.joining(", ")),
                        ORDER);
    }

    /** The table may have gained or moved columns since the rows were staged. */
    private String fills(Column column) {
        int place = List.copyOf(staged.get(0).columns().keySet()).indexOf(column.id());
        return place < 0 ? "false" : has(place);
    }
}

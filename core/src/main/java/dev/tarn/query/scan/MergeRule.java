package dev.tarn.query.scan;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.SketchSql;
import dev.tarn.engine.WideDecimalSql;
import dev.tarn.schema.Column;
import dev.tarn.schema.SequenceGroups;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a table's model makes of rows with equal keys, as SQL. A write applies it to its own
 * rows, a scan to the runs of a partition, and compaction to the runs that it joins. {@link RowMerger} must agree with it.
 */
public final class MergeRule {
    static final String OVERFLOW_FIX = "No row was written. Give the column a wider type.";

    private static final String ORDER = Address.ORDER.physicalName();

    private final TableDefinition table;
    private final EngineConnection engine;
    private final Map<Column, Column> groupSequences;

    public MergeRule(TableDefinition table, EngineConnection engine) {
        this.table = table;
        this.engine = engine;
        this.groupSequences = SequenceGroups.of(table);
    }

    /** The columns that {@link #merge} reads to give these. */
    public List<Column> inputs(List<Column> wanted) {
        List<Column> deciding = ColumnSql.with(
                table.keyColumns(),
                Stream.concat(
                                table.model().sequence().stream(),
                                wanted.stream().map(groupSequences::get).filter(Objects::nonNull))
                        .toList());
        return ColumnSql.with(ColumnSql.with(wanted, deciding), Address.ORDER);
    }

    /**
     * One row for each key, and for each partition if that is wanted. Tombstones stay. An {@link Address} is that of
     * the row that won, or else of the latest.
     *
     * @param held the columns of the rows, of which a partial update may lack the sequence column
     */
    public String merge(String rows, List<Column> held, List<Column> wanted) {
        List<Column> keys = wanted.contains(Address.PARTITION)
                ? ColumnSql.with(table.keyColumns(), Address.PARTITION)
                : table.keyColumns();
        if (table.model().isUnique() && groupSequences.isEmpty()) {
            String bySequence = table.model()
                    .sequence()
                    .filter(held::contains)
                    .map(sequence -> sequence.physicalName() + " DESC NULLS LAST, ")
                    .orElse("");
            return "SELECT %s FROM (%s) QUALIFY row_number() OVER (PARTITION BY %s ORDER BY %s%s DESC) = 1"
                    .formatted(
                            ColumnSql.select(wanted, Column::physicalName),
                            rows,
                            ColumnSql.names(keys),
                            bySequence,
                            ORDER);
        }
        String values = ColumnSql.select(
                wanted, column -> keys.contains(column) ? "parts." + column.physicalName() : aggregate(column));
        return "SELECT %s FROM (%s) AS parts GROUP BY %s".formatted(values, rows, ColumnSql.names(keys));
    }

    /** The condition on which a later row of a UNIQUE table replaces an earlier one. Both are aliases. */
    public String replaces(String later, String earlier) {
        return table.model()
                .sequence()
                .map(Column::physicalName)
                .map(sequence -> "coalesce(%s, %s.%s IS NULL)"
                        .formatted(
                                EngineSql.compared(later + "." + sequence, ">=", earlier + "." + sequence),
                                earlier,
                                sequence))
                .orElse("true");
    }

    private String aggregate(Column column) {
        String value = "parts." + column.physicalName();
        Column sequence = groupSequences.get(column);
        if (sequence != null) {
            return "arg_max_null(%1$s, row(parts.%2$s IS NOT NULL, parts.%2$s, parts.%3$s))"
                    .formatted(value, sequence.physicalName(), ORDER);
        }
        return switch (column.aggregation()) {
            case SUM -> sum(value, column);
            case MIN -> "min(" + value + ")";
            case MAX -> "max(" + value + ")";
            case NONE, REPLACE -> "arg_max_null(" + value + ", parts." + ORDER + ")";
            case REPLACE_IF_NOT_NULL -> "arg_max(" + value + ", parts." + ORDER + ")";
            case BITMAP_UNION, HLL_UNION, QUANTILE_UNION ->
                SketchSql.union("string_agg(" + value + ", ',')", column.type(), engine);
        };
    }

    private static String sum(String value, Column column) {

        boolean wide = column.type().is(DataType.Kind.DECIMAL256);
        String sum = wide ? WideDecimalSql.unscaledSum(value, digits -> "sum(" + digits + ")") : "sum(" + value + ")";
        String fitted = wide
                ? WideDecimalSql.ofUnscaled(sum, column.type())
                : "TRY_CAST(" + sum + " AS " + EngineSql.type(column.type()) + ")";
        if (column.type().isFloating()) {
            return "coalesce(" + fitted + ", " + EngineSql.typed(sum + " * CAST('infinity' AS DOUBLE)", column.type())
                    + ")";
        }
        String overflow = EngineSql.failure(
                ErrorCode.OUT_OF_RANGE, EngineSql.text(overflowOf(column)) + " || " + sum, OVERFLOW_FIX);
        return "CASE WHEN %s IS NULL AND %s IS NOT NULL THEN %s ELSE %s END".formatted(fitted, sum, overflow, fitted);
    }

    /** The sum follows. */
    static String overflowOf(Column column) {
        return "The SUM in column '" + column.name() + "' would overflow " + column.type() + " at ";
    }
}

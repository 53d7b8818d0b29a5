package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.query.plan.Scalar;
import dev.tarn.schema.Column;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Does to one row, in Java and on any machine, what {@link RoutedRows} and {@link Rejections} do in the engine. */
public final class RowFitter implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int NO_FIELD = -1;

    private final List<DataType> fields;
    private final int shownFields;
    private final List<Filling> fillings = new ArrayList<>();
    private final List<Column> partitionColumns;
    private final Fitting fitting;
    private final NoPartition noPartition;
    private final boolean partitionsMade;

    private record Filling(
            Column column, int field, @Nullable Object fallback) implements Serializable {}

    /**
     * @param generated the values of the generated columns, which follow the load's own fields in this order
     * @param partitionsMade whether a first run of the query gives the table every partition that it needs
     */
    RowFitter(Table table, Load load, Map<Column, Scalar> generated, boolean partitionsMade) {
        this.partitionsMade = partitionsMade;
        List<DataType> types =
                new ArrayList<>(load.rows().fields().stream().map(Field::type).toList());
        this.shownFields = types.size();
        generated.values().forEach(value -> types.add(value.type()));
        this.fields = List.copyOf(types);
        this.partitionColumns = table.definition().partitionColumns();
        this.fitting = load.fitting();
        this.noPartition = NoPartition.in(table, load.partitions());
        List<Column> computed = List.copyOf(generated.keySet());
        for (Column column : load.columns().written()) {
            int field = column.isGenerated()
                    ? shownFields + computed.indexOf(column)
                    : load.columns().fieldOf(column).orElse(NO_FIELD);
            if (field != NO_FIELD) {
                Fitting.requirePossible(fields.get(field), column);
            } else if (column.isAutoIncrement()) {
                throw noNumbers(column);
            }
            fillings.add(new Filling(column, field, column.defaultAt(fitting.now())));
        }
    }

    /** The types of the values that {@link #fit} takes. */
    public List<DataType> fields() {
        return fields;
    }

    /** The values of the table's stored columns, or null for a row that a lenient write leaves out. */
    public @Nullable List<@Nullable Object> fit(List<@Nullable Object> given) {
        List<@Nullable Object> row = new ArrayList<>(fillings.size());
        for (Filling filling : fillings) {
            Column column = filling.column();
            boolean filled = filling.field() != NO_FIELD;
            Object value = filled ? given.get(filling.field()) : null;
            Object fitted = value == null ? null : fitting.convert(value, fields.get(filling.field()), column.type());
            if (value != null && fitted == null && fitting.strict()) {
                throw Misfit.explain(name(given), column, text(value, fields.get(filling.field())), fitting);
            }
            Object stored = filled ? fitted : filling.fallback();
            if (stored == null && column.isAutoIncrement()) {
                throw noNumbers(column);
            }
            if (stored == null && !column.nullable()) {
                if (fitting.strict()) {
                    throw Misfit.explain(name(given), column, null, fitting);
                }
                return null;
            }
            row.add(stored);
        }
        return row;
    }

    /** Fails a strict write, for a row whose partition columns have values that no partition takes. */
    public void reject(List<@Nullable Object> given, List<@Nullable Object> tuple) {
        if (partitionsMade) {
            // A lenient write fails too, since nothing is wrong with the row.
            throw new TarnException(
                    ErrorCode.NO_PARTITION,
                    "The query ran once to find its partitions, and its second run on Spark gave " + name(given)
                            + ", which needs another",
                    "No row was written. Make the query give the same rows each time, or load them into a plain table first.");
        }
        if (fitting.strict()) {
            StringJoiner culprit = new StringJoiner(", ");
            for (int i = 0; i < tuple.size(); i++) {
                Column column = partitionColumns.get(i);
                culprit.add(column.name() + " = " + shown(tuple.get(i), column.type()));
            }
            throw noPartition.failure(name(given), culprit.toString());
        }
    }

    private String name(List<@Nullable Object> given) {
        StringJoiner values =
                new StringJoiner(", ", "the row (", shownFields > RoutedRows.MOST_VALUES_SHOWN ? ", ...)" : ")");
        for (int field = 0; field < Math.min(shownFields, RoutedRows.MOST_VALUES_SHOWN); field++) {
            values.add(shown(given.get(field), fields.get(field)));
        }
        return values.toString();
    }

    private String shown(@Nullable Object value, DataType type) {
        if (value == null) {
            return "NULL";
        }
        String text = text(value, type);
        int length = Math.min(Misfit.MOST_CHARACTERS_SHOWN, text.codePointCount(0, text.length()));
        String start = text.substring(0, text.offsetByCodePoints(0, length));
        return type.isNumeric() ? start : "'" + start + "'";
    }

    private String text(Object value, DataType type) {
        return value instanceof byte[]
                ? ValueText.of(value, type)
                : String.valueOf(Conversions.cast(
                        value, type, DataType.STRING, fitting.now().getZone()));
    }

    /** The catalog gives the numbers out, and other machines cannot ask it. */
    private static TarnException noNumbers(Column column) {
        return TarnException.unsupported(
                "Numbering the AUTO_INCREMENT column '" + column.name() + "' on Spark",
                null,
                "Give it a value in every row, or SET engine = 'local'.");
    }
}

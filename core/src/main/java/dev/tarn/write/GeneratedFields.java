package dev.tarn.write;

import dev.tarn.formats.RowSource;
import dev.tarn.query.bind.GeneratedColumns;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;

/** A table's generated columns as further fields of a load, for a {@link LoadCluster} to compute before it fits the rows. */
final class GeneratedFields {
    private final TableDefinition table;
    private final Load load;
    private final Map<Column, Scalar> values = new LinkedHashMap<>();
    private final Map<Column, Scalar> fields = new HashMap<>();

    private GeneratedFields(TableDefinition table, Load load) {
        this.table = table;
        this.load = load;
    }

    /** In the order of the columns. A symbol's number is the position of a field. */
    static Map<Column, Scalar> of(TableDefinition table, Load load) {
        GeneratedFields generated = new GeneratedFields(table, load);
        table.columns().stream().filter(Column::isGenerated).forEach(generated::add);
        return generated.values;
    }

    private void add(Column column) {
        Scalar value = Plans.replace(
                new GeneratedColumns(table).valueOf(column, load.fitting().now()),
                part -> part instanceof Scalar.Reference read
                        ? stored(table.column(read.symbol().number()), column)
                        : null);
        fields.put(column, field(load.rows().fields().size() + values.size(), value.type()));
        values.put(column, value);
    }

    /** A value that fits is its cast, and a strict write fails at any other. */
    private Scalar stored(Column column, Column reader) {
        OptionalInt position = load.columns().fieldOf(column);
        Scalar given = position.isPresent()
                ? field(
                        position.getAsInt(),
                        load.rows().fields().get(position.getAsInt()).type())
                : fields.get(column);
        if (given == null) {
            return new Scalar.Constant(column.defaultAt(load.fitting().now()), column.type());
        }
        if (!load.fitting().strict()
                && Fitting.hasLength(column.type())
                && !given.type().equals(column.type())) {
            throw TarnException.unsupported(
                    "Cutting the text of column '" + column.name() + "' for the generated column '" + reader.name()
                            + "' on Spark",
                    null,
                    "SET enable_insert_strict = true.");
        }
        return given.type().equals(column.type()) ? given : new Scalar.Cast(given, column.type(), true);
    }

    private static Scalar field(int position, DataType type) {
        return new Symbol(position, RowSource.column(position), type).reference();
    }
}

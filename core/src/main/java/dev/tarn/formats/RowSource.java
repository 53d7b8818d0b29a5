package dev.tarn.formats;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;

/**
 * Rows that the engine can produce: a SELECT whose columns are named by {@link #column} and have the engine types of
 * the fields.
 *
 * @param estimatedRows a rough guess, good only for sizing files
 */
public record RowSource(String sql, List<Field> fields, long estimatedRows) {
    public RowSource {
        fields = List.copyOf(fields);
    }

    /** Rows that are at hand. The engine fetches them through the callbacks, since it parses long VALUES slowly. */
    public static RowSource of(List<Field> fields, List<? extends List<?>> rows, Callbacks callbacks) {
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < fields.size(); i++) {
            String cell = callbacks.callPure(
                    cells(rows, i),
                    List.of(DataType.BIGINT),
                    List.of("n"),
                    fields.get(i).type());
            values.add(cell + " AS " + column(i));
        }
        return new RowSource(
                "SELECT " + values + " FROM range(" + rows.size() + ") AS numbers(n)", fields, rows.size());
    }

    private static JavaFunction.Body cells(List<? extends List<?>> rows, int column) {
        return (arguments, count, results) -> {
            for (int row = 0; row < count; row++) {
                InputVector numbers = arguments.get(0);
                results.set(
                        row,
                        numbers.isNull(row)
                                ? null
                                : rows.get((int) numbers.getLong(row)).get(column));
            }
        };
    }

    /** The rows as a client reads them: NULL for each sketch, and text in its own zone for each TIMESTAMPTZ. */
    public RowSource forClient(ZoneId zone, EngineConnection engine) {
        StringJoiner changed = new StringJoiner(", ");
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.type().isSketch()) {
                changed.add(EngineSql.literal(null, field.type()) + " AS " + column(i));
            } else if (field.type().contains(part -> part.is(DataType.Kind.TIMESTAMPTZ))) {
                changed.add(CastSql.cast(column(i), field.type(), DataType.VARCHAR, zone, engine) + " AS " + column(i));
            }
        }
        return changed.length() == 0
                ? this
                : new RowSource(
                        "SELECT * REPLACE (" + changed + ") FROM (" + sql + ")",
                        fields.stream().map(RowSource::forClient).toList(),
                        estimatedRows);
    }

    /** A column as a client reads it. */
    public static Field forClient(Field field) {
        if (field.type().isSketch()) {
            return new Field(field.name(), field.type());
        }
        return field.type().contains(part -> part.is(DataType.Kind.TIMESTAMPTZ))
                ? new Field(field.name(), DataType.VARCHAR, field.nullable())
                : field;
    }

    /** The engine's name for the column at this index. */
    public static String column(int index) {
        return "r" + index;
    }
}

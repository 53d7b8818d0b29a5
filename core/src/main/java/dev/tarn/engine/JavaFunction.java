package dev.tarn.engine;

import dev.tarn.types.DataType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function that the engine calls back, from several threads at once. It is registered on first use and stays
 * for the engine's life, so a name with one signature must always mean the same body.
 *
 * @param repeatable whether the engine may fold, repeat or skip calls
 */
public record JavaFunction(String name, List<DataType> parameters, DataType result, boolean repeatable, Body body) {
    public interface Body {
        void apply(List<InputVector> arguments, int rows, OutputVector results);
    }

    public interface RowBody {
        /** The array is reused for the next row. */
        @Nullable
        Object apply(Object[] arguments);
    }

    /** The name for a body that depends on a time zone. */
    public static String nameIn(String name, ZoneId zone) {
        return name + "_" + HexFormat.of().formatHex(zone.getId().getBytes(StandardCharsets.UTF_8));
    }

    /** A function of one row's values, which gives NULL where any argument is NULL. */
    public static JavaFunction perRow(String name, List<DataType> parameters, DataType result, RowBody body) {
        return new JavaFunction(name, parameters, result, true, (arguments, rows, results) -> {
            Object[] values = new Object[arguments.size()];
            for (int row = 0; row < rows; row++) {
                results.set(row, read(arguments, row, values) ? body.apply(values) : null);
            }
        });
    }

    /** A function of one row's values, which sees NULL arguments too. */
    public static JavaFunction perRowWithNulls(String name, List<DataType> parameters, DataType result, RowBody body) {
        return new JavaFunction(name, parameters, result, true, (arguments, rows, results) -> {
            for (int row = 0; row < rows; row++) {
                List<@Nullable Object> values = new ArrayList<>(arguments.size());
                for (InputVector argument : arguments) {
                    values.add(argument.get(row));
                }
                results.set(row, body.apply(values.toArray()));
            }
        });
    }

    private static boolean read(List<InputVector> arguments, int row, Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Object value = arguments.get(i).get(row);
            if (value == null) {
                return false;
            }
            values[i] = value;
        }
        return true;
    }
}

package dev.tarn.engine;

import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import java.time.ZoneId;
import java.util.List;

/** A cast or, when {@code strict}, the fitting of a value to a column. */
record Conversion(DataType from, DataType to, ZoneId zone, boolean strict) {
    /** SQL that hands each value to {@link Conversions}. */
    String inJava(String sql, EngineConnection engine) {
        DataType source = from.isText() ? DataType.STRING : from;
        JavaFunction function = JavaFunction.perRow(
                JavaFunction.nameIn(strict ? "fit" : "cast", zone),
                List.of(source),
                to,
                values -> strict
                        ? Conversions.fit(values[0], source, to, zone)
                        : Conversions.cast(values[0], source, to, zone));
        return engine.call(function, List.of(sql));
    }
}

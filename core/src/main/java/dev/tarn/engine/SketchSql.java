package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Sketches;
import java.util.List;
import java.util.function.Function;

/** The engine has no Java aggregates. So it joins a group's sketches with commas, and Java unites them. */
public final class SketchSql {
    private SketchSql() {}

    /** SQL for the union of the values in {@code joined}, which is a {@code string_agg}. It is never NULL. */
    public static String union(String joined, DataType type, EngineConnection engine) {
        return call("unite", joined, type, engine, values -> Sketches.union(values, type));
    }

    /** SQL for the size of that union. */
    public static String count(String joined, DataType type, EngineConnection engine) {
        return type.is(Kind.BITMAP)
                ? call(
                        "count_bitmaps",
                        joined,
                        DataType.BIGINT,
                        engine,
                        values -> Sketches.bitmap(values).count())
                : call(
                        "count_hlls",
                        joined,
                        DataType.BIGINT,
                        engine,
                        values -> Sketches.hll(values).estimate());
    }

    /** SQL for any other function of the joined values, of which there may be none. */
    public static String call(
            String name,
            String joined,
            DataType result,
            EngineConnection engine,
            Function<Iterable<String>, Object> body) {
        JavaFunction function = JavaFunction.perRow(
                name, List.of(DataType.STRING), result, row -> body.apply(Sketches.split((String) row[0])));
        return engine.call(function, List.of("coalesce(" + joined + ", '')"));
    }
}

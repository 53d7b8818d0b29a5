package dev.tarn.engine;

import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Hll;
import dev.tarn.types.Quantiles;
import dev.tarn.types.Sketches;
import java.util.List;
import java.util.function.Function;

/** The engine has no Java aggregates. So it joins a group's sketches with commas, and Java unites them. */
public final class SketchSql {
    private SketchSql() {}

    /** SQL for the union of the values in {@code joined}, which is a {@code string_agg}. It is never NULL. */
    public static String union(String joined, DataType type, EngineConnection engine) {
        return call("unite", joined, type, engine, values -> switch (type.kind()) {
            case BITMAP -> bitmap(values).encode();
            case HLL -> hll(values).encode();
            default -> Quantiles.union(values).encode();
        });
    }

    /** SQL for the size of that union. */
    public static String count(String joined, DataType type, EngineConnection engine) {
        return type.is(Kind.BITMAP)
                ? call(
                        "count_bitmaps",
                        joined,
                        DataType.BIGINT,
                        engine,
                        values -> bitmap(values).count())
                : call(
                        "count_hlls",
                        joined,
                        DataType.BIGINT,
                        engine,
                        values -> hll(values).estimate());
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

    private static Bitmap bitmap(Iterable<String> values) {
        Bitmap union = new Bitmap();
        values.forEach(union::include);
        return union;
    }

    private static Hll hll(Iterable<String> values) {
        Hll union = new Hll();
        values.forEach(union::include);
        return union;
    }
}

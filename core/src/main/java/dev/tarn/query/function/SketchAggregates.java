package dev.tarn.query.function;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.SketchSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import dev.tarn.types.Sketches;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The aggregates that make or read sketches. */
final class SketchAggregates {
    private SketchAggregates() {}

    static void define(Entries table) {
        table.add("bitmap_union(b bitmap) bitmap!", "The values in any of the bitmaps.")
                .bind(SketchAggregates::union);
        table.add(
                        "bitmap_union_count orthogonal_bitmap_union_count(b bitmap) bigint!",
                        "The number of those values, as `count(DISTINCT b)` is.")
                .bind(SketchAggregates::count);
        table.add("bitmap_intersect(b bitmap) bitmap!", "The values in all the bitmaps.")
                .bind(call -> reduced(call, Bitmap::and));
        table.add("group_bitmap_xor(b bitmap) bitmap?", "The values in an odd number of the bitmaps.")
                .bind(call -> call.aggregate((sql, invocation, engine) -> "CASE WHEN %s > 0 THEN %s END"
                        .formatted(
                                invocation.of("count", sql.get(0)),
                                reducedSql(call.name(), joined(sql.get(0), invocation), Bitmap::xor, engine))));
        table.add("bitmap_agg(n bigint) bitmap!", "A bitmap of the numbers that are not negative.")
                .bind(SketchAggregates::ofNumbers);
        table.add("bitmap_union_int(n bigint) bigint!", "`count(DISTINCT n)`.")
                .bind(call -> call.distinct().builtIn("count"));
        table.add(
                        "intersect_count orthogonal_bitmap_intersect_count(b bitmap, key common, keys common...) bigint!",
                        "The number of values that occur with every one of the keys.")
                .bind(call -> shared(call, Bitmap::count));
        table.add("orthogonal_bitmap_intersect(b bitmap, key common, keys common...) bitmap!", "Those values.")
                .bind(call -> shared(call, Bitmap::encode));
        table.add(
                        "orthogonal_bitmap_expr_calculate(b bitmap, key text, formula text) bitmap!",
                        "The bitmaps of keys combined from left to right by `&`, `|`, `^` and `-`, as in `(a|b)-c`.")
                .bind(call -> calculated(call, Bitmap::encode));
        table.add(
                        "orthogonal_bitmap_expr_calculate_count(b bitmap, key text, formula text) bigint!",
                        "The number of those values.")
                .bind(call -> calculated(call, Bitmap::count));
        table.add("quantile_union(q quantile_state) quantile_state!", "The states merged.")
                .bind(SketchAggregates::union);
        table.add("hll_union hll_raw_agg(h hll) hll!", "The sketches merged.").bind(SketchAggregates::union);
        table.add("hll_union_agg(h hll) bigint!", "The cardinality of the merged sketches, as `count(DISTINCT h)` is.")
                .bind(SketchAggregates::count);
    }

    static Scalar count(CallSite call) {
        if (call.type(0).equals(DataType.QUANTILE_STATE)) {
            throw call.invalid(0, "is a quantile_state, which keeps no distinct values", "Count another column.");
        }
        return call.aggregate(
                (sql, invocation, engine) -> SketchSql.count(joined(sql.get(0), invocation), call.type(0), engine));
    }

    private static Scalar union(CallSite call) {
        return call.aggregate(
                (sql, invocation, engine) -> SketchSql.union(joined(sql.get(0), invocation), call.type(0), engine));
    }

    private static Scalar reduced(CallSite call, BinaryOperator<Bitmap> operation) {
        return call.aggregate((sql, invocation, engine) ->
                reducedSql(call.name(), joined(sql.get(0), invocation), operation, engine));
    }

    private static String reducedSql(
            String name, String joined, BinaryOperator<Bitmap> operation, EngineConnection engine) {
        return SketchSql.call(
                name,
                joined,
                DataType.BITMAP,
                engine,
                values -> reduce(values, operation).encode());
    }

    private static Bitmap reduce(Iterable<String> values, BinaryOperator<Bitmap> operation) {
        return Streams.stream(values).map(Bitmap::decode).reduce(operation).orElseGet(Bitmap::new);
    }

    private static Scalar ofNumbers(CallSite call) {
        return call.aggregate((sql, invocation, engine) -> SketchSql.call(
                call.name(),
                joined(EngineSql.typed(sql.get(0), DataType.STRING), invocation),
                DataType.BITMAP,
                engine,
                numbers -> Bitmap.of(Streams.stream(numbers)
                                .mapToLong(Long::parseLong)
                                .filter(number -> number >= 0))
                        .encode()));
    }

    private static Scalar shared(CallSite call, Function<Bitmap, Object> result) {
        return call.aggregate((sql, invocation, engine) -> SketchSql.call(
                call.name(),
                unions(sql.subList(2, sql.size()), sql, invocation, engine),
                call.resultType(),
                engine,
                values -> result.apply(reduce(values, Bitmap::and))));
    }

    private static Scalar calculated(CallSite call, Function<Bitmap, Object> result) {
        List<String> keys = Lists.transform(new BitmapFormula((String) call.requireKnown(2)).keys(), EngineSql::text);
        JavaFunction function = JavaFunction.perRow(
                call.name(),
                List.of(DataType.STRING, DataType.STRING),
                call.resultType(),
                row -> result.apply(new BitmapFormula((String) row[0])
                        .apply(Sketches.split((String) row[1]).iterator())));
        return call.aggregate((sql, invocation, engine) ->
                engine.call(function, List.of(sql.get(2), unions(keys, sql, invocation, engine))));
    }

    /** For each key, the union of the bitmaps in its rows; joined by commas. */
    private static String unions(
            List<String> keys, List<String> sql, Scalar.Invocation invocation, EngineConnection engine) {
        return keys.stream()
                .map(key -> "CASE WHEN %s = %s THEN %s END".formatted(sql.get(1), key, sql.get(0)))
                .map(chosen -> SketchSql.union(joined(chosen, invocation), DataType.BITMAP, engine))
                .collect(Collectors.joining(" || ',' || "));
    }

    private static String joined(String value, Scalar.Invocation invocation) {
        return invocation.of("string_agg", value, "','");
    }
}

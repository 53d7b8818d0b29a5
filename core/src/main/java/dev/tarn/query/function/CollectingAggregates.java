package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The aggregates that gather values in an array or a map. They take ORDER BY, and are empty for no rows. */
final class CollectingAggregates {
    private CollectingAggregates() {}

    static void define(Entries table) {
        table.add("array_agg(x any) array!", "The values, with NULLs; takes ORDER BY.")
                .bind(call -> gathered(call, list -> list));
        table.add("collect_list group_array(x any) array!", "The values that are not NULL, or at most n of them.")
                .bind(CollectingAggregates::present);
        table.add("collect_list group_array(x any, n int) array!").bind(CollectingAggregates::present);
        table.add("collect_set group_uniq_array(x any) array!", "The same, each once.")
                .bind(call -> present(call.distinct()));
        table.add("collect_set group_uniq_array(x any, n int) array!").bind(call -> present(call.distinct()));
        table.add("group_array_union(a array) a!", "The elements in any of the arrays, each once.")
                .bind(call -> reduced(call, Set::addAll));
        table.add(
                        "group_array_intersect(a array) a!",
                        "The elements in all the arrays, each once; none if one is NULL.")
                .bind(call -> reduced(call, Set::retainAll));
        table.add("percentile_array(x double, fractions array) array!", "`percentile` for each of the fractions.")
                .bind(CollectingAggregates::percentiles);
        table.add("map_agg map_agg_v1 map_agg_v2(key any, value any) map!", "A map with the first value of each key.")
                .bind(CollectingAggregates::map);
    }

    private static Scalar gathered(CallSite call, UnaryOperator<String> finish) {
        return call.returning(DataType.array(call.type(0)))
                .aggregate(
                        order(call),
                        (sql, invocation, engine) ->
                                "coalesce(" + finish.apply(invocation.of("list", sql.get(0))) + ", [])");
    }

    /** With DISTINCT, the engine sorts only by the value itself. */
    private static List<SortKey> order(CallSite call) {
        List<SortKey> order = call.options().order();
        if (!call.options().distinct()) {
            return order.stream().map(NestedOrder::of).toList();
        }
        if (!order.stream().allMatch(key -> call.arguments().contains(key.value()))) {
            throw call.invalid(
                    0, "is made distinct, so nothing else can order it", "Remove the duplicates in a subquery first.");
        }
        return order;
    }

    private static Scalar present(CallSite call) {
        long most = call.arguments().size() > 1 ? (Long) call.requireKnown(1) : -1;
        return gathered(
                call,
                list -> "list_filter(" + list + ", lambda item: item IS NOT NULL)"
                        + (most < 0 ? "" : "[1:" + most + "]"));
    }

    private static Scalar reduced(CallSite call, BiConsumer<Set<Object>, Set<Object>> operation) {
        return finishedInJava(call, call.type(0), sql -> sql.get(0), arrays -> {
            List<Set<Object>> sets = arrays.stream()
                    .<Set<Object>>map(array -> new LinkedHashSet<>(array == null ? List.of() : (List<?>) array))
                    .toList();
            sets.stream().skip(1).forEach(set -> operation.accept(sets.get(0), set));
            return sets.isEmpty() ? List.of() : new ArrayList<>(sets.get(0));
        });
    }

    private static Scalar percentiles(CallSite call) {
        DataType type = DataType.array(DataType.DOUBLE);
        List<?> fractions = (List<?>) call.casting(1, type).requireKnown(1);
        if (fractions.isEmpty()
                || !fractions.stream().allMatch(item -> item instanceof Double share && share >= 0 && share <= 1)) {
            throw call.invalid(1, "is " + fractions, "Give numbers from 0 to 1.");
        }
        String literal = EngineSql.literal(fractions, type);
        return call.returning(type)
                .aggregate((sql, invocation, engine) ->
                        "coalesce(" + invocation.of("quantile_cont", sql.get(0), literal) + ", [])");
    }

    private static Scalar map(CallSite call) {
        DataType type = DataType.map(call.type(0), call.type(1));
        return finishedInJava(
                call.returning(type),
                type.entry(),
                sql -> EngineSql.typed("row(" + String.join(", ", sql) + ")", type.entry()),
                entries -> {
                    Set<Object> keys = new HashSet<>();
                    return entries.stream()
                            .filter(entry -> keys.add(((List<?>) entry).get(0)))
                            .toList();
                });
    }

    private static Scalar finishedInJava(
            CallSite call, DataType item, Function<List<String>, String> itemSql, UnaryOperator<List<?>> finish) {
        return call.finishedInJava(
                order(call),
                List.of(DataType.array(item)),
                (sql, invocation) -> List.of("coalesce(" + invocation.of("list", itemSql.apply(sql)) + ", [])"),
                row -> finish.apply(row.list(0)));
    }
}

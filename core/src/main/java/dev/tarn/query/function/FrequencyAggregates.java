package dev.tarn.query.function;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import com.google.common.math.LongMath;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.TarnException;
import dev.tarn.types.Values;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The aggregates that tell how often each value occurs. They count exactly, so the room that Doris allots cannot matter. */
final class FrequencyAggregates {
    private FrequencyAggregates() {}

    static void define(Entries table) {
        table.add(
                        "topn(s text, n int, room int=50) text?",
                        "The n most frequent texts and their counts, as a JSON object. Of equals, the greater comes first.")
                .bind(call -> Gathering.counts(call, 0)
                        .finish(
                                call,
                                List.of(1, 2),
                                row -> row.list(0).isEmpty()
                                        ? null
                                        : JsonText.print(object(top(row.list(0), row.integer(1))))));
        table.add("topn_array(x ordered, n int, room int=50) array?", "The n most frequent values.")
                .bind(call ->
                        Gathering.counts(call, 0).finish(listing(call), List.of(1, 2), FrequencyAggregates::topValues));
        table.add(
                        "topn_weighted(x ordered, weight bigint, n int, room int=50) array?",
                        "The n values with the greatest sums of weights.")
                .bind(call -> pairs(call).finish(listing(call), List.of(2, 3), FrequencyAggregates::topValues));
        table.add(
                        "count_by_enum(columns text...) text!",
                        "JSON with, for each argument, the count of each value under `cbe`, and the counts `notnull`, `null` and `all`.")
                .bind(FrequencyAggregates::enumerated);
    }

    static Json.Member member(String key, long count) {
        return new Json.Member(key, new Json.Numeral(Long.toString(count)));
    }

    /** The second half of a gathered entry. */
    static long count(Object entry) {
        return (Long) ((List<?>) entry).get(1);
    }

    static Object value(Object entry) {
        return ((List<?>) entry).get(0);
    }

    private static CallSite listing(CallSite call) {
        return call.returning(DataType.array(call.type(0)));
    }

    private static Gathering pairs(CallSite call) {
        DataType type = DataType.map(call.type(0), DataType.BIGINT);
        return new Gathering(
                type,
                (sql, invocation) -> "list_filter(%s, lambda pair: pair.f0 IS NOT NULL AND pair.f1 IS NOT NULL)"
                        .formatted(invocation.of(
                                "list", EngineSql.typed("row(" + sql.get(0) + ", " + sql.get(1) + ")", type.entry()))));
    }

    private static @Nullable List<?> topValues(Row row) {
        return row.list(0).isEmpty()
                ? null
                : Lists.transform(top(row.list(0), row.integer(1)), FrequencyAggregates::value);
    }

    private static List<?> top(List<?> entries, long most) {
        Map<Object, Long> totals = new HashMap<>();
        entries.forEach(entry -> totals.merge(value(entry), count(entry), LongMath::saturatedAdd));
        Comparator<Map.Entry<Object, Long>> order =
                Map.Entry.<Object, Long>comparingByValue().thenComparing(Map.Entry::getKey, Values::compare);
        return Ordering.from(order)
                .greatestOf(totals.entrySet(), (int) Math.max(Math.min(most, totals.size()), 0))
                .stream()
                .map(entry -> List.of(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Json object(List<?> entries) {
        return new Json.Members(entries.stream()
                .map(entry -> member((String) value(entry), count(entry)))
                .toList());
    }

    private static Scalar enumerated(CallSite call) {
        if (call.options().distinct()) {
            throw TarnException.unsupported(
                    "count_by_enum with DISTINCT", null, "Remove the duplicates in a subquery first.");
        }
        List<Gathering> columns = IntStream.range(0, call.arguments().size())
                .mapToObj(i -> Gathering.counts(call, i))
                .toList();
        DataType type = DataType.struct(List.of(
                new Field("rows", DataType.BIGINT),
                new Field("columns", DataType.array(DataType.map(DataType.STRING, DataType.BIGINT)))));
        return new Gathering(
                        type,
                        (sql, invocation) -> "row(" + invocation.of("count", "1") + ", "
                                + columns.stream()
                                        .map(column -> column.sql().apply(sql, invocation))
                                        .collect(Collectors.joining(", ", "[", "])")))
                .finish(call, List.of(), row -> {
                    long rows = (Long) row.list(0).get(0);
                    List<?> counts =
                            rows == 0 ? List.of() : (List<?>) row.list(0).get(1);
                    return JsonText.print(new Json.Items(counts.stream()
                            .map(column -> summary((List<?>) column, rows))
                            .toList()));
                });
    }

    private static Json summary(List<?> entries, long rows) {
        long present = entries.stream().mapToLong(FrequencyAggregates::count).sum();
        return new Json.Members(List.of(
                new Json.Member("cbe", object(entries)),
                member("notnull", present),
                member("null", rows - present),
                member("all", rows)));
    }
}

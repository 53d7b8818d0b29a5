package dev.tarn.spark.scalar;

import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The aggregates for which one task collects all of a group's values, as the local engine does. */
final class CollectingAggregates {
    private CollectingAggregates() {}

    static void define(Aggregates table) {
        lists(table);
        frequencies(table);
        events(table);
        sketches(table);
        table.add(
                "percentile_approx",
                call -> call.standIn(
                        "percentile_approx",
                        List.of(DataType.array(DataType.FLOAT), DataType.DOUBLE),
                        DataType.DOUBLE,
                        "sort_array("
                                + call.collected(SparkCall.fill(
                                        "CASE WHEN abs($0) = double('inf') OR abs(float($0)) < double('inf') THEN float($0) END",
                                        call.arguments()))
                                + ")",
                        call.argument(1)));
        table.add(
                "percentile_approx_weighted",
                call -> call.finished(
                        joined(
                                call,
                                SparkCall.fill(
                                        "CASE WHEN abs($0 + $1) < double('inf') THEN concat($0, ',', $1) END",
                                        call.arguments())),
                        2,
                        3));
    }

    private static void lists(Aggregates table) {
        table.add("array_agg", call -> call.listed(call.argument(0)));
        table.add("collect_list collect_set", call -> {
            String present = present(call.listed(call.argument(0)));
            long most = call.arguments().size() > 1 ? (Long) call.known(1) : -1;
            return most < 0 ? present : "slice(" + present + ", 1, " + most + ")";
        });
        table.add("group_concat multi_distinct_group_concat", call -> {
            String text = call.scalars().cast(call.argument(0), call.type(0), DataType.STRING);
            String separator = SparkSql.text((String) call.known(1));
            return "CASE WHEN %s > 0 THEN array_join(%s, %s) END"
                    .formatted(call.over("count(" + text + ")", true), call.listed(text), separator);
        });
        table.add("group_array_union group_array_intersect", call -> call.finished(call.listed(call.argument(0))));
        table.add("map_agg", call -> call.finished(call.listed(Literals.struct(call.arguments()))));
    }

    private static void frequencies(Aggregates table) {
        table.add("topn topn_array linear_histogram", call -> call.finished(counts(call, 0), 1, 2));
        table.add("histogram", call -> call.finished(counts(call, 0), 1));
        table.add("topn_weighted", call -> {
            String pair = Literals.struct(call.arguments().subList(0, 2));
            return call.finished(call.collected(call.sql("IF($0 IS NULL OR $1 IS NULL, NULL, ") + pair + ")"), 2, 3);
        });
        table.add(
                "count_by_enum",
                call -> call.finished(Literals.struct(List.of(
                        call.of("count", "1"),
                        IntStream.range(0, call.arguments().size())
                                .mapToObj(i -> counts(call, i))
                                .collect(Collectors.joining(", ", "array(", ")"))))));
    }

    private static void events(Aggregates table) {
        table.add("retention", call -> {
            String seen = call.of("bit_or", bits(call, 0));
            return IntStream.range(0, call.arguments().size())
                    .mapToObj(i -> "(%1$s & %2$sL) = %2$sL".formatted(seen, 1L << i | 1))
                    .collect(Collectors.joining(", ", "CASE WHEN " + seen + " IS NOT NULL THEN array(", ") END"));
        });
        table.add("window_funnel", call -> call.finished(events(call, 2), 0, 1));
        table.add("sequence_match", call -> call.finished(events(call, 1), 0));
        table.add("sequence_count", call -> call.finished("coalesce(" + events(call, 1) + ", '')", 0));
    }

    private static void sketches(Aggregates table) {
        table.add("bitmap_union hll_union quantile_union", call -> ofAll(call, "unite"));
        table.add("bitmap_union_count hll_union_agg", CollectingAggregates::countUnited);
        table.add(
                "bitmap_intersect group_bitmap_xor bitmap_agg",
                call -> ofAll(call, call.call().name()));
        table.add("orthogonal_bitmap_intersect", CollectingAggregates::shared);
        table.add(
                "intersect_count",
                call -> call.standIn(
                        "count_united", List.of(bitmaps()), DataType.BIGINT, "array(" + shared(call) + ")"));
    }

    static String countUnited(SparkAggregate call) {
        return ofAll(call, "count_united");
    }

    static String ofAll(SparkAggregate call, String standIn) {
        return call.standIn(
                standIn, List.of(DataType.array(call.type(0))), call.call().type(), call.collected(call.argument(0)));
    }

    /** The values that occur with every one of the keys. */
    private static String shared(SparkAggregate call) {
        String unions = call.arguments().stream()
                .skip(2)
                .map(key -> call.collected("IF(%s = %s, %s, NULL)".formatted(call.argument(1), key, call.argument(0))))
                .map(chosen -> call.standIn("unite", List.of(bitmaps()), DataType.BITMAP, chosen))
                .collect(Collectors.joining(", ", "array(", ")"));
        return call.standIn("bitmap_intersect", List.of(bitmaps()), DataType.BITMAP, unions);
    }

    private static DataType bitmaps() {
        return DataType.array(DataType.BITMAP);
    }

    private static String present(String array) {
        return "filter(" + array + ", item -> item IS NOT NULL)";
    }

    /** A map from each value of an argument, but for NULL, to the number of its rows. */
    private static String counts(SparkAggregate call, int index) {
        DataType type = call.type(index);
        return call.standIn(
                "tally",
                List.of(DataType.array(type)),
                DataType.map(type, DataType.BIGINT),
                call.collected(call.argument(index)));
    }

    /** Texts joined by commas; NULL if there are none. */
    private static String joined(SparkAggregate call, String text) {
        return "CASE WHEN size(%1$s) > 0 THEN array_join(%1$s, ',') END".formatted(call.collected(text));
    }

    /** The conditions follow the moment. */
    private static String events(SparkAggregate call, int moment) {
        return joined(
                call,
                "concat(%s, ',', %s)".formatted(DateTemplates.micros(call.argument(moment)), bits(call, moment + 1)));
    }

    private static String bits(SparkAggregate call, int first) {
        return IntStream.range(first, call.arguments().size())
                .mapToObj(i -> "CAST(" + call.argument(i) + " AS BIGINT) * " + (1L << (i - first)))
                .collect(Collectors.joining(" + ", "(", ")"));
    }
}

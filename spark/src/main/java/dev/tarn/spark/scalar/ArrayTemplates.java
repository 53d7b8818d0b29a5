package dev.tarn.spark.scalar;

import dev.tarn.query.function.ArrayFaults;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.stream.Collectors;

/** Arrays, and the maps and structs that are made of them. */
final class ArrayTemplates {
    private static final String WRONG_LENGTH = failure(ArrayFaults.wrongLength());
    private static final String UNEQUAL_SIZES = failure(ArrayFaults.unequalSizes());

    private ArrayTemplates() {}

    static void define(Templates table) {
        makers(table);
        searches(table);
        pieces(table);
        masks(table);
        table.add("array_sort", "sort_array($0)");
        table.add("array_reverse_sort", "sort_array($0, false)");
        table.add(
                "array_sortby",
                call -> call.sql("CASE WHEN $1 IS NULL THEN $0 WHEN size($0) <> size($1) THEN " + UNEQUAL_SIZES
                        + " WHEN $0 IS NOT NULL THEN transform(sort_array(transform($1, (item, i) -> named_struct('f0', "
                        + NestedKeys.nullsLast("item", call.type(1).child(0))
                        + ", 'f1', i))), pair -> $0[pair.f1]) END"));
        table.builtIn("array_min array_max");
        String incomplete = failure(ArrayFaults.incompleteVector());
        table.add(
                "l1_distance l2_distance inner_product cosine_distance",
                call -> call.sql("CASE WHEN coalesce(exists(concat($*), item -> item IS NULL), true) THEN " + incomplete
                                + " WHEN size($0) <> size($1) THEN " + UNEQUAL_SIZES + " ELSE ")
                        + call.inJava() + " END");
    }

    private static void makers(Templates table) {
        table.builtIn("array");
        table.add("struct named_struct", call -> Literals.struct(call.arguments()));
        table.add(
                "array_range",
                call -> call.type(0).isMoment()
                        ? call.inJava()
                        : call.strictly("CASE WHEN $0 < 0 OR $1 < 0 OR $2 <= 0 THEN NULL WHEN $0 >= $1 THEN array()"
                                + " WHEN ($1 - $0 - 1) div $2 >= " + ArrayFaults.LONGEST_MADE + " THEN " + WRONG_LENGTH
                                + " ELSE sequence($0, $1 - 1, $2) END"));
        table.add(
                "array_repeat",
                "array_repeat($0, CAST(IF($1 < 0 OR $1 > " + ArrayFaults.LONGEST_MADE + ", " + WRONG_LENGTH
                        + ", $1) AS INT))");
        table.add("array_enumerate", "transform($0, (item, i) -> i + 1)");
        table.add(
                "array_zip",
                call ->
                        "CASE WHEN %s IS NULL THEN NULL WHEN size(array_distinct(array(size(%s)))) = 1 THEN arrays_zip(%s) ELSE %s END"
                                .formatted(
                                        call.joined(" IS NULL OR "),
                                        call.joined("), size("),
                                        call.from(0),
                                        UNEQUAL_SIZES));
        table.add(
                "explode posexplode",
                call -> call.arguments().stream()
                        .map(array -> "coalesce(" + array + ", array())")
                        .collect(Collectors.joining(", ", "arrays_zip(", ")")));
        String tooMany = failure(ArrayFaults.tooManyNumbers());
        table.add(
                "explode_numbers",
                "CASE WHEN $0 > " + ArrayFaults.MOST_NUMBERS + " THEN " + tooMany
                        + " WHEN $0 <= 0 THEN array() ELSE sequence(0, $0 - 1) END");
    }

    private static void searches(Templates table) {
        table.add("array_size map_size", "size($0)");
        table.add("element_at struct_element", ArrayTemplates::element);
        table.add("array_contains", "exists($0, item -> item <=> $1)");
        table.add("array_position", "array_position(transform($0, item -> item <=> $1), true)");
        table.add("map_keys", "transform($0, entry -> entry.f0)");
        table.add("map_values", "transform($0, entry -> entry.f1)");
    }

    private static void pieces(Templates table) {
        table.add(
                "array_slice",
                call -> call.strictly("CASE WHEN $2 <= 0 OR $1 = 0 OR $1 > size($0) OR $1 < -size($0) THEN array()"
                        + " ELSE slice($0, CAST($1 AS INT), CAST(least($2, size($0)) AS INT)) END"));
        table.add("array_popback", "slice($0, 1, greatest(size($0) - 1, 0))");
        table.add("array_popfront", "slice($0, 2, size($0))");
        table.add("array_pushback", "concat($0, array($1))");
        table.add("array_pushfront", "concat(array($1), $0)");
        table.add("array_concat", "concat($*)");
        table.add("array_flatten", "flatten(filter($0, item -> item IS NOT NULL))");
    }

    private static void masks(Templates table) {
        table.add("array_filter", "filter($0, (item, i) -> coalesce(get($1, i), false))");
        table.add("array_apply", call -> call.sql("transform($0, item -> item " + call.known(1) + " $2)"));
        table.add("array_count", "coalesce(size(filter($0, truth -> truth)), 0)");
        table.add("array_first_index", "coalesce(array_position($0, true), 0)");
        table.add("array_last_index", "coalesce(array_max(transform($0, (truth, i) -> IF(truth, i + 1, 0))), 0)");
        table.add("array_match_any", "exists($0, truth -> truth)");
        table.add("array_match_all", "forall($0, truth -> truth)");
    }

    private static String element(SparkCall call) {
        DataType whole = call.type(0);
        if (!whole.is(DataType.Kind.STRUCT)) {
            return call.sql("CASE WHEN $1 <> 0 THEN try_element_at($0, try_cast($1 AS INT)) END");
        }
        Object member = call.known(1);
        int index = member instanceof Long place ? place.intValue() - 1 : whole.indexOf(String.valueOf(member));
        return call.sql("($0)." + SparkSql.member(index));
    }

    private static String failure(TarnException failure) {
        return Literals.failure(failure.code(), failure.reason(), failure.fix());
    }
}

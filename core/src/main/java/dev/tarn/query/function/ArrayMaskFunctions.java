package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** The functions of a mask, an array of truths. A lambda and its arrays may stand for the mask. */
final class ArrayMaskFunctions {
    private ArrayMaskFunctions() {}

    static void define(Entries table) {
        table.add("array_filter(a array, mask array) a", "The elements where the mask, or a lambda, is true.")
                .bind(
                        call -> masked(call, 1)
                                .sql(
                                        "CASE WHEN $a IS NOT NULL THEN list_transform(list_filter(list_zip($a, $mask, true), lambda pair: pair[2]), lambda pair: pair[1]) END"));
        table.add(
                        "array_apply(a scalars, operator text, value any) a",
                        "The elements that compare so with the value: `=`, `!=`, `<`, `<=`, `>` or `>=`.")
                .bind(ArrayMaskFunctions::compared);
        table.add("array_exists(mask array) array", "Each element, or a lambda's result, as a BOOLEAN.")
                .bind(call -> masked(call, 0).argument(0));
        table.add("array_count(mask array) bigint!", "How many elements, or results of a lambda, are true.")
                .bind(call -> masked(call, 0).sql("coalesce(len(list_filter($mask, lambda truth: truth)), 0)"));
        table.add(
                        "array_first_index(mask array) bigint!",
                        "The first place where the mask, or a lambda, is true; or 0.")
                .bind(call -> masked(call, 0).sql("coalesce(list_position($mask, true), 0)"));
        table.add("array_last_index(mask array) bigint!", "The last such place, or 0.")
                .bind(call ->
                        masked(call, 0).sql("coalesce(len($mask) + 1 - list_position(list_reverse($mask), true), 0)"));
        table.add("array_match_any(mask array) boolean?", "The elements, or a lambda's results, joined by OR.")
                .bind(call -> decided(call, true));
        table.add("array_match_all(mask array) boolean?", "The elements, or a lambda's results, joined by AND.")
                .bind(call -> decided(call, false));
        table.add(
                        "array_split(a array, mask array) array",
                        "Cut before each element where the mask, or a lambda, is true.")
                .bind(call -> split(call, 0));
        table.add("array_reverse_split(a array, mask array) array", "Cut after each such element.")
                .bind(call -> split(call, 1));
    }

    private static CallSite masked(CallSite call, int index) {
        return call.withElements(index, DataType.BOOLEAN);
    }

    private static Scalar compared(CallSite call) {
        String operator = (String) call.requireKnown(1);
        if (!List.of("=", "!=", "<", "<=", ">", ">=").contains(operator)) {
            throw call.invalid(1, "is '" + operator + "'", "Give =, !=, <, <=, > or >=.");
        }
        DataType type = ArrayFunctions.searchType(call, 0, 2);
        Scalar mask = call.withElements(0, type)
                .casting(2, type)
                .returning(DataType.array(DataType.BOOLEAN))
                .sql("list_transform($a, lambda item: item " + operator + " $value)");
        return call.call(
                "if",
                call.call("is_null", call.argument(2)),
                new Scalar.Constant(null, call.type(0)),
                call.call("array_filter", call.argument(0), mask));
    }

    private static Scalar decided(CallSite call, boolean deciding) {
        return masked(call, 0)
                .sql("CASE WHEN list_contains($mask, %s) THEN %s WHEN list_count($mask) = len($mask) THEN %s END"
                        .formatted(deciding, deciding, !deciding));
    }

    private static Scalar split(CallSite call, int shift) {
        return masked(call, 1)
                .returning(DataType.array(call.type(0)))
                .java(row -> runs(row.list(0), row.list(1), shift));
    }

    private static List<?> runs(List<?> items, List<?> mask, int shift) {
        if (items.size() != mask.size()) {
            throw ArrayFaults.unequalSizes();
        }
        List<List<?>> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= items.size(); end++) {
            if (end == items.size() || Boolean.TRUE.equals(mask.get(end - shift))) {
                runs.add(items.subList(start, end));
                start = end;
            }
        }
        return runs;
    }
}

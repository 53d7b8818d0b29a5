package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arrays as sets. Elements stay in the order in which they first occur. */
final class ArraySetFunctions {
    private ArraySetFunctions() {}

    static void define(Entries table) {
        table.add("array_distinct(a array) a", "Each element once.").java(row -> new ArrayList<>(set(row, 0)));
        table.add("array_compact(a array) a", "Without elements that equal the one before.")
                .java(row -> compacted(row.list(0)));
        table.add("array_union(a scalars, others array...) array", "The elements in any, each once.")
                .bind(call -> combined(call, Set::addAll));
        table.add("array_intersect(a scalars, others array...) array", "The elements in all, each once.")
                .bind(call -> combined(call, Set::retainAll));
        table.add("array_except(a array, b array) array", "The elements in `a` but not `b`, each once.")
                .bind(call -> combined(call, Set::removeAll));
        table.add(
                        "arrays_overlap(a scalars, b array) boolean?",
                        "Whether they share an element; NULL in place of false if one is NULL.")
                .bind(call -> compared(call).java(ArraySetFunctions::overlap));
        table.add(
                        "array_contains_all hassubstr(a array, b array) boolean",
                        "Whether `b` occurs in `a` as an unbroken run.")
                .bind(call -> compared(call).java(row -> Collections.indexOfSubList(row.list(0), row.list(1)) >= 0));
        table.add(
                        "array_enumerate_uniq(arrays scalars...) array",
                        "For each place, how often its elements have occurred so far.")
                .bind(call -> call.with(List.of(call.functions().scalar("array_zip", call.arguments())))
                        .returning(DataType.array(DataType.BIGINT))
                        .java(row -> occurrences(row.list(0))));
    }

    private static Set<@Nullable Object> set(Row row, int index) {
        return new LinkedHashSet<>(row.list(index));
    }

    private static CallSite compared(CallSite call) {
        return call.in(CommonTypes.comparing(call.arguments())).returning(DataType.BOOLEAN);
    }

    private static Scalar combined(CallSite call, BiConsumer<Set<@Nullable Object>, Set<@Nullable Object>> operation) {
        return call.in(CommonTypes.holding(call.arguments())).java(row -> {
            Set<@Nullable Object> result = set(row, 0);
            IntStream.range(1, row.size()).forEach(i -> operation.accept(result, set(row, i)));
            return new ArrayList<>(result);
        });
    }

    private static @Nullable Boolean overlap(Row row) {
        Set<@Nullable Object> left = set(row, 0);
        if (row.list(1).stream().anyMatch(item -> item != null && left.contains(item))) {
            return true;
        }
        return (left.contains(null) || set(row, 1).contains(null)) ? null : Boolean.FALSE;
    }

    private static List<?> compacted(List<?> items) {
        return IntStream.range(0, items.size())
                .filter(i -> i == 0 || !Objects.equals(items.get(i), items.get(i - 1)))
                .mapToObj(items::get)
                .toList();
    }

    private static List<Long> occurrences(List<?> items) {
        Map<Object, Long> seen = new HashMap<>();
        List<Long> counts = new ArrayList<>();
        items.forEach(item -> counts.add(seen.merge(item, 1L, Long::sum)));
        return counts;
    }
}

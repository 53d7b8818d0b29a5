package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Field;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The functions that make, search and cut arrays. Places count from 1, and a NULL element equals NULL. */
final class ArrayFunctions {

    /** So many days pass the end of the calendar, and so many years are still within Java's. */
    private static final long LONGEST_STEP = 4_000_000;

    private ArrayFunctions() {}

    static void define(Entries table) {
        makers(table);
        searches(table);
        pieces(table);
        orders(table);
        ArraySetFunctions.define(table);
        ArrayMathFunctions.define(table);
        ArrayMaskFunctions.define(table);
        MapFunctions.define(table);
    }

    private static void makers(Entries table) {
        table.add("array() array!", "An array of the values, as `[1, 2]`.")
                .bind(call -> new Constant(List.of(), DataType.array(DataType.NULL)));
        table.add("array(values common...) array!")
                .bind(call -> call.returning(DataType.array(call.type(0))).sqlOrConstant("[$values]", Row::all));
        table.add(
                        "array_range sequence(stop int) array?",
                        "The numbers from `start` or 0 to below `stop`; NULL for a negative one. Moments take `INTERVAL step unit`, and end a whole unit before `stop`.")
                .bind(call -> call.call("array_range", new Constant(0L, DataType.INT), call.argument(0)));
        table.add("array_range sequence(start int, stop int, step int=1) array?")
                .bind(call -> MadeValues.bounded(
                        call.returning(DataType.array(DataType.INT)),
                        "range(CASE WHEN $start < 0 OR $stop < 0 OR $step <= 0 THEN NULL WHEN ($stop - $start - 1) // $step >= "
                                + ArrayFaults.LONGEST_MADE + " THEN " + ArrayFaults.sql(ArrayFaults.wrongLength())
                                + " ELSE $start END, $stop, $step)",
                        "$start",
                        "least(coalesce(8e0 * ($stop - 1e0 * $start) / greatest($step, 1), 0), 8 * "
                                + ArrayFaults.LONGEST_MADE + ")"));
        table.add("array_range sequence(start datetime, stop datetime, step int=1, unit text=day) array?")
                .bind(ArrayFunctions::moments);
        table.add("array_repeat(value any, n bigint) array", "The value n times.")
                .bind(call -> MadeValues.bounded(
                        call.returning(DataType.array(call.type(0))),
                        "repeat([$value], CASE WHEN $n NOT BETWEEN 0 AND " + ArrayFaults.LONGEST_MADE + " THEN "
                                + ArrayFaults.sql(ArrayFaults.wrongLength()) + " ELSE $n END)",
                        "$n",
                        "1e0 * least(coalesce($n, 0), " + ArrayFaults.LONGEST_MADE + ") * "
                                + MadeValues.elementBytes("$value", call.type(0))));
        table.add("array_with_constant(n bigint, value any) array", "The value n times.")
                .bind(call -> call.call("array_repeat", call.argument(1), call.argument(0)));
        table.add("array_enumerate(a array) array", "The numbers from 1 to its size.")
                .bind(call -> call.returning(DataType.array(DataType.BIGINT)).sql("generate_series(1, len($a))"));
        table.add(
                        "split_by_string split(s text, separator text) array",
                        "The pieces between the separators; the characters for an empty one.")
                .bind(
                        call -> call.returning(DataType.array(DataType.STRING))
                                .sql(
                                        "CASE WHEN $separator IS NULL THEN NULL WHEN $s = '' THEN [] ELSE string_split($s, $separator) END"));
        table.add("array_join(a array, separator text) text", "The elements joined. NULLs are left out, or replaced.")
                .bind(call -> call.withElements(0, DataType.STRING).java(ArrayFunctions::joined));
        table.add("array_join(a array, separator text, for_null text) text")
                .bind(call -> call.withElements(0, DataType.STRING).java(ArrayFunctions::joined));
        table.add(
                        "array_zip(arrays array...) array",
                        "A struct of their elements for each place. Their sizes must be equal.")
                .bind(call -> zipped(call)
                        .render((sql, engine) -> "CASE WHEN %s IS NULL THEN NULL WHEN %s THEN list_zip(%s) ELSE %s END"
                                .formatted(
                                        String.join(" IS NULL OR ", sql),
                                        sql.stream()
                                                .map(array -> "len(" + array + ") = len(" + sql.get(0) + ")")
                                                .collect(Collectors.joining(" AND ")),
                                        String.join(", ", sql),
                                        ArrayFaults.sql(ArrayFaults.unequalSizes()))));
    }

    private static void searches(Entries table) {
        table.add("array_size size cardinality(a array) bigint", "The number of elements or entries.")
                .builtIn("len");
        table.add("array_size size cardinality(m map) bigint").builtIn("len");
        table.add(
                        "element_at(a array, n bigint) element?",
                        "As `a[n]`, counted from the end if negative; `m[key]`; or a member. NULL if there is none.")
                .bind(call -> call.returning(call.type(0).child(0)).builtIn("list_extract"));
        table.add("element_at(m map, key any) element?").bind(MapFunctions::valueOf);
        table.add("element_at(s struct, member any) element?").bind(MapFunctions::member);
        table.add("array_contains(a array, value any) boolean", "Whether an element equals the value.")
                .bind(call ->
                        searching(call).sql("CASE WHEN $a IS NOT NULL THEN list_position($a, $value) IS NOT NULL END"));
        table.add("array_position(a scalars, value any) bigint", "The place of the first such element, or 0.")
                .bind(call -> searching(call)
                        .sql("CASE WHEN $a IS NOT NULL THEN coalesce(list_position($a, $value), 0) END"));
        table.add("countequal(a scalars, value any) bigint", "The number of such elements.")
                .bind(call -> searching(call)
                        .javaWithNulls(row -> row.isNull(0)
                                ? null
                                : (Object) (long) Collections.frequency(row.list(0), row.orNull(1))));
    }

    private static void pieces(Entries table) {
        String start = "CASE WHEN $start < 0 THEN len($a) + $start + 1 ELSE $start END";
        table.add(
                        "array_slice(a array, start bigint) a",
                        "n elements or all from a place, counted from the end if negative; also `a[start:n]`.")
                .bind(call -> call.call(
                        "array_slice",
                        call.argument(0),
                        call.argument(1),
                        new Constant(Long.MAX_VALUE, DataType.BIGINT)));
        table.add("array_slice(a array, start bigint, n bigint) a")
                .sql("CASE WHEN $a IS NULL OR $start IS NULL OR $n IS NULL THEN NULL WHEN $n <= 0 OR " + start
                        + " NOT BETWEEN 1 AND len($a) THEN list_slice($a, 1, 0)" + " ELSE list_slice($a, "
                        + start + ", " + start + " - 1 + least($n, len($a))) END");
        table.add("array_popback(a array) a", "Without its last element.").sql("list_slice($a, 1, len($a) - 1)");
        table.add("array_popfront(a array) a", "Without its first element.").sql("list_slice($a, 2, len($a))");
        table.add("array_pushback array_append(a array, value any) a", "With the value at its end.")
                .bind(call -> holding(call).sql("CASE WHEN $a IS NOT NULL THEN list_concat($a, [$value]) END"));
        table.add("array_pushfront(a array, value any) a", "With the value at its start.")
                .bind(call -> holding(call).sql("CASE WHEN $a IS NOT NULL THEN list_concat([$value], $a) END"));
        table.add("array_remove(a scalars, value any) a", "Without the elements that equal the value.")
                .bind(call -> holding(call)
                        .javaWithNulls(row -> row.isNull(0)
                                ? null
                                : row.list(0).stream()
                                        .filter(item -> !Objects.equals(item, row.orNull(1)))
                                        .toList()));
        table.add("array_concat(arrays array...) array", "One after another.")
                .bind(call -> call.in(CommonTypes.holding(call.arguments())).infix("||"));
        table.add("array_flatten(a array) array", "The innermost elements of nested arrays.")
                .bind(ArrayFunctions::flattened);
    }

    private static void orders(Entries table) {
        table.add("array_sort(a scalars) a", "In rising order, with NULLs first.")
                .sql("list_sort($a, 'ASC', 'NULLS FIRST')");
        table.add("array_reverse_sort(a scalars) a", "In falling order, with NULLs last.")
                .sql("list_sort($a, 'DESC', 'NULLS LAST')");
        table.add("array_shuffle shuffle(a array) a", "In a random order, or in one that the seed decides.")
                .bind(call -> call.varyingInJava(row -> shuffled(row.list(0), ThreadLocalRandom.current())));
        table.add("array_shuffle shuffle(a array, seed bigint) a")
                .java(row -> shuffled(row.list(0), new Random(row.integer(1))));
        table.add("array_sortby(a scalars, keys array) a", "In the order of the keys, which a lambda may give.")
                .sql("CASE WHEN $keys IS NULL THEN $a WHEN len($a) <> len($keys) THEN "
                        + ArrayFaults.sql(ArrayFaults.unequalSizes())
                        + " ELSE list_select($a, list_grade_up($keys, 'ASC', 'NULLS FIRST')) END");
    }

    /** With a struct of one element of each argument as its element. */
    static CallSite zipped(CallSite call) {
        return call.returning(DataType.array(DataType.struct(
                IntStream.range(0, call.arguments().size())
                        .mapToObj(i -> new Field("col" + (i + 1), call.type(i).child(0)))
                        .toList())));
    }

    /** The type in which the value is compared with the elements, keys or values of the first argument. */
    static DataType searchType(CallSite call, int child, int value) {
        Scalar element = new Symbol(0, "", call.type(0).child(child)).reference();
        return call.functions().comparisonType(List.of(element, call.argument(value)));
    }

    private static CallSite searching(CallSite call) {
        DataType type = searchType(call, 0, 1);
        return call.withElements(0, type).casting(1, type);
    }

    /** Quoted text beside dates or numbers is read as one of them. */
    private static CallSite holding(CallSite call) {
        DataType element = call.type(0).child(0);
        boolean quoted =
                call.known(1) instanceof String && call.type(1).isText() && !element.isText() && !element.is(Kind.NULL);
        DataType type = quoted ? element : CommonTypes.holding(element, call.type(1));
        return call.withElements(0, type).casting(1, type);
    }

    private static Scalar moments(CallSite call) {
        DataType type = CommonTypes.holding(call.type(0), call.type(1));
        Scalar word = new Constant(DateUnit.of(call, 3, DateUnit.SECOND).name(), DataType.STRING);
        return call.with(List.of(call.argument(0), call.argument(1), call.argument(2), word))
                .returning(DataType.array(type))
                .java(row -> {
                    DateUnit unit = DateUnit.valueOf(row.text(3));
                    List<LocalDateTime> moments = Stream.iterate(
                                    row.moment(0),
                                    moment -> row.integer(2) > 0
                                            && moment.isBefore(row.moment(1))
                                            && unit.floorBetween(moment, row.moment(1)) > 0,
                                    moment -> unit.add(
                                            moment,
                                            Math.min(
                                                    row.integer(2),
                                                    unit.isWholeDays() ? LONGEST_STEP : Long.MAX_VALUE)))
                            .limit(ArrayFaults.LONGEST_MADE + 1)
                            .toList();
                    if (moments.size() > ArrayFaults.LONGEST_MADE) {
                        throw ArrayFaults.wrongLength();
                    }
                    return row.integer(2) > 0 ? moments : null;
                });
    }

    private static List<?> shuffled(List<?> items, Random random) {
        List<?> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    private static Scalar flattened(CallSite call) {
        DataType element = call.type(0).child(0);
        return element.is(Kind.ARRAY)
                ? call.call("array_flatten", call.returning(element).builtIn("flatten"))
                : call.argument(0);
    }

    private static String joined(Row row) {
        return row.list(0).stream()
                .map(item -> item == null && row.size() > 2 ? row.text(2) : (String) item)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(row.text(1)));
    }
}

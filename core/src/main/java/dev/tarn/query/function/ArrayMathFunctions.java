package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums and extremes of an array's elements. They skip NULLs, and are NULL if nothing is left. */
final class ArrayMathFunctions {
    private ArrayMathFunctions() {}

    static void define(Entries table) {
        table.add("array_min(a scalars) element?", "The least element.")
                .bind(call -> call.returning(call.type(0).child(0)).builtIn("list_min"));
        table.add("array_max(a scalars) element?", "The greatest element.")
                .bind(call -> call.returning(call.type(0).child(0)).builtIn("list_max"));
        table.add("array_sum(a array) number?", "The total, typed as `sum` is.")
                .bind(ArrayMathFunctions::sumOfElements);
        table.add("array_avg(a array) number?", "The mean: a DOUBLE, or a DECIMAL for those.")
                .bind(ArrayMathFunctions::average);
        table.add("array_product(a array) number?", "The product: a DOUBLE, or a DECIMAL for those.")
                .bind(ArrayMathFunctions::product);
        table.add("array_cum_sum(a array) array", "The total up to each place.")
                .bind(call ->
                        call.in(DataType.array(total(call))).java(row -> runningTotals(row.list(0), total(call))));
        table.add("array_difference(a array) array", "Each element less the one before; 0 for the first.")
                .bind(ArrayMathFunctions::differences);
        distance(
                table,
                "l1_distance",
                "The sum of the differences' sizes.",
                "coalesce(list_sum(list_transform(list_zip($a, $b), lambda pair: abs(pair[1] - pair[2]))), 0)");
        distance(table, "l2_distance l2_distance_approximate", "The Euclidean distance.", "list_distance($a, $b)");
        distance(
                table,
                "inner_product inner_product_approximate",
                "The sum of the products.",
                "list_inner_product($a, $b)");
        distance(
                table,
                "cosine_distance",
                "1 less the cosine of their angle; 2 if either is all zeros.",
                "CASE WHEN list_inner_product($a, $a) = 0 OR list_inner_product($b, $b) = 0 THEN 2 ELSE list_cosine_distance($a, $b) END");
    }

    private static void distance(Entries table, String names, String description, String formula) {
        String incomplete = ArrayFaults.sql(ArrayFaults.incompleteVector());
        table.add(names + "(a scalars, b scalars) float!", description)
                .bind(call -> call.withElements(0, DataType.FLOAT)
                        .withElements(1, DataType.FLOAT)
                        .sql("CASE WHEN (list_count($a) + list_count($b) = len($a) + len($b)) IS NOT TRUE THEN "
                                + incomplete + " WHEN len($a) <> len($b) THEN "
                                + ArrayFaults.sql(ArrayFaults.unequalSizes())
                                + " ELSE " + formula + " END"));
    }

    private static DataType number(CallSite call) {
        DataType element = call.type(0).child(0);
        if (!element.isNumeric() && !element.isText() && !element.is(Kind.BOOLEAN) && !element.is(Kind.NULL)) {
            throw call.invalid(0, "is " + call.type(0), "Give an array of numbers.");
        }
        return CommonTypes.asNumber(element);
    }

    private static DataType total(CallSite call) {
        DataType number = number(call);
        if (number.isDecimal()) {
            return call.functions().settings().wideDecimals()
                    ? DecimalTypes.widest(number)
                    : DecimalTypes.total(number);
        }
        return number.isFloating() ? DataType.DOUBLE : CommonTypes.widerInteger(number, DataType.BIGINT);
    }

    private static Scalar sumOfElements(CallSite given) {
        DataType type = total(given);
        CallSite call = given.withElements(0, type).returning(type);
        return WideDecimals.occurIn(call)
                ? call.java(row -> decimals(row)
                        .reduce(BigDecimal::add)
                        .map(sum -> DecimalSql.checked(sum, type))
                        .orElse(null))
                : call.builtIn("list_sum");
    }

    private static Scalar average(CallSite call) {
        if (!number(call).isDecimal()) {
            return call.withElements(0, DataType.DOUBLE)
                    .returning(DataType.DOUBLE)
                    .builtIn("list_avg");
        }
        DataType type = DecimalTypes.average(total(call));
        return call.returning(type).java(row -> {
            BigDecimal count = BigDecimal.valueOf(decimals(row).count());
            return decimals(row)
                    .reduce(BigDecimal::add)
                    .map(sum -> DecimalSql.checked(sum.divide(count, type.scale(), RoundingMode.DOWN), type))
                    .orElse(null);
        });
    }

    private static Scalar product(CallSite call) {
        if (!number(call).isDecimal()) {
            return call.withElements(0, DataType.DOUBLE)
                    .returning(DataType.DOUBLE)
                    .builtIn("list_product");
        }
        DataType type = total(call);
        BinaryOperator<BigDecimal> times = (left, right) ->
                (BigDecimal) DecimalSql.checked(left.multiply(right).setScale(type.scale(), RoundingMode.DOWN), type);
        return call.returning(type).java(row -> decimals(row).reduce(times).orElse(null));
    }

    private static Scalar differences(CallSite call) {
        DataType number = number(call);
        DataType type = switch (number.kind()) {
            case TINYINT -> DataType.SMALLINT;
            case SMALLINT -> DataType.INT;
            case BIGINT -> DataType.LARGEINT;
            default -> total(call);
        };
        if (type.is(Kind.DECIMAL256)) {
            return call.in(DataType.array(type)).java(row -> steps(row.list(0), type));
        }
        return call.in(DataType.array(type))
                .sql(
                        "CASE WHEN $a IS NOT NULL THEN list_transform(list_zip($a, list_concat(list_slice($a, 1, 1), $a), true), lambda pair: pair[1] - pair[2]) END");
    }

    private static List<?> steps(List<?> items, DataType type) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i) instanceof BigDecimal item
                                && items.get(Math.max(i - 1, 0)) instanceof BigDecimal before
                        ? DecimalSql.checked(item.subtract(before), type)
                        : null)
                .toList();
    }

    private static Stream<BigDecimal> decimals(Row row) {
        return row.list(0).stream().filter(Objects::nonNull).map(BigDecimal.class::cast);
    }

    private static List<?> runningTotals(List<?> items, DataType type) {
        List<@Nullable Object> totals = new ArrayList<>();
        Object total = null;
        for (Object item : items) {
            if (item != null) {
                total = total == null ? item : sum(total, item, type);
            }
            totals.add(total);
        }
        return totals;
    }

    private static Object sum(Object left, Object right, DataType type) {
        return type.isFloating()
                ? (Object) ((Double) left + (Double) right)
                : DecimalSql.checked(new BigDecimal(left.toString()).add(new BigDecimal(right.toString())), type);
    }
}

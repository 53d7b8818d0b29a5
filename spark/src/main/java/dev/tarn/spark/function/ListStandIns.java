package dev.tarn.spark.function;

import com.google.common.collect.Streams;
import dev.tarn.query.function.DecimalSql;
import dev.tarn.query.function.Row;
import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import dev.tarn.types.Sketches;
import dev.tarn.types.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions of a list: an array, or what an aggregate has collected. */
final class ListStandIns {
    private ListStandIns() {}

    static void define(Map<String, StandIns.Body> table) {
        arrays(table);
        vectors(table);
        sketches(table);
        table.put("tally", (row, call) -> {
            Map<Object, Long> counts = new TreeMap<>(Values::compare);
            row.list(0).forEach(value -> counts.merge(value, 1L, Long::sum));
            return counts.entrySet().stream()
                    .map(entry -> List.of(entry.getKey(), entry.getValue()))
                    .toList();
        });
        table.put("percentile_approx", (row, call) -> middle(row.list(0), (float) row.real(1)));
        table.put("wide_total", ListStandIns::wideTotal);
        table.put(
                "share_of_total",
                (row, call) -> present(row)
                        .map(ListStandIns::exact)
                        .reduce(BigDecimal::add)
                        .map(total -> share(total, row.exact(1), call.result()))
                        .orElse(null));
        table.put("group_bit_and", bitwise(BigInteger::and));
        table.put("group_bit_or", bitwise(BigInteger::or));
        table.put("group_bit_xor", bitwise(BigInteger::xor));
    }

    private static void arrays(Map<String, StandIns.Body> table) {
        table.put(
                "array_sum",
                (row, call) -> call.result().isFloating()
                        ? reduced(row, Double::sum)
                        : present(row)
                                .map(ListStandIns::exact)
                                .reduce(BigDecimal::add)
                                .map(sum -> DecimalSql.checked(sum, call.result()))
                                .orElse(null));
        table.put("array_avg", (row, call) -> {
            Double sum = reduced(row, Double::sum);
            return sum == null ? null : sum / present(row).count();
        });
        table.put("array_product", (row, call) -> reduced(row, (a, b) -> a * b));
        table.put(
                "array_difference",
                (row, call) -> IntStream.range(0, row.list(0).size())
                        .mapToObj(i -> difference(
                                row.list(0).get(i),
                                row.list(0).get(Math.max(i - 1, 0)),
                                call.result().child(0)))
                        .toList());
    }

    /** The local engine adds these up as FLOATs. */
    private static void vectors(Map<String, StandIns.Body> table) {
        table.put(
                "l1_distance",
                (row, call) -> (float) IntStream.range(0, row.list(0).size())
                        .mapToDouble(i -> Math.abs(
                                (Float) row.list(0).get(i) - (Float) row.list(1).get(i)))
                        .reduce(0, Double::sum));
        table.put("l2_distance", (row, call) -> (float) Math.sqrt(total(row, (a, b) -> (a - b) * (a - b))));
        table.put("inner_product", (row, call) -> total(row, (a, b) -> a * b));
        table.put("cosine_distance", (row, call) -> {
            float left = total(row, (a, b) -> a * a);
            float right = total(row, (a, b) -> b * b);
            float cosine = total(row, (a, b) -> a * b) / (float) Math.sqrt(left * right);
            return left == 0 || right == 0 ? 2f : 1 - Math.max(-1, Math.min(cosine, 1));
        });
    }

    private static void sketches(Map<String, StandIns.Body> table) {
        table.put("unite", (row, call) -> Sketches.union(encodings(row), call.result()));
        table.put(
                "count_united",
                (row, call) -> call.parameters().get(0).child(0).equals(DataType.HLL)
                        ? Sketches.hll(encodings(row)).estimate()
                        : Sketches.bitmap(encodings(row)).count());
        table.put("bitmap_intersect", (row, call) -> combined(row, Bitmap::and));
        table.put("group_bitmap_xor", (row, call) -> row.list(0).isEmpty() ? null : combined(row, Bitmap::xor));
        table.put(
                "bitmap_agg",
                (row, call) -> Bitmap.of(
                                row.list(0).stream().mapToLong(Long.class::cast).filter(number -> number >= 0))
                        .encode());
    }

    private static Stream<?> present(Row row) {
        return row.list(0).stream().filter(Objects::nonNull);
    }

    private static BigDecimal exact(Object number) {
        return new BigDecimal(number.toString());
    }

    private static @Nullable Double reduced(Row row, BinaryOperator<Double> operation) {
        return present(row).map(Double.class::cast).reduce(operation).orElse(null);
    }

    private static @Nullable Object difference(@Nullable Object item, @Nullable Object before, DataType type) {
        if (item == null || before == null) {
            return null;
        }
        return item instanceof Double number
                ? (Object) (number - (Double) before)
                : DecimalSql.checked(exact(item).subtract(exact(before)), type);
    }

    private static float total(Row row, BinaryOperator<Float> term) {
        return Streams.zip(row.list(0).stream(), row.list(1).stream(), (a, b) -> term.apply((Float) a, (Float) b))
                .reduce(0f, Float::sum);
    }

    private static List<String> encodings(Row row) {
        return present(row).map(String.class::cast).toList();
    }

    private static String combined(Row row, BinaryOperator<Bitmap> operation) {
        return encodings(row).stream()
                .map(Bitmap::decode)
                .reduce(operation)
                .orElseGet(Bitmap::new)
                .encode();
    }

    /** Each of the sorted FLOATs stands at the middle of its share. */
    private static @Nullable Double middle(List<?> sorted, float fraction) {
        if (sorted.isEmpty()) {
            return null;
        }
        double place = Math.min(Math.max(fraction * sorted.size() + 0.5, 1), sorted.size());
        float low = (Float) sorted.get((int) Math.floor(place) - 1);
        float high = (Float) sorted.get((int) Math.ceil(place) - 1);
        float share = (float) (place - Math.floor(place));
        return (double) (low == high ? low : Math.min(Math.max(low * (1 - share) + high * share, low), high));
    }

    /** The sums of runs of digits, highest first; the digits in a run; the numbers' scale; and a divisor. */
    private static @Nullable Object wideTotal(Row row, JavaCall call) {
        if (present(row).findAny().isEmpty()) {
            return null;
        }
        BigDecimal total = present(row)
                .map(BigDecimal.class::cast)
                .reduce(
                        BigDecimal.ZERO,
                        (high, low) -> high.movePointRight((int) row.integer(1)).add(low))
                .movePointLeft((int) row.integer(2));
        return share(total, row.exact(3), call.result());
    }

    private static @Nullable Object share(BigDecimal total, BigDecimal divisor, DataType type) {
        return type.isFloating()
                ? (Object) total.divide(divisor, MathContext.DECIMAL128).doubleValue()
                : NumberStandIns.quotient(total, divisor, type);
    }

    private static StandIns.Body bitwise(BinaryOperator<BigInteger> operation) {
        return (row, call) ->
                present(row).map(BigInteger.class::cast).reduce(operation).orElse(null);
    }
}

package dev.tarn.query.function;

import com.google.common.base.Splitter;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Hll;
import dev.tarn.types.Sketches;
import dev.tarn.types.TarnException;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The functions of single BITMAP and HLL values. {@link QuantileFunctions} has those of the third sketch. */
final class SketchFunctions {
    private static final Pattern UNSIGNED = Pattern.compile("\\+?0*\\d{1,20}");

    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]++={0,2}");

    private SketchFunctions() {}

    static void define(Entries table) {
        makers(table);
        readers(table);
        combinations(table);
        subsets(table);
        hyperLogLog(table);
        QuantileFunctions.define(table);
    }

    private static void makers(Entries table) {
        table.add("bitmap_empty() bitmap!", "The empty bitmap.")
                .bind(call -> new Constant(Sketches.EMPTY, DataType.BITMAP));
        table.add("to_bitmap(n bigint) bitmap!", "A bitmap of one number from 0 to 2^64 - 1; empty for anything else.")
                .javaWithNulls(
                        row -> row.isNull(0) || row.integer(0) < 0 ? Sketches.EMPTY : Bitmap.single(row.integer(0)));
        table.add("to_bitmap(n largeint) bitmap!").javaWithNulls(SketchFunctions::ofNumeral);
        table.add("to_bitmap(n text) bitmap!").javaWithNulls(SketchFunctions::ofNumeral);
        table.add("to_bitmap_with_check(n text) bitmap!", "As `to_bitmap`, but any other value than NULL is an error.")
                .javaWithNulls(SketchFunctions::ofCheckedNumeral);
        table.add("bitmap_hash(s text) bitmap!", "A bitmap of the text's 32-bit hash.")
                .javaWithNulls(row -> row.isNull(0) ? Sketches.EMPTY : Bitmap.single(Murmur.forBitmap(row.bytes(0))));
        table.add("bitmap_hash64(s text) bitmap!", "A bitmap of the text's 64-bit hash.")
                .javaWithNulls(
                        row -> row.isNull(0) ? Sketches.EMPTY : Bitmap.single(Murmur.forWideBitmap(row.bytes(0))));
        table.add("bitmap_from_string(s text) bitmap?", "The numbers between the commas, or NULL if one is not valid.")
                .java(row -> fromList(row.text(0)));
        table.add("bitmap_from_array(a array) bitmap?", "The elements, or NULL if one is NULL or negative.")
                .bind(call -> call.withElements(0, DataType.BIGINT)
                        .java(row -> row.list(0).stream().allMatch(item -> item instanceof Long number && number >= 0)
                                ? encoded(row.list(0).stream().mapToLong(Long.class::cast))
                                : null));
        table.add("bitmap_from_base64(s text) bitmap?", "The bitmap that `bitmap_to_base64` wrote, here or in Doris.")
                .checked((row, call) ->
                        imported(row, call, Bitmap.tryDecode(row.text(0)).map(Bitmap::encode)));
    }

    private static void readers(Entries table) {
        table.add("bitmap_count(b bitmap) bigint!", "The number of values; 0 for NULL.")
                .javaWithNulls(row -> row.isNull(0) ? 0L : bitmap(row, 0).count());
        table.add("bitmap_to_string(b bitmap) text", "The values in order, with commas between.")
                .java(row ->
                        bitmap(row, 0).values().mapToObj(Long::toUnsignedString).collect(Collectors.joining(",")));
        table.add("bitmap_to_array(b bitmap) array", "The values in order.")
                .bind(call -> call.returning(DataType.array(DataType.BIGINT))
                        .java(row -> bitmap(row, 0).values().boxed().toList()));
        table.add("bitmap_to_base64(b bitmap) text", "The bitmap in Doris's serialisation, in Base64.")
                .sql("$b");
        table.add("bitmap_min(b bitmap) bigint?", "The least value.")
                .java(row -> bitmap(row, 0).values().boxed().findFirst().orElse(null));
        table.add("bitmap_max(b bitmap) bigint?", "The greatest value.")
                .java(row -> bitmap(row, 0)
                        .values()
                        .boxed()
                        .reduce((earlier, later) -> later)
                        .orElse(null));
        table.add("bitmap_contains(b bitmap, n bigint) boolean", "Whether it holds the number.")
                .java(row -> bitmap(row, 0).contains(row.integer(1)));
        table.add("bitmap_has_any(a bitmap, b bitmap) boolean", "Whether they share a value.")
                .java(row -> bitmap(row, 0).and(bitmap(row, 1)).count() > 0);
        table.add("bitmap_has_all(a bitmap, b bitmap) boolean", "Whether `a` holds all of `b`.")
                .java(row -> bitmap(row, 1).andNot(bitmap(row, 0)).count() == 0);
    }

    private static void combinations(Entries table) {
        table.add("bitmap_or(a bitmap, others bitmap...) bitmap", "The values in any of those that are not NULL.")
                .javaWithNulls(
                        row -> combined(row, Bitmap::or).map(Bitmap::encode).orElse(null));
        table.add("bitmap_or_count(a bitmap, others bitmap...) bigint!", "The number of those values.")
                .javaWithNulls(
                        row -> combined(row, Bitmap::or).map(Bitmap::count).orElse(0L));
        combination(table, "bitmap_and", "a bitmap, others bitmap...", "The values in all.", Bitmap::and);
        combination(table, "bitmap_xor", "a bitmap, others bitmap...", "The values in an odd number.", Bitmap::xor);
        combination(
                table,
                "bitmap_and_not bitmap_andnot bitmap_not",
                "a bitmap, b bitmap",
                "The values in `a` but not `b`.",
                Bitmap::andNot);
        table.add("bitmap_remove(b bitmap, n bigint) bitmap", "Without the number.")
                .java(row -> bitmap(row, 0).remove(row.integer(1)).encode());
    }

    private static void combination(
            Entries table, String names, String parameters, String description, BinaryOperator<Bitmap> operation) {
        table.add(names + "(" + parameters + ") bitmap", description)
                .java(row -> combined(row, operation).orElseThrow().encode());
        table.add(
                        names.replaceAll("\\w+", "$0_count") + "(" + parameters + ") bigint!",
                        "The number of those values; 0 if a bitmap is NULL.")
                .javaWithNulls(row -> row.hasNull()
                        ? 0L
                        : combined(row, operation).orElseThrow().count());
    }

    private static void subsets(Entries table) {
        table.add(
                        "bitmap_subset_in_range(b bitmap, low bigint, high bigint) bitmap?",
                        "The values from `low` to below `high`.")
                .java(row -> row.integer(1) < 0 || row.integer(1) >= row.integer(2)
                        ? null
                        : encoded(from(row).filter(value -> Long.compareUnsigned(value, row.integer(2)) < 0)));
        table.add("bitmap_subset_limit(b bitmap, low bigint, n bigint) bitmap?", "The first n values from `low` up.")
                .java(row -> row.integer(1) < 0 || row.integer(2) < 0
                        ? null
                        : encoded(from(row).limit(row.integer(2))));
        table.add(
                        "sub_bitmap(b bitmap, offset bigint, n bigint) bitmap?",
                        "n values from a place counted from 0, or from the end if negative; NULL if there are none.")
                .java(row -> slice(bitmap(row, 0), row.integer(1), row.integer(2)));
    }

    private static void hyperLogLog(Entries table) {
        table.add("hll_empty() hll!", "The empty HLL.").bind(call -> new Constant(Sketches.EMPTY, DataType.HLL));
        table.add("hll_hash(s text) hll!", "An HLL of one value; empty for NULL.")
                .javaWithNulls(row -> row.isNull(0) ? Sketches.EMPTY : Hll.single(Murmur.forHll(row.bytes(0))));
        table.add(
                        "hll_cardinality(h hll) bigint!",
                        "The number of distinct values: exact up to 160, then within about 1%.")
                .javaWithNulls(
                        row -> row.isNull(0) ? 0L : Hll.decode(row.text(0)).estimate());
        table.add("hll_to_base64(h hll) text", "The HLL in Doris's serialisation, in Base64.")
                .sql("$h");
        table.add("hll_from_base64(s text) hll?", "The HLL that `hll_to_base64` wrote, here or in Doris.")
                .checked((row, call) ->
                        imported(row, call, Hll.tryDecode(row.text(0)).map(Hll::encode)));
    }

    /** As in Doris, text that is not Base64 gives NULL, and Base64 of something else is an error. */
    static @Nullable String imported(Row row, CallSite call, Optional<String> decoded) {
        String text = row.text(0);
        if (decoded.isEmpty() && text.length() % 4 == 0 && BASE64.matcher(text).matches()) {
            throw call.invalid(
                    0,
                    "is Base64, but not of a " + call.resultType(),
                    "Give what " + call.resultType() + "_to_base64 wrote.");
        }
        return decoded.orElse(null);
    }

    private static Bitmap bitmap(Row row, int index) {
        return Bitmap.decode(row.text(index));
    }

    private static String encoded(LongStream values) {
        return Bitmap.of(values).encode();
    }

    private static LongStream from(Row row) {
        return bitmap(row, 0).values().filter(value -> Long.compareUnsigned(value, row.integer(1)) >= 0);
    }

    private static Optional<Bitmap> combined(Row row, BinaryOperator<Bitmap> operation) {
        return IntStream.range(0, row.size())
                .filter(i -> !row.isNull(i))
                .mapToObj(i -> bitmap(row, i))
                .reduce(operation);
    }

    private static @Nullable String slice(Bitmap bitmap, long offset, long length) {
        long count = bitmap.count();
        return length <= 0 || offset >= count || offset <= -count
                ? null
                : encoded(bitmap.values()
                        .skip(offset < 0 ? count + offset : offset)
                        .limit(length));
    }

    private static @Nullable Long unsigned(String text) {
        BigInteger number = UNSIGNED.matcher(text.strip()).matches() ? new BigInteger(text.strip()) : null;
        return number == null || number.bitLength() > Long.SIZE ? null : (Long) number.longValue();
    }

    private static String ofNumeral(Row row) {
        Long value = row.isNull(0) ? null : unsigned(row.get(0).toString());
        return value == null ? Sketches.EMPTY : Bitmap.single(value);
    }

    private static String ofCheckedNumeral(Row row) {
        if (!row.isNull(0) && unsigned(row.text(0)) == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A bitmap cannot hold '" + row.text(0) + "'",
                    "Give a whole number from 0 to 18446744073709551615, or use bitmap_hash64.");
        }
        return ofNumeral(row);
    }

    private static @Nullable String fromList(String numbers) {
        Bitmap bitmap = new Bitmap();
        for (String number : Splitter.on(',').omitEmptyStrings().split(numbers)) {
            Long value = unsigned(number);
            if (value == null) {
                return null;
            }
            bitmap.add(value);
        }
        return bitmap.encode();
    }
}

package dev.tarn.query.function;

import java.math.BigInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads an integer as a set of bits, numbered from 0 at the lowest. */
final class BitFunctions {
    private BitFunctions() {}

    static void define(Entries table) {
        table.add(
                        "bit_test bit_test_all(n integer, places integer...) tinyint",
                        "1 if all those bits are set, or else 0.")
                .bind(call -> {
                    int width = call.arguments().stream()
                            .mapToInt(argument -> argument.type().bits())
                            .max()
                            .orElseThrow();
                    return call.java(row -> allSet(row, width) ? 1L : 0L);
                });
        table.add(
                        "export_set(bits largeint, on text, off text, separator text=,, n int=64) text",
                        "`on` or `off` for each of the n lowest bits.")
                .java(BitFunctions::exported);
        table.add(
                        "make_set(bits bigint, texts text...) text?",
                        "The texts whose bits are set, but for NULLs, with commas between.")
                .javaWithNulls(row -> row.isNull(0)
                        ? null
                        : IntStream.range(1, Math.min(row.size(), Long.SIZE + 1))
                                .filter(i -> (row.integer(0) >> (i - 1) & 1) == 1 && !row.isNull(i))
                                .mapToObj(row::text)
                                .collect(Collectors.joining(",")));
    }

    private static String exported(Row row) {
        BigInteger number = row.exact(0).toBigInteger();
        // Doris cuts a number beyond 64 bits to the nearest signed one.
        long bits = number.bitLength() <= (number.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)
                ? number.longValue()
                : number.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        long count = row.integer(4) < 0 ? Long.SIZE : Math.min(row.integer(4), Long.SIZE);
        return IntStream.range(0, (int) count)
                .mapToObj(i -> row.text((bits >> i & 1) == 1 ? 1 : 2))
                .collect(Collectors.joining(row.text(3)));
    }

    private static boolean allSet(Row row, int width) {
        BigInteger bits = row.exact(0).toBigInteger();
        return IntStream.range(1, row.size())
                .mapToDouble(i -> row.exact(i).doubleValue())
                .allMatch(place -> place >= 0 && place < width && bits.testBit((int) place));
    }
}

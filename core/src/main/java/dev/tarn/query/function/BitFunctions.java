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
                        "make_set(bits bigint, texts text...) text?",
                        "The texts whose bits are set, but for NULLs, with commas between.")
                .javaWithNulls(row -> row.isNull(0)
                        ? null
                        : IntStream.range(1, Math.min(row.size(), Long.SIZE + 1))
                                .filter(i -> (row.integer(0) >> (i - 1) & 1) == 1 && !row.isNull(i))
                                .mapToObj(row::text)
                                .collect(Collectors.joining(",")));
    }

    private static boolean allSet(Row row, int width) {
        BigInteger bits = row.exact(0).toBigInteger();
        return IntStream.range(1, row.size())
                .mapToDouble(i -> row.exact(i).doubleValue())
                .allMatch(place -> place >= 0 && place < width && bits.testBit((int) place));
    }
}

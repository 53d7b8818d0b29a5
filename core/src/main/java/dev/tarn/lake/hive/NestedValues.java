package dev.tarn.lake.hive;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rebuilds the engine's structs from changed members. */
final class NestedValues {
    private NestedValues() {}

    /** NULL where the original is. Its members have no names, so a cast takes them by position. */
    static String struct(String original, int size, IntFunction<String> member) {
        return "CASE WHEN " + original + " IS NOT NULL THEN "
                + IntStream.range(0, size).mapToObj(member).collect(Collectors.joining(", ", "row(", ")")) + " END";
    }

    static String member(String struct, int index) {
        return "struct_extract_at(" + struct + ", " + (index + 1) + ")";
    }
}

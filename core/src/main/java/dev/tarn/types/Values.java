package dev.tarn.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The order of values, which is the engine's too: NULL first, text by code point, NaN last. */
public final class Values {
    private Values() {}

    /** Compares two values of one type. */
    @SuppressWarnings("unchecked")
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof String text) {
            return compareText(text, (String) right);
        }
        if (left instanceof Double || left instanceof Float) {
            // Adding zero makes -0.0 equal to 0.0.
            return Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
        }
        if (left instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) right);
        }
        if (left instanceof List<?> parts) {
            return compareTuples(parts, (List<?>) right);
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** Compares tuples column by column; a prefix comes before the tuples that extend it. */
    public static int compareTuples(List<?> left, List<?> right) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    /** The entries of a MAP, without those whose key occurs again later. */
    public static List<?> withDistinctKeys(List<?> entries) {
        Map<@Nullable Object, Object> byKey = new LinkedHashMap<>();
        for (Object entry : entries) {
            Object key = ((List<?>) entry).get(0);
            byKey.remove(key);
            byKey.put(key, entry);
        }
        return new ArrayList<>(byKey.values());
    }

    // String.compareTo puts surrogate pairs below U+E000, where UTF-8 puts them above.
    private static int compareText(String left, String right) {
        for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}

package dev.tarn.schema;

import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How many copies of each tablet go on the backends of each location tag. */
public record ReplicaAllocation(Map<String, Integer> copiesByTag) {
    public static final String DEFAULT_TAG = "default";
    static final int MOST_REPLICAS = Short.MAX_VALUE;

    public static final String TAG_PATTERN = "[A-Za-z]\\w{0,32}";

    private static final Pattern ENTRY = Pattern.compile("tag\\.location\\.(" + TAG_PATTERN + ")\\s*:\\s*(\\d{1,5})");

    /** Each write asks every partition for its allocation, and a warehouse has few different ones. */
    private static final Cache<String, ReplicaAllocation> PARSED =
            CacheBuilder.newBuilder().maximumSize(100).build();

    public ReplicaAllocation {
        copiesByTag = Collections.unmodifiableMap(new TreeMap<>(copiesByTag));
    }

    public static ReplicaAllocation of(int copies) {
        return new ReplicaAllocation(Map.of(DEFAULT_TAG, copies));
    }

    /** Reads what {@link #toString} prints. */
    static ReplicaAllocation parse(String text) {
        ReplicaAllocation known = PARSED.getIfPresent(text);
        return known == null ? PARSED.asMap().computeIfAbsent(text, ReplicaAllocation::read) : known;
    }

    private static ReplicaAllocation read(String text) {
        Map<String, Integer> copies = new TreeMap<>();
        for (String entry : Splitter.on(',').trimResults().split(text)) {
            Matcher parts = ENTRY.matcher(entry);
            if (!parts.matches() || copies.put(parts.group(1), Integer.valueOf(parts.group(2))) != null) {
                throw PropertyParsers.invalid(text, "Name each tag once, as in \"tag.location.default: 1\".");
            }
        }
        copies.values().removeIf(count -> count == 0);
        ReplicaAllocation allocation = new ReplicaAllocation(copies);
        if (allocation.total() < 1 || allocation.total() > MOST_REPLICAS) {
            throw PropertyParsers.invalid(text, "The total must be from 1 to " + MOST_REPLICAS + ".");
        }
        return allocation;
    }

    public int total() {
        return copiesByTag.values().stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public String toString() {
        return copiesByTag.entrySet().stream()
                .map(entry -> "tag.location." + entry.getKey() + ": " + entry.getValue())
                .collect(Collectors.joining(", "));
    }
}

package dev.tarn.schema;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A property that takes effect. Its parser throws IllegalArgumentException, with the fix as the message. */
public record TableProperty<T>(String name, Function<String, T> parser, T defaultValue) {
    public static final TableProperty<Compression> COMPRESSION = new TableProperty<>(
            "compression", text -> Compression.valueOf(text.toUpperCase(Locale.ROOT)), Compression.LZ4);
    public static final TableProperty<ReplicaAllocation> REPLICATION_ALLOCATION =
            new TableProperty<>("replication_allocation", ReplicaAllocation::parse, ReplicaAllocation.of(1));
    public static final TableProperty<List<String>> BLOOM_FILTER_COLUMNS = new TableProperty<>(
            "bloom_filter_columns", Splitter.on(',').trimResults().omitEmptyStrings()::splitToList, List.of());

    public T valueIn(Map<String, String> declared) {
        String text = declared.get(name);
        return text == null ? defaultValue : parser.apply(text);
    }
}

package dev.tarn.schema;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A property of a table, a partition or an index. Those that other packages read are declared here, and the rest in
 * {@code KnownProperties}.
 */
public record TableProperty<T>(String name, Function<String, T> parser, T defaultValue, Support support) {
    public static final TableProperty<Compression> COMPRESSION =
            any("compression", PropertyParsers::compression, Compression.LZ4);
    public static final TableProperty<ReplicaAllocation> REPLICATION_ALLOCATION =
            any("replication_allocation", ReplicaAllocation::parse, ReplicaAllocation.of(1));
    public static final TableProperty<List<String>> BLOOM_FILTER_COLUMNS =
            any("bloom_filter_columns", PropertyParsers::names, List.of());
    public static final TableProperty<Double> BLOOM_FILTER_FPP =
            any("bloom_filter_fpp", PropertyParsers::falsePositiveRate, PropertyParsers.MOST_FALSE_POSITIVE_RATE);

    public static final TableProperty<Boolean> MERGE_ON_WRITE =
            any("enable_unique_key_merge_on_write", PropertyParsers::flag, true);
    public static final TableProperty<Boolean> LIGHT_DELETE =
            any("enable_mow_light_delete", PropertyParsers::flag, false);
    public static final TableProperty<String> SEQUENCE_COLUMN = any("function_column.sequence_col", String::strip, "");
    public static final TableProperty<String> SEQUENCE_TYPE = any(
            "function_column.sequence_type",
            PropertyParsers.matching(
                    "(?i)(tiny|small|big|large)?int|integer|date(time)?(v2)?",
                    "Give an integer or date type, such as BIGINT."),
            "");
    public static final TableProperty<Boolean> DISABLE_AUTO_COMPACTION =
            any("disable_auto_compaction", PropertyParsers::flag, false);
    public static final TableProperty<Long> HISTORY_RETENTION_SECONDS =
            any("history_retention_seconds", PropertyParsers.integer(0, Integer.MAX_VALUE), 3_600L);

    public static final TableProperty<Boolean> LIGHT_SCHEMA_CHANGE =
            any("light_schema_change", PropertyParsers::flag, true);
    public static final TableProperty<Long> SCHEMA_VERSION =
            any("schema_version", PropertyParsers.integer(0, 1 << 30), 0L);
    public static final TableProperty<Long> VERSION_INFO =
            any("version_info", PropertyParsers.integer(1, 1L << 62), 1L);
    public static final TableProperty<Boolean> AUTO_BUCKET = any("_auto_bucket", PropertyParsers::flag, false);

    /** Every table with dynamic partitions has this property. */
    public static final String DYNAMIC_UNIT_NAME = "dynamic_partition.time_unit";

    /** Which of the valid values Tarn takes. It refuses the others by name. */
    public enum Support {
        ANY_VALUE,
        DEFAULT_ONLY
    }

    static <T> TableProperty<T> any(String name, Function<String, T> parser, T defaultValue) {
        return new TableProperty<>(name, parser, defaultValue, Support.ANY_VALUE);
    }

    static <T> TableProperty<T> only(String name, Function<String, T> parser, T defaultValue) {
        return new TableProperty<>(name, parser, defaultValue, Support.DEFAULT_ONLY);
    }

    public T valueIn(Map<String, String> declared) {
        String text = declared.get(name);
        return text == null ? defaultValue : parser.apply(text);
    }

    boolean supports(String text) {
        return support == Support.ANY_VALUE || parser.apply(text).equals(defaultValue);
    }
}

package dev.tarn.schema;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A property of a table, a partition or an index. Those that other packages read are declared here, and the rest in
 * {@code KnownProperties}. The manual's table of properties is generated from the declarations.
 *
 * @param defaultText what the manual shows where the default value does not speak for itself
 */
public record TableProperty<T>(
        String name,
        Function<String, T> parser,
        T defaultValue,
        Support support,
        @Nullable String defaultText,
        String description) {
    public static final TableProperty<Compression> COMPRESSION = any(
                    "compression", PropertyParsers::compression, Compression.LZ4)
            .means("The codec of new files: `lz4` (also `lz4f`, `lz4hc`), `zstd`, `zlib`, `snappy`,"
                    + " `no_compression` or `default_compression`");
    public static final TableProperty<ReplicaAllocation> REPLICATION_ALLOCATION = any(
                    "replication_allocation", ReplicaAllocation::parse, ReplicaAllocation.of(1))
            .byDefault("As `replication_num`")
            .means("Copies by tag, as in `tag.location.default: 1`");
    public static final TableProperty<Long> MIN_LOAD_REPLICAS = any(
                    "min_load_replica_num", PropertyParsers.integer(-1, ReplicaAllocation.MOST_REPLICAS), -1L)
            .byDefault("A majority")
            .means("How many replicas a write must reach");
    public static final TableProperty<String> COLOCATE_WITH = any("colocate_with", String::strip, "")
            .means("The [group](backends.md#colocation) whose tables keep equal buckets on the same backends");
    public static final TableProperty<List<String>> BLOOM_FILTER_COLUMNS = any(
                    "bloom_filter_columns", PropertyParsers::names, List.<String>of())
            .means("Columns for which each file gets a [filter](indexes.md), so that `=` and IN skip files");
    public static final TableProperty<Double> BLOOM_FILTER_FPP = any(
                    "bloom_filter_fpp", PropertyParsers::falsePositiveRate, PropertyParsers.MOST_FALSE_POSITIVE_RATE)
            .means("How often such a filter lets a file through that lacks the value: 0.0001 to 0.05");

    public static final TableProperty<Boolean> SKIP_INDEX_ON_LOAD = any(
                    "skip_write_index_on_load", PropertyParsers::flag, false)
            .means("With `true`, a load makes no [filters](indexes.md): compaction and BUILD INDEX do");
    public static final TableProperty<Boolean> MERGE_ON_WRITE = any(
                    "enable_unique_key_merge_on_write", PropertyParsers::flag, true)
            .means("Whether a [UNIQUE table](models.md#unique-key) merges rows when they are loaded, or when they"
                    + " are read");
    public static final TableProperty<Boolean> FLEXIBLE_UPDATES = any(
                    "enable_unique_key_skip_bitmap_column", PropertyParsers::flag, false)
            .means(
                    "Allows [flexible partial updates](stream-load.md#flexible-partial-updates), and adds their hidden column");
    public static final TableProperty<Boolean> LIGHT_DELETE = any(
                    "enable_mow_light_delete", PropertyParsers::flag, false)
            .means("With `true`, DELETE leaves no [tombstones](models.md#hidden-columns-and-tombstones)");
    public static final TableProperty<String> SEQUENCE_COLUMN = any("function_column.sequence_col", String::strip, "")
            .means("The column whose greatest value wins among the rows of a unique key");
    public static final TableProperty<String> SEQUENCE_TYPE = any(
                    "function_column.sequence_type",
                    PropertyParsers.matching(
                            "(?i)(tiny|small|big|large)?int|integer|date(time)?(v2)?",
                            "Give an integer or date type, such as BIGINT."),
                    "")
            .means("The type of a hidden column that does the same, and that each load must fill");
    public static final TableProperty<Boolean> DISABLE_AUTO_COMPACTION = any(
                    "disable_auto_compaction", PropertyParsers::flag, false)
            .means("Stops [compaction](models.md#compaction) in the background");
    public static final TableProperty<Boolean> IN_MEMORY = any("in_memory", PropertyParsers::flag, false)
            .means("Pins the [hot copy](shortcuts.md#the-hot-copy) of all its columns");
    public static final TableProperty<Long> HISTORY_RETENTION_SECONDS = any(
                    "history_retention_seconds", PropertyParsers.integer(0, Integer.MAX_VALUE), 3_600L)
            .means("How long replaced files are kept for [reading the past](history.md)");

    public static final TableProperty<Boolean> LIGHT_SCHEMA_CHANGE = any(
                    "light_schema_change", PropertyParsers::flag, true)
            .means("With `false`, every change of columns [rewrites the"
                    + " files](altering.md#when-files-are-rewritten)");
    public static final TableProperty<Long> SCHEMA_VERSION =
            any("schema_version", PropertyParsers.integer(0, 1 << 30), 0L).means("The table's first schema version");
    public static final TableProperty<Long> VERSION_INFO = any("version_info", PropertyParsers.integer(1, 1L << 62), 1L)
            .means("The first visible version of the partitions that the table starts with");
    public static final TableProperty<Boolean> AUTO_BUCKET = any("_auto_bucket", PropertyParsers::flag, false)
            .means("Set by [BUCKETS AUTO](partitions.md#buckets-auto): new automatic and dynamic partitions are"
                    + " sized from earlier ones");

    /** Every table with dynamic partitions has this property. */
    public static final String DYNAMIC_UNIT_NAME = "dynamic_partition.time_unit";

    /** Which of the valid values Tarn takes. It refuses the others by name. */
    public enum Support {
        ANY_VALUE,
        DEFAULT_ONLY,
        /** Any, since none can matter. */
        MARKER
    }

    static <T> TableProperty<T> any(String name, Function<String, T> parser, T defaultValue) {
        return new TableProperty<>(name, parser, defaultValue, Support.ANY_VALUE, null, "");
    }

    static <T> TableProperty<T> only(String name, Function<String, T> parser, T defaultValue) {
        return new TableProperty<>(name, parser, defaultValue, Support.DEFAULT_ONLY, null, "");
    }

    TableProperty<T> means(String effect) {
        return new TableProperty<>(name, parser, defaultValue, support, defaultText, effect);
    }

    TableProperty<T> byDefault(String text) {
        return new TableProperty<>(name, parser, defaultValue, support, text, description);
    }

    /** It is checked and kept, and for this reason changes nothing. */
    TableProperty<T> isMarker(String reason) {
        return new TableProperty<>(name, parser, defaultValue, Support.MARKER, defaultText, reason);
    }

    public T valueIn(Map<String, String> declared) {
        String text = declared.get(name);
        return text == null ? defaultValue : parser.apply(text);
    }

    /** A name that ends in "*" stands for all that start so. */
    boolean isNamed(String stated) {
        return name.endsWith("*") ? stated.startsWith(name.substring(0, name.length() - 1)) : name.equals(stated);
    }

    boolean supports(String text) {
        return support != Support.DEFAULT_ONLY || parser.apply(text).equals(defaultValue);
    }
}

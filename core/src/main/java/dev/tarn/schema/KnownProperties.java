package dev.tarn.schema;

import static dev.tarn.schema.PropertyParsers.atLeast;
import static dev.tarn.schema.PropertyParsers.integer;
import static dev.tarn.schema.PropertyParsers.matching;
import static dev.tarn.schema.PropertyParsers.named;
import static dev.tarn.schema.PropertyParsers.oneOf;
import static dev.tarn.schema.TableProperty.any;
import static dev.tarn.schema.TableProperty.only;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Every property that a statement may name, by where it may stand. Those that a rule reads have a constant. */
final class KnownProperties {
    static final TableProperty<Long> REPLICATION_NUM = any(
                    "replication_num", integer(1, ReplicaAllocation.MOST_REPLICAS), 1L)
            .byDefault("The number of backends, up to 3")
            .means("Copies of each tablet");
    static final TableProperty<Long> SHORT_KEY = any("short_key", atLeast(1), 0L)
            .byDefault("Computed")
            .means("The number of columns in the [short key](tables.md#keys). A VARCHAR can only be the last");
    static final TableProperty<Long> BUCKETS = any("buckets", integer(1, DistributionRules.MOST_BUCKETS), 0L)
            .byDefault("The table's")
            .means("The number of buckets. Doris has no such property");
    static final TableProperty<Boolean> WITHOUT_KEYS = any(
                    "enable_duplicate_without_keys_by_default", PropertyParsers::flag, false)
            .means("Makes a table without a key clause one with no keys and no sort order");

    static final TableProperty<Boolean> STORE_ROW_COLUMN = any("store_row_column", PropertyParsers::flag, false)
            .isMarker("Doris keeps a second copy by row, and Tarn reads the same rows from its columns. As in Doris,"
                    + " `true` rules out rollups");
    static final TableProperty<List<String>> ROW_STORE_COLUMNS = any(
                    "row_store_columns", PropertyParsers::names, List.<String>of())
            .isMarker("It names the columns of Doris's copy by row");
    static final TableProperty<String> PARTITION_SIZE = any(
                    "estimate_partition_size",
                    matching("(?i)0*[1-9]\\d*[KMGTP]?B?", "Give a size such as \"10G\"."),
                    "")
            .means("The size from which [BUCKETS AUTO](partitions.md#buckets-auto) is computed, such as `10G`");

    static final String DYNAMIC = "dynamic_partition.";
    static final TableProperty<Boolean> DYNAMIC_ENABLE = any(DYNAMIC + "enable", PropertyParsers::flag, true)
            .means("Whether [dynamic partitions](partitions.md#dynamic-partitions) are made and dropped");
    static final TableProperty<String> DYNAMIC_UNIT = any(
                    TableProperty.DYNAMIC_UNIT_NAME, oneOf("hour", "day", "week", "month", "year"), "")
            .byDefault("Required")
            .means("`HOUR`, `DAY`, `WEEK`, `MONTH` or `YEAR`");
    static final TableProperty<Long> DYNAMIC_START = any(
                    DYNAMIC + "start", integer(Integer.MIN_VALUE, 0), (long) Integer.MIN_VALUE)
            .byDefault("Never")
            .means("Partitions before this offset, such as -7, are dropped");
    static final TableProperty<Long> DYNAMIC_END = any(DYNAMIC + "end", integer(0, Integer.MAX_VALUE), -1L)
            .byDefault("Required")
            .means("How many periods ahead are made");
    static final TableProperty<String> DYNAMIC_PREFIX = any(
                    DYNAMIC + "prefix",
                    matching("\\p{L}[\\p{L}0-9_-]{0,49}", "Start with a letter and go on with letters, digits or '_'."),
                    "")
            .byDefault("Required")
            .means("The start of each partition's name");
    static final TableProperty<Boolean> DYNAMIC_HISTORY = any(
                    DYNAMIC + "create_history_partition", PropertyParsers::flag, false)
            .means("Also makes the periods back to `start`. At most 500 are made in all");
    static final TableProperty<Long> DYNAMIC_HISTORY_COUNT = any(
                    DYNAMIC + "history_partition_num", integer(-1, Integer.MAX_VALUE), -1L)
            .byDefault("Back to `start`")
            .means("How many past periods are made");
    static final TableProperty<Long> DYNAMIC_BUCKETS = any(
                    DYNAMIC + "buckets", integer(1, DistributionRules.MOST_BUCKETS), 0L)
            .byDefault("The table's")
            .means("Buckets in each dynamic partition");
    static final TableProperty<ZoneId> DYNAMIC_ZONE = any(
                    DYNAMIC + "time_zone", DynamicPartitions::zone, ZoneId.systemDefault())
            .byDefault("The session's at creation")
            .means("The zone in which periods begin");
    static final TableProperty<Long> DYNAMIC_WEEK_START =
            any(DYNAMIC + "start_day_of_week", integer(1, 7), 1L).means("The day on which a week begins; 1 is Monday");
    static final TableProperty<Long> DYNAMIC_MONTH_START =
            any(DYNAMIC + "start_day_of_month", integer(1, 28), 1L).means("The day on which a month begins, up to 28");
    static final TableProperty<List<List<LocalDateTime>>> DYNAMIC_RESERVED = any(
                    DYNAMIC + "reserved_history_periods",
                    DynamicPartitions::reservedPeriods,
                    List.<List<LocalDateTime>>of())
            .means("Ranges that are never dropped, as in `[2025-01-01,2025-01-31]`");
    static final TableProperty<Long> DYNAMIC_COPIES = any(
                    DYNAMIC + "replication_num", integer(1, ReplicaAllocation.MOST_REPLICAS), 1L)
            .byDefault("The table's")
            .means("Copies of each dynamic partition's tablets");
    static final TableProperty<ReplicaAllocation> DYNAMIC_ALLOCATION = any(
                    DYNAMIC + "replication_allocation", ReplicaAllocation::parse, ReplicaAllocation.of(1))
            .byDefault("The table's")
            .means("The same by tag");

    static final TableProperty<Long> DYNAMIC_HOT = any(DYNAMIC + "hot_partition_num", integer(0, 5_000), 0L)
            .means("How many periods a partition stays on SSD, counted from its start");
    static final TableProperty<Medium> DYNAMIC_MEDIUM = any(DYNAMIC + "storage_medium", Medium::parse, Medium.HDD)
            .byDefault("The table's")
            .means("The kind of backend for dynamic partitions. With `SSD` they stay there");
    static final TableProperty<String> DYNAMIC_POLICY = anyText(DYNAMIC + "storage_policy")
            .byDefault("The table's")
            .means("The storage policy of dynamic partitions. Its time to live counts from each partition's start");

    private static final List<TableProperty<?>> OF_BOTH = List.of(
            REPLICATION_NUM,
            TableProperty.REPLICATION_ALLOCATION,
            Tiers.MEDIUM,
            Tiers.COOLDOWN_TIME,
            Tiers.POLICY,
            TableProperty.IN_MEMORY,
            on("mutable").means("Every partition takes writes"),
            any("tablet_type", named("Invalid tablet type", "disk", "memory"), "disk")
                    .isMarker("`disk` or `memory`. Doris no longer reads it either"),
            TableProperty.VERSION_INFO,
            Tiers.BASE_TIME);

    static final List<TableProperty<?>> OF_PARTITION = withShared(BUCKETS);

    static final List<TableProperty<?>> OF_TABLE = withShared(
            TableProperty.COMPRESSION,
            TableProperty.BLOOM_FILTER_COLUMNS,
            TableProperty.BLOOM_FILTER_FPP,
            TableProperty.DISABLE_AUTO_COMPACTION,
            TableProperty.HISTORY_RETENTION_SECONDS,
            TableProperty.LIGHT_SCHEMA_CHANGE,
            TableProperty.SCHEMA_VERSION,
            SHORT_KEY,
            WITHOUT_KEYS,
            any("storage_format", oneOf("v2", "v3", "default"), "v2")
                    .isMarker(
                            "`V2`, `V3` or `default`. It picks a version of Doris's own file format, and Tarn writes Parquet"),
            any("inverted_index_storage_format", oneOf("v1", "v2", "v3", "default"), "v3")
                    .isMarker(
                            "`V1`, `V2`, `V3` or `default`. It picks a version of Doris's own file format, and Tarn writes"
                                    + " Parquet"),
            any("storage_type", named("Invalid storage type", "column"), "column")
                    .isMarker("Only `column` exists"),
            any("group_commit_interval_ms", atLeast(1), 10_000L)
                    .isMarker("It is an upper limit, and a write commits at once"),
            any("group_commit_data_bytes", atLeast(1), 134_217_728L)
                    .isMarker("It is an upper limit, and a write commits at once"),
            any("binlog.ttl_seconds", atLeast(0), 0L).isMarker("It limits a binlog that is off"),
            any("binlog.max_bytes", atLeast(0), 0L).isMarker("It limits a binlog that is off"),
            any("binlog.max_history_nums", atLeast(0), 0L).isMarker("It limits a binlog that is off"),
            off("is_being_synced").means("No other cluster feeds the table"),
            off("binlog.enable").means("Tarn has no binlog"),
            any("enable_single_replica_compaction", PropertyParsers::flag, false)
                    .isMarker("Tarn always compacts once and copies the result"),
            TableProperty.SKIP_INDEX_ON_LOAD,
            off("variant_enable_flatten_nested").means("Tarn has no VARIANT type"),
            TableProperty.FLEXIBLE_UPDATES,
            SequenceGroups.PROPERTY,
            TableProperty.AUTO_BUCKET,
            TableProperty.MIN_LOAD_REPLICAS,
            only("file_cache_ttl_seconds", atLeast(0), 0L)
                    .means("The cache drops the files that were used least recently"),
            only("compaction_policy", oneOf("size_based", "time_series"), "size_based")
                    .means("Compaction joins files by size"),
            STORE_ROW_COLUMN,
            ROW_STORE_COLUMNS,
            any("row_store_page_size", atLeast(1), 16_384L).isMarker("It tunes Doris's own file format"),
            any("storage_page_size", integer(4_096, 10_485_760), 65_536L).isMarker("It tunes Doris's own file format"),
            any("storage_dict_page_size", integer(0, 104_857_600), 262_144L)
                    .isMarker("It tunes Doris's own file format"),
            PartitionRetention.COUNT,
            TableProperty.COLOCATE_WITH,
            TableProperty.MERGE_ON_WRITE,
            TableProperty.LIGHT_DELETE,
            TableProperty.SEQUENCE_COLUMN,
            TableProperty.SEQUENCE_TYPE,
            PARTITION_SIZE,
            DYNAMIC_ENABLE,
            DYNAMIC_UNIT,
            DYNAMIC_START,
            DYNAMIC_END,
            DYNAMIC_PREFIX,
            DYNAMIC_HISTORY,
            DYNAMIC_HISTORY_COUNT,
            DYNAMIC_BUCKETS,
            DYNAMIC_ZONE,
            DYNAMIC_WEEK_START,
            DYNAMIC_MONTH_START,
            DYNAMIC_RESERVED,
            DYNAMIC_HOT,
            DYNAMIC_COPIES,
            DYNAMIC_ALLOCATION,
            DYNAMIC_MEDIUM,
            DYNAMIC_POLICY);

    static final TableProperty<String> PARSER =
            any("parser", oneOf("none", "english", "unicode", "chinese", "standard", "icu", "basic", "ik"), "none");

    static final List<TableProperty<?>> OF_INVERTED_INDEX = List.of(
            PARSER,
            any("parser_mode", oneOf("fine_grained", "coarse_grained", "ik_max_word", "ik_smart"), "coarse_grained"),
            any("support_phrase", PropertyParsers::flag, true),
            any("lower_case", PropertyParsers::flag, true),
            any("dict_compression", PropertyParsers::flag, false),
            any("ignore_above", atLeast(1), 256L),
            any("stopwords", oneOf("none"), ""),
            any("char_filter_type", oneOf("char_replace"), ""),
            anyText("char_filter_pattern"),
            anyText("char_filter_replacement"),
            unset("analyzer"),
            unset("normalizer"));

    static final TableProperty<Long> GRAM_SIZE = any("gram_size", integer(1, 255), 2L);
    static final TableProperty<Long> GRAM_FILTER_BYTES = any("bf_size", integer(64, 65_535), 256L);
    static final List<TableProperty<?>> OF_NGRAM_INDEX = List.of(GRAM_SIZE, GRAM_FILTER_BYTES);

    private KnownProperties() {}

    private static List<TableProperty<?>> withShared(TableProperty<?>... own) {
        return Stream.concat(OF_BOTH.stream(), Arrays.stream(own)).toList();
    }

    private static TableProperty<Boolean> on(String name) {
        return only(name, PropertyParsers::flag, true);
    }

    private static TableProperty<Boolean> off(String name) {
        return only(name, PropertyParsers::flag, false);
    }

    private static TableProperty<String> unset(String name) {
        return only(name, String::strip, "");
    }

    private static TableProperty<String> anyText(String name) {
        return any(name, String::strip, "");
    }
}

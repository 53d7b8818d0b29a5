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
    static final TableProperty<Long> REPLICATION_NUM =
            any("replication_num", integer(1, ReplicaAllocation.MOST_REPLICAS), 1L);
    static final TableProperty<Long> SHORT_KEY = any("short_key", atLeast(1), 0L);
    static final TableProperty<Long> BUCKETS = any("buckets", integer(1, DistributionRules.MOST_BUCKETS), 0L);
    static final TableProperty<Boolean> WITHOUT_KEYS =
            any("enable_duplicate_without_keys_by_default", PropertyParsers::flag, false);

    static final TableProperty<String> STORAGE_MEDIUM = only("storage_medium", oneOf("hdd", "ssd"), "hdd");
    static final TableProperty<String> COOLDOWN_TIME = anyText("storage_cooldown_time");
    static final TableProperty<String> STORAGE_POLICY = unset("storage_policy");
    static final TableProperty<String> COLOCATE_WITH = unset("colocate_with");
    static final TableProperty<Boolean> STORE_ROW_COLUMN = any("store_row_column", PropertyParsers::flag, false);
    static final TableProperty<String> PARTITION_SIZE =
            any("estimate_partition_size", matching("(?i)0*[1-9]\\d*[KMGTP]?B?", "Give a size such as \"10G\"."), "");

    static final String DYNAMIC = "dynamic_partition.";
    static final TableProperty<Boolean> DYNAMIC_ENABLE = any(DYNAMIC + "enable", PropertyParsers::flag, true);
    static final TableProperty<String> DYNAMIC_UNIT =
            any(TableProperty.DYNAMIC_UNIT_NAME, oneOf("hour", "day", "week", "month", "year"), "");
    static final TableProperty<Long> DYNAMIC_START =
            any(DYNAMIC + "start", integer(Integer.MIN_VALUE, 0), (long) Integer.MIN_VALUE);
    static final TableProperty<Long> DYNAMIC_END = any(DYNAMIC + "end", integer(0, Integer.MAX_VALUE), -1L);
    static final TableProperty<String> DYNAMIC_PREFIX = any(
            DYNAMIC + "prefix",
            matching("\\p{L}[\\p{L}0-9_-]{0,49}", "Start with a letter and go on with letters, digits or '_'."),
            "");
    static final TableProperty<Boolean> DYNAMIC_HISTORY =
            any(DYNAMIC + "create_history_partition", PropertyParsers::flag, false);
    static final TableProperty<Long> DYNAMIC_HISTORY_COUNT =
            any(DYNAMIC + "history_partition_num", integer(-1, Integer.MAX_VALUE), -1L);
    static final TableProperty<Long> DYNAMIC_BUCKETS =
            any(DYNAMIC + "buckets", integer(1, DistributionRules.MOST_BUCKETS), 0L);
    static final TableProperty<ZoneId> DYNAMIC_ZONE =
            any(DYNAMIC + "time_zone", DynamicPartitions::zone, ZoneId.systemDefault());
    static final TableProperty<Long> DYNAMIC_WEEK_START = any(DYNAMIC + "start_day_of_week", integer(1, 7), 1L);
    static final TableProperty<Long> DYNAMIC_MONTH_START = any(DYNAMIC + "start_day_of_month", integer(1, 28), 1L);
    static final TableProperty<List<List<LocalDateTime>>> DYNAMIC_RESERVED =
            any(DYNAMIC + "reserved_history_periods", DynamicPartitions::reservedPeriods, List.of());
    static final TableProperty<Long> DYNAMIC_COPIES =
            any(DYNAMIC + "replication_num", integer(1, ReplicaAllocation.MOST_REPLICAS), 1L);
    static final TableProperty<ReplicaAllocation> DYNAMIC_ALLOCATION =
            any(DYNAMIC + "replication_allocation", ReplicaAllocation::parse, ReplicaAllocation.of(1));

    private static final List<TableProperty<?>> OF_BOTH = List.of(
            REPLICATION_NUM,
            TableProperty.REPLICATION_ALLOCATION,
            STORAGE_MEDIUM,
            COOLDOWN_TIME,
            STORAGE_POLICY,
            off("in_memory"),
            on("mutable"),
            only("tablet_type", named("Invalid tablet type", "disk", "memory"), "disk"),
            TableProperty.VERSION_INFO,
            anyText("data_base_time_ms"));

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
            // No valid value of these can matter.
            any("storage_format", oneOf("v2", "v3", "default"), "v2"),
            any("inverted_index_storage_format", oneOf("v1", "v2", "v3", "default"), "v3"),
            any("storage_type", named("Invalid storage type", "column"), "column"),
            any("group_commit_interval_ms", atLeast(1), 10_000L),
            any("group_commit_data_bytes", atLeast(1), 134_217_728L),
            any("binlog.ttl_seconds", atLeast(0), 0L),
            any("binlog.max_bytes", atLeast(0), 0L),
            any("binlog.max_history_nums", atLeast(0), 0L),
            // The default of each of these is true of Tarn.
            off("is_being_synced"),
            off("binlog.enable"),
            off("enable_single_replica_compaction"),
            off("skip_write_index_on_load"),
            off("variant_enable_flatten_nested"),
            off("enable_unique_key_skip_bitmap_column"),
            TableProperty.AUTO_BUCKET,
            only("min_load_replica_num", atLeast(-1), -1L),
            only("file_cache_ttl_seconds", atLeast(0), 0L),
            only("compaction_policy", oneOf("size_based", "time_series"), "size_based"),
            STORE_ROW_COLUMN,
            unset("row_store_columns"),
            unset("row_store_page_size"),
            unset("storage_page_size"),
            unset("storage_dict_page_size"),
            unset("partition.retention_count"),
            COLOCATE_WITH,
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
            only(DYNAMIC + "hot_partition_num", atLeast(0), 0L),
            DYNAMIC_COPIES,
            DYNAMIC_ALLOCATION,
            only(DYNAMIC + "storage_medium", oneOf("hdd", "ssd"), "hdd"),
            unset(DYNAMIC + "storage_policy"));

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

    static final List<TableProperty<?>> OF_NGRAM_INDEX =
            List.of(any("gram_size", integer(1, 255), 2L), any("bf_size", integer(64, 65_535), 256L));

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

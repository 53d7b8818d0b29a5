package dev.tarn.session.statements;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Every option of a load: a header of Stream Load, or a property of LOAD DATA. */
public enum LoadOption {
    LABEL,
    COMMENT,
    FORMAT,
    COMPRESS_TYPE,
    COLUMN_SEPARATOR,
    LINE_DELIMITER,
    ENCLOSE,
    ESCAPE,
    TRIM_DOUBLE_QUOTES,
    EMPTY_FIELD_AS_NULL,
    SKIP_LINES,
    READ_JSON_BY_LINE,
    STRIP_OUTER_ARRAY,
    JSONPATHS,
    JSON_ROOT,
    COLUMNS,
    WHERE,
    PARTITIONS,
    TEMPORARY_PARTITIONS,
    MAX_FILTER_RATIO,
    STRICT_MODE,
    TIMEOUT,
    TIMEZONE,
    TIME_ZONE,
    TWO_PHASE_COMMIT,
    GROUP_COMMIT,
    MERGE_TYPE,
    DELETE,
    HIDDEN_COLUMNS,
    SEQUENCE_COL,
    PARTIAL_COLUMNS,
    UNIQUE_KEY_UPDATE_MODE,
    PARTIAL_UPDATE_NEW_KEY_BEHAVIOR,

    // These tune Doris, and cannot change what is loaded.
    NUM_AS_STRING,
    FUZZY_PARSE,
    EXEC_MEM_LIMIT,
    LOAD_TO_SINGLE_TABLET,
    SEND_BATCH_PARALLELISM,
    ENABLE_PROFILE,
    MEMTABLE_ON_SINK_NODE,
    LOAD_STREAM_PER_NODE,
    SKIP_RECORD_TO_AUDIT_LOG_TABLE;

    private static final Set<String> UNSUPPORTED =
            Set.of("negative", "sql", "wal_id", "auth_code", "cloud_cluster", "compute_group", "function_column");
    private static final Map<String, LoadOption> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(LoadOption::toString, option -> option));

    /**
     * Whether a header in lower case is meant for the load, rather than for HTTP or a proxy. Theirs have no underscore,
     * and are not one slip away from an option.
     */
    public static boolean isMeant(String header) {
        LevenshteinDistance slips = new LevenshteinDistance(1);
        String spelt = header.replace('-', '_');
        return header.contains("_")
                || UNSUPPORTED.contains(header)
                || BY_NAME.containsKey(spelt)
                || BY_NAME.keySet().stream().anyMatch(name -> slips.apply(name, spelt) >= 0);
    }

    static LoadOption named(String name) {
        LoadOption option = BY_NAME.get(Names.fold(name));
        if (option == null && UNSUPPORTED.contains(Names.fold(name))) {
            throw TarnException.unsupported("The load option '" + name + "'", null, "Remove it.");
        }
        if (option == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Unknown load option '" + name + "'",
                    Spelling.suggest(name, BY_NAME.keySet(), "Remove it."));
        }
        return option;
    }

    @Override
    public String toString() {
        return this == SEQUENCE_COL ? "function_column.sequence_col" : Names.fold(name());
    }
}

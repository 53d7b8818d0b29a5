package dev.tarn.session.variables;

import dev.tarn.catalog.LoadChanges;
import dev.tarn.catalog.ViewFiles;
import dev.tarn.formats.FormatOptions;
import dev.tarn.query.plan.Scalar;
import dev.tarn.session.spark.SparkAddress;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A system variable, declared once. Its value is kept as the text that its parser's result prints as. */
public final class SystemVariable<T> {
    private static final Map<String, SystemVariable<?>> DECLARED = new TreeMap<>();

    public static final SystemVariable<Boolean> ENABLE_SHORTCUTS = session(
            "enable_shortcuts",
            "true",
            VariableParsers::flag,
            "Off reads every file of a table, with no rollup, hot copy, rewrite, or kept plan or result. The answers are the same.");
    public static final SystemVariable<Boolean> FORCE_SHORTCUTS = session(
            "force_shortcuts",
            "false",
            VariableParsers::flag,
            "On takes the shortcuts for large tables on small ones too, where they only cost time. It is for testing them.");
    public static final SystemVariable<Boolean> ENABLE_SQL_CACHE = session(
            "enable_sql_cache",
            "true",
            VariableParsers::flag,
            "Off runs every query, even if its rows are kept and nothing that it reads has changed.");
    public static final SystemVariable<Boolean> TRACK_PROGRESS = session(
            "track_progress",
            "false",
            VariableParsers::flag,
            "On fills the process list's column Progress, a percentage, until the session ends.");
    public static final SystemVariable<String> HOT_COPY = session(
            "hot_copy",
            "auto",
            VariableParsers.oneOf("auto", "always", "off"),
            "auto reads the hot copies that the background builds, always waits for them, and off reads the files.");
    public static final SystemVariable<Long> HOT_COPY_BYTES = new SystemVariable<>(
            "hot_copy_bytes",
            Long.toString(32L << 30),
            VariableParsers.between(0, Long.MAX_VALUE),
            true,
            "The most disk that a process takes for hot copies. It also leaves half of the free space.");
    public static final SystemVariable<Boolean> ENABLE_AUTO_CREATE_WHEN_OVERWRITE = session(
            "enable_auto_create_when_overwrite",
            "false",
            VariableParsers::flag,
            "On lets INSERT OVERWRITE fill new partitions of an AUTO table.");
    public static final SystemVariable<Boolean> ENABLE_INSERT_STRICT = session(
            "enable_insert_strict",
            "true",
            VariableParsers::flag,
            "Off stores NULL for an inserted value that does not fit, and cuts text that is too long.");
    public static final SystemVariable<Boolean> ENABLE_DECIMAL256 = session(
            "enable_decimal256",
            "false",
            VariableParsers::flag,
            "On, literals and results of DECIMAL arithmetic may have up to 76 digits, where they would stop at 38.");

    public static final SystemVariable<Double> INSERT_MAX_FILTER_RATIO = session(
            "insert_max_filter_ratio",
            "1.0",
            VariableParsers::ratio,
            "With `enable_insert_strict` off, the share of its rows that an INSERT may leave out.");
    public static final SystemVariable<Boolean> REQUIRE_SEQUENCE_IN_INSERT = session(
            "require_sequence_in_insert",
            "true",
            VariableParsers::flag,
            "Off lets an INSERT leave out a table's sequence column, which then gets its default.");
    public static final SystemVariable<Boolean> ENABLE_STRICT_CAST = session(
            "enable_strict_cast",
            "false",
            VariableParsers::flag,
            "On, a cast fails the statement where it would give NULL. TRY_CAST never does.");

    public static final SystemVariable<Boolean> ENABLE_UNIQUE_KEY_PARTIAL_UPDATE = session(
            "enable_unique_key_partial_update",
            "false",
            VariableParsers::flag,
            "On, an INSERT into a UNIQUE table leaves the columns that it does not list as they are.");
    public static final SystemVariable<String> PARTIAL_UPDATE_NEW_KEY_BEHAVIOR = session(
            "partial_update_new_key_behavior",
            "APPEND",
            VariableParsers.oneOf("APPEND", "ERROR"),
            "Whether a partial update adds a row for a key that the table lacks, or fails.");
    public static final SystemVariable<String> GROUP_COMMIT = session(
            "group_commit",
            "off_mode",
            VariableParsers.oneOf("off_mode", "sync_mode", "async_mode"),
            "Each value does the same: writes that wait together commit together, and are durable when they return.");
    public static final SystemVariable<Boolean> SHOW_HIDDEN_COLUMNS = session(
            "show_hidden_columns",
            "false",
            VariableParsers::flag,
            "On, * and DESC include a UNIQUE table's hidden columns, and queries see its tombstones.");
    public static final SystemVariable<String> TIME_ZONE = session(
            "time_zone",
            ZoneId.systemDefault().getId(),
            VariableParsers::zone,
            "The zone of now() and of Unix times, as a name or an offset. It starts as the machine's.");
    public static final SystemVariable<String> BLOCK_ENCRYPTION_MODE = session(
            "block_encryption_mode",
            "",
            text -> text,
            "The mode of the AES or SM4 functions that state none, such as AES_256_CBC. Empty means ECB with 128 bits.");
    public static final SystemVariable<Boolean> ENABLE_EXTENDED_REGEX = session(
            "enable_extended_regex",
            "false",
            VariableParsers::flag,
            "On, REGEXP and the regexp_extract functions also take look-around and back references, more slowly.");
    public static final SystemVariable<Boolean> DEBUG_SKIP_FOLD_CONSTANT = session(
            "debug_skip_fold_constant",
            "false",
            VariableParsers::flag,
            "On, Spark computes the calls and casts of constants too, where Tarn would send their values.");
    public static final SystemVariable<String> SQL_MODE = session(
            "sql_mode",
            "ONLY_FULL_GROUP_BY",
            VariableParsers::sqlMode,
            "ANSI_QUOTES, PIPES_AS_CONCAT and NO_BACKSLASH_ESCAPES change how SQL is read. Without ONLY_FULL_GROUP_BY, a column that is not grouped by gives any one of its values. As in Doris, MySQL's other words do nothing.");
    public static final SystemVariable<Boolean> STREAM_LOAD_STRICT_MODE = new SystemVariable<>(
            "stream_load_strict_mode",
            "true",
            VariableParsers::flag,
            true,
            "The strict_mode of a Stream Load or LOAD DATA that states none.");
    public static final SystemVariable<Long> FORCE_REPLICATION_NUM = new SystemVariable<>(
            "force_replication_num",
            "0",
            VariableParsers.between(0, Short.MAX_VALUE),
            true,
            "Above 0, new tables and partitions get this many replicas, whatever their DDL states.");

    public static final SystemVariable<Long> COPY_INTO_PREVIEW_ROWS = session(
            "copy_into_preview_rows",
            "0",
            VariableParsers.between(0, 100_000),
            "Above 0, COPY INTO checks its files and shows this many of their rows, and writes nothing.");

    public static final SystemVariable<Long> CTE_MAX_RECURSION_DEPTH =
            count("cte_max_recursion_depth", 100, "The most rounds in which a recursive common table may add rows.");
    public static final SystemVariable<Long> QUERY_TIMEOUT = count(
            "query_timeout", 900, "Seconds after which a query is stopped, queued or sending rows. 0 means never.");
    public static final SystemVariable<Long> INSERT_TIMEOUT =
            count("insert_timeout", 14400, "Seconds after which a statement that writes is stopped. 0 means never.");
    public static final SystemVariable<Long> MAX_EXECUTION_TIME =
            count("max_execution_time", 0, "Above 0, milliseconds that take the place of query_timeout.");
    public static final SystemVariable<Long> WAIT_TIMEOUT =
            count("wait_timeout", 28800, "Seconds after which an idle connection is closed.");
    public static final SystemVariable<Long> NET_READ_TIMEOUT =
            count("net_read_timeout", 600, "Seconds to wait for more of what a client has begun to send.");
    public static final SystemVariable<Long> NET_WRITE_TIMEOUT =
            count("net_write_timeout", 600, "Seconds to wait for a client to take rows.");
    public static final SystemVariable<Long> MAX_ALLOWED_PACKET = new SystemVariable<>(
            "max_allowed_packet",
            Integer.toString(64 << 20),
            // A statement is in memory several times over, and drivers size their batches by what they read here.
            VariableParsers.between(1 << 10, 1 << 30)
                    .andThen(bytes -> Math.min(bytes, Runtime.getRuntime().maxMemory() / 16)),
            true,
            "The bytes of the longest statement that a client may send, up to a 128th of the memory limit.");
    public static final SystemVariable<Long> SQL_SELECT_LIMIT = session(
            "sql_select_limit",
            Long.toString(Long.MAX_VALUE),
            VariableParsers.between(Long.MIN_VALUE, Long.MAX_VALUE),
            "The most rows of a SELECT that has no LIMIT. Below 0 means all.");
    public static final SystemVariable<Long> DEFAULT_ORDER_BY_LIMIT = session(
            "default_order_by_limit",
            "-1",
            VariableParsers.between(Long.MIN_VALUE, Long.MAX_VALUE),
            "The most rows of a SELECT that has ORDER BY and no LIMIT. Below 0 means all.");
    public static final SystemVariable<String> DEFAULT_CTAS_FORMAT = session(
            "default_ctas_format",
            "parquet",
            VariableParsers.oneOf(FormatOptions.TYPES.toArray(String[]::new)),
            "The type of a CTAS without STORE AS, unless its catalog names one.");
    public static final SystemVariable<Long> CTAS_MAX_FILE_BYTES = session(
            "ctas_max_file_bytes",
            Long.toString(256L << 20),
            VariableParsers.between(1 << 16, 1L << 40),
            "The size at which a CTAS goes on in a new Parquet file.");
    public static final SystemVariable<String> CTAS_PARQUET_COMPRESSION = session(
            "ctas_parquet_compression",
            "snappy",
            VariableParsers.oneOf("snappy", "gzip", "zstd", "none"),
            "The codec of the Parquet files that a CTAS writes.");
    public static final SystemVariable<Long> FILE_CACHE_BYTES = new SystemVariable<>(
            "file_cache_bytes",
            Long.toString(4L << 30),
            VariableParsers.between(0, Long.MAX_VALUE),
            true,
            "The disk that a process keeps for copies of S3 objects which no statement is reading.");
    public static final SystemVariable<Long> SPILL_BYTES = new SystemVariable<>(
            "spill_bytes",
            Long.toString(1L << 40),
            VariableParsers.between(0, Long.MAX_VALUE),
            true,
            "The most disk that a process takes for work that outgrows its memory. It also leaves a quarter of the free space.");
    public static final SystemVariable<Long> CONSOLE_BYTES = new SystemVariable<>(
            "console_bytes",
            Long.toString(16L << 30),
            VariableParsers.between(0, Long.MAX_VALUE),
            true,
            "The disk that one user's results, downloads and uploads may take in the console.");
    public static final SystemVariable<Long> ICEBERG_VIEW_FORMAT_VERSION = new SystemVariable<>(
            "iceberg_view_format_version",
            "3",
            VariableParsers.between(2, 3),
            true,
            "The newest Iceberg format in which tables are shown. With 2, files that have deleted rows are copied.");
    public static final SystemVariable<Long> ICEBERG_VIEW_RETENTION_SECONDS = new SystemVariable<>(
            ViewFiles.RETENTION_VARIABLE,
            Long.toString(ViewFiles.DEFAULT_RETENTION_SECONDS),
            VariableParsers.between(0, Integer.MAX_VALUE),
            true,
            "How long another engine can go on reading a version of a table after it last asked for it.");
    public static final SystemVariable<String> ENGINE = session(
            "engine",
            "local",
            VariableParsers.oneOf("local", "spark"),
            "spark runs the session's queries on the cluster at `spark_url`.");

    public static final SystemVariable<String> SPARK_URL = new SystemVariable<>(
            "spark_url",
            "",
            text -> text.isEmpty() ? text : SparkAddress.parse(text).toString(),
            true,
            "The Spark Connect server, as sc://host:port.");

    public static final SystemVariable<Long> LABEL_KEEP_MAX_SECOND = new SystemVariable<>(
            LoadChanges.LABEL_LIFE_VARIABLE,
            Long.toString(LoadChanges.DEFAULT_LABEL_SECONDS),
            VariableParsers.between(1, Integer.MAX_VALUE),
            true,
            "Seconds for which a load that ends from now on keeps its label from other loads.");
    public static final SystemVariable<Boolean> AUTOCOMMIT = session(
            "autocommit",
            "true",
            VariableParsers::flag,
            "Is only reported back. As in Doris, only BEGIN opens a transaction.");
    public static final SystemVariable<Boolean> TRANSACTION_READ_ONLY =
            session("transaction_read_only", "false", VariableParsers::flag, "On refuses the session's writes.");

    static {
        session(
                "transaction_isolation",
                "REPEATABLE-READ",
                VariableParsers.oneOf("READ-UNCOMMITTED", "READ-COMMITTED", "REPEATABLE-READ"),
                "Is only reported back. Each statement reads one snapshot of what was committed.");
        for (String use : List.of("client", "connection", "database", "results", "server")) {
            session("character_set_" + use, Encoding.CHARACTER_SET, Encoding::characterSet, "Is always utf8mb4.");
        }
        for (String use : List.of("connection", "database", "server")) {
            session("collation_" + use, Encoding.COLLATION, Encoding::collation, "Is always utf8mb4_0900_bin.");
        }
        DECLARED.put("tx_read_only", TRANSACTION_READ_ONLY);
        DECLARED.put("tx_isolation", Objects.requireNonNull(DECLARED.get("transaction_isolation")));
    }

    private final String name;
    private final String defaultText;
    private final Function<String, T> parser;
    private final boolean globalOnly;
    private final String doc;

    /** Every statement reads many variables, and their texts seldom change. */
    private volatile @Nullable Parsed<T> lastParsed;

    private record Parsed<T>(String text, T value) {}

    private SystemVariable(
            String name, String defaultText, Function<String, T> parser, boolean globalOnly, String doc) {
        this.name = name;
        this.defaultText = defaultText;
        this.parser = parser;
        this.globalOnly = globalOnly;
        this.doc = doc;
        DECLARED.put(name, this);
    }

    private SystemVariable(String name, String defaultText, Function<String, T> parser, String doc) {
        this.name = name;
        this.defaultText = defaultText;
        this.parser = parser;
        this.globalOnly = false;
        this.doc = doc;
    }

    /** One of {@link ListedVariables}, which stay apart so that declared ones come first. */
    static <T> SystemVariable<T> listed(String name, String defaultText, Function<String, T> parser, String doc) {
        return new SystemVariable<>(name, defaultText, parser, doc);
    }

    private static SystemVariable<Long> count(String name, long initial, String doc) {
        return session(name, Long.toString(initial), VariableParsers.between(0, Integer.MAX_VALUE), doc);
    }

    private static <T> SystemVariable<T> session(
            String name, String defaultText, Function<String, T> parser, String doc) {
        return new SystemVariable<>(name, defaultText, parser, false, doc);
    }

    /** In order of name. A few have two names. */
    public static Map<String, SystemVariable<?>> all() {
        Map<String, SystemVariable<?>> all = new TreeMap<>(ListedVariables.ALL);
        all.putAll(DECLARED);
        return all;
    }

    public static SystemVariable<?> named(String name, Position position) {
        SystemVariable<?> variable = DECLARED.get(Names.fold(name));
        if (variable == null) {
            // Doris takes this prefix on the variables that are, or once were, experimental.
            variable = ListedVariables.ALL.get(Names.fold(name).replaceFirst("^experimental_", ""));
        }
        if (variable == null) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_VARIABLE,
                    "Unknown system variable '" + name + "'",
                    position,
                    Spelling.suggest(name, all().keySet(), "SHOW VARIABLES lists them."));
        }
        return variable;
    }

    public String name() {
        return name;
    }

    public String defaultText() {
        return defaultText;
    }

    public String doc() {
        return doc;
    }

    public boolean isGlobalOnly() {
        return globalOnly;
    }

    public T valueIn(Map<String, String> texts) {
        String text = texts.getOrDefault(name, defaultText);
        Parsed<T> parsed = lastParsed;
        if (parsed == null || !parsed.text().equals(text)) {
            parsed = new Parsed<>(text, parser.apply(text));
            lastParsed = parsed;
        }
        return parsed.value();
    }

    public void checkSettable(boolean global, Position position) {
        if (globalOnly && !global) {
            throw new TarnException(
                    ErrorCode.INVALID_VARIABLE, "Variable '" + name + "' is global", position, "Use SET GLOBAL.");
        }
    }

    /** The text to keep for this value. */
    public String check(Scalar.Constant value, Position position) {
        String text = value.value() == null ? "NULL" : ValueText.of(value.value(), value.type());
        try {
            return String.valueOf(parser.apply(text));
        } catch (UnsupportedOperationException fixed) {
            throw TarnException.unsupported(
                            "The value '" + text + "' of " + name, position, String.valueOf(fixed.getMessage()))
                    .because(fixed);
        } catch (IllegalArgumentException wrong) {
            throw new TarnException(
                            ErrorCode.INVALID_VARIABLE,
                            "Variable '" + name + "' can't be set to the value of '" + text + "'",
                            position,
                            String.valueOf(wrong.getMessage()))
                    .because(wrong);
        }
    }
}

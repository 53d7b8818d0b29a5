package dev.tarn.session.variables;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A system variable, declared once. Its value is kept as the text that its parser's result prints as. */
public final class SystemVariable<T> {
    private static final Map<String, SystemVariable<?>> DECLARED = new TreeMap<>();

    public static final SystemVariable<Boolean> ENABLE_SHORTCUTS = session(
            "enable_shortcuts",
            "true",
            VariableParsers::flag,
            "Off reads every file of a table. The answers are the same.");
    public static final SystemVariable<Boolean> ENABLE_INSERT_STRICT = session(
            "enable_insert_strict",
            "true",
            VariableParsers::flag,
            "Off stores NULL for an inserted value that does not fit, and cuts text that is too long.");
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
    public static final SystemVariable<String> SQL_MODE = session(
            "sql_mode",
            "ONLY_FULL_GROUP_BY",
            VariableParsers::sqlMode,
            "ANSI_QUOTES, PIPES_AS_CONCAT and NO_BACKSLASH_ESCAPES change how SQL is read. As in Doris, MySQL's other words do nothing.");
    public static final SystemVariable<Long> FORCE_REPLICATION_NUM = new SystemVariable<>(
            "force_replication_num",
            "0",
            VariableParsers.between(0, Short.MAX_VALUE),
            true,
            "Above 0, new tables and partitions get this many replicas, whatever their DDL states.");

    private final String name;
    private final String defaultText;
    private final Function<String, T> parser;
    private final boolean globalOnly;
    private final String doc;

    private SystemVariable(
            String name, String defaultText, Function<String, T> parser, boolean globalOnly, String doc) {
        this.name = name;
        this.defaultText = defaultText;
        this.parser = parser;
        this.globalOnly = globalOnly;
        this.doc = doc;
        DECLARED.put(name, this);
    }

    private static <T> SystemVariable<T> session(
            String name, String defaultText, Function<String, T> parser, String doc) {
        return new SystemVariable<>(name, defaultText, parser, false, doc);
    }

    /** In order of name. */
    public static List<SystemVariable<?>> all() {
        return List.copyOf(DECLARED.values());
    }

    public static SystemVariable<?> named(String name, Position position) {
        SystemVariable<?> variable = DECLARED.get(Names.fold(name));
        if (variable == null) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_VARIABLE,
                    "Unknown system variable '" + name + "'",
                    position,
                    Spelling.suggest(name, DECLARED.keySet(), "SHOW VARIABLES lists them."));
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
        return parser.apply(texts.getOrDefault(name, defaultText));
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

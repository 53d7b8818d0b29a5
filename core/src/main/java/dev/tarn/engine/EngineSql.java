package dev.tarn.engine;

import com.google.common.base.Strings;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names, types and values as DuckDB SQL. Text from a user enters that SQL only through here. */
public final class EngineSql {
    /** The engine holds a DECIMAL of up to this many digits in 64 bits. */
    public static final int SHORT_DIGITS = 18;

    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[]");
    private static final int SHORT_LIST = 16;

    private EngineSql() {}

    public static String identifier(String name) {
        if (name.indexOf(0) >= 0) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION, "A name in a file cannot hold a NUL character", "Rename it.");
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String text(String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        // A NUL would end the statement's text.
        return value.indexOf(0) < 0
                ? quoted
                : "decode(unhex('" + HexFormat.of().formatHex(value.getBytes(StandardCharsets.UTF_8)) + "'))";
    }

    /** TIME is a count of microseconds, IPV4 a number, and IPV6 its 32 hexadecimal digits. */
    public static String type(DataType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN -> "BOOLEAN";
            case TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE -> type.kind().name();
            case INT -> "INTEGER";
            case LARGEINT -> "HUGEINT";
            case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
            case DATETIME, TIMESTAMPTZ -> "TIMESTAMP";
            case TIME, IPV4 -> "BIGINT";
            case CHAR, VARCHAR, STRING, JSON, DECIMAL256, IPV6, BITMAP, HLL, QUANTILE_STATE -> "VARCHAR";
            case VARBINARY -> "BLOB";
            case ARRAY, MAP, STRUCT -> type(type, EngineSql::part);
        };
    }

    /** The engine's name for a STRUCT's member. Only the Doris type knows the user's. */
    public static String member(int index) {
        return "f" + index;
    }

    /** SQL for a member of a STRUCT. */
    public static String member(String struct, int index) {
        return "struct_extract(" + struct + ", '" + member(index) + "')";
    }

    /** SQL for a member of a struct in a file, whose members may have any names. */
    public static String memberAt(String struct, int index) {
        return "struct_extract_at(" + struct + ", " + (index + 1) + ")";
    }

    /** A struct of these members, or NULL where the original is. They have no names, so a cast takes them by position. */
    public static String rebuilt(String original, int size, IntFunction<String> member) {
        return "CASE WHEN " + original + " IS NOT NULL THEN "
                + IntStream.range(0, size).mapToObj(member).collect(Collectors.joining(", ", "row(", ")")) + " END";
    }

    /** SQL for a list with each element changed. The change may refer to nothing else. */
    public static String eachOf(String list, UnaryOperator<String> change) {
        return "list_transform(" + list + ", lambda part: " + change.apply("part") + ")";
    }

    /** A nested value in a type whose STRUCTs may have more members at their ends. Those are NULL. */
    public static String extended(String sql, DataType from, DataType to) {
        if (type(from).equals(type(to))) {
            return sql;
        }
        if (!from.is(Kind.STRUCT)) {
            return eachOf(sql, part -> extended(part, from.entry(), to.entry()));
        }
        String members = IntStream.range(0, to.children().size())
                .mapToObj(
                        i -> i < from.children().size() ? extended(member(sql, i), from.child(i), to.child(i)) : "NULL")
                .collect(Collectors.joining(", "));
        return "CASE WHEN " + sql + " IS NOT NULL THEN " + typed("row(" + members + ")", to) + " END";
    }

    /** A MAP is a list of structs, since the engine's own maps refuse a NULL key. */
    static String type(DataType type, Function<DataType, String> leaves) {
        return switch (type.kind()) {
            case ARRAY, MAP -> type(type.entry(), leaves) + "[]";
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> member(i) + " " + type(type.child(i), leaves))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            default -> leaves.apply(type);
        };
    }

    private static String part(DataType type) {
        requireNestable(type);
        return type(type);
    }

    public static void requireNestable(DataType type) {
        if (type.isSketch() || type.is(Kind.VARBINARY)) {
            throw TarnException.unsupported(
                    type.kind() + " inside an ARRAY, MAP or STRUCT", null, "Convert it to text.");
        }
    }

    /** The engine's own cast, which only changes the representation. Doris's casts are in CastSql. */
    public static String typed(String sql, DataType type) {
        return "CAST(" + sql + " AS " + type(type) + ")";
    }

    public static String literal(@Nullable Object value, DataType type) {
        if (value == null) {
            return typed("NULL", type);
        }
        return switch (type.kind()) {
            case BOOLEAN -> value.toString();
            case CHAR, VARCHAR, STRING, JSON, BITMAP, HLL, QUANTILE_STATE -> text((String) value);
            case INT -> (Long) value >= 0 ? value.toString() : typed("'" + value + "'", type);
            // Widened first, a FLOAT's shortest digits cannot round to its neighbour.
            case FLOAT -> typed(literal(((Float) value).doubleValue(), DataType.DOUBLE), type);
            case DECIMAL -> typed("'" + ValueText.of(value, type) + "'", type);
            case DECIMAL256 -> text(WideDecimalSql.encode((BigDecimal) value, type));
            case DATETIME, TIMESTAMPTZ -> typed("'" + ValueText.of(value, DataType.datetime(6)) + "'", type);
            case TIME -> typed("'" + ((Duration) value).toNanos() / 1000 + "'", type);
            case VARBINARY -> "unhex('" + HexFormat.of().formatHex((byte[]) value) + "')";
            case IPV6 -> "'" + ipv6Digits((BigInteger) value) + "'";
            case ARRAY, MAP ->
                typed(
                        ((List<?>) value)
                                .stream()
                                        .map(item -> literal(item, type.entry()))
                                        .collect(Collectors.joining(", ", "[", "]")),
                        type);
            case STRUCT ->
                typed(
                        IntStream.range(0, type.children().size())
                                .mapToObj(i -> literal(((List<?>) value).get(i), type.child(i)))
                                .collect(Collectors.joining(", ", "row(", ")")),
                        type);
            default -> typed("'" + value + "'", type);
        };
    }

    /** The value as Tarn's Parquet files hold it: DuckDB would write a LARGEINT as a DOUBLE, so it is text, as is a wide DECIMAL. */
    public static String toStored(String sql, DataType type) {
        if (type.is(Kind.DECIMAL256)) {
            return WideDecimalSql.toText(sql, type);
        }
        return holdsLargeint(type)
                ? "CAST(" + sql + " AS " + type(type, leaf -> leaf.is(Kind.LARGEINT) ? "VARCHAR" : type(leaf)) + ")"
                : sql;
    }

    public static String fromStored(String sql, DataType type) {
        if (type.is(Kind.DECIMAL256)) {
            return WideDecimalSql.ofText(sql);
        }
        return holdsLargeint(type) ? typed(sql, type) : sql;
    }

    private static boolean holdsLargeint(DataType type) {
        return type.contains(part -> part.is(Kind.LARGEINT));
    }

    /**
     * Whether two columns of this type need {@link #compared}. On Linux for ARM, the engine's loop that turns their
     * comparison into values is miscompiled for 128 bits, and is wrong from 16 rows on. The one that only picks rows, for
     * WHERE, ON and WHEN, is right.
     */
    public static boolean comparesOnlyAsCondition(DataType type) {
        return type.is(Kind.LARGEINT) || (type.is(Kind.DECIMAL) && type.precision() > SHORT_DIGITS);
    }

    /**
     * A comparison that is right as a value too. It repeats its operands. It is not the first WHEN, which the engine
     * turns into a value if it stands twice.
     */
    public static String compared(String left, String operator, String right) {
        return "CASE WHEN %1$s IS NULL OR %3$s IS NULL THEN NULL WHEN %1$s %2$s %3$s THEN true ELSE false END"
                .formatted(left, operator, right);
    }

    /** The body, in which each name stands for its value, computed once. The body may hold no subquery. */
    public static String let(List<String> names, List<String> values, String body) {
        return "invoke(lambda " + String.join(", ", names) + ": " + body + ", " + String.join(", ", values) + ")";
    }

    /** An expression that fails the statement, for a branch of a CASE. The reason is SQL of type text. */
    public static String failure(ErrorCode code, String reasonSql, String fix) {
        return "error(" + CarriedErrors.sql(code, reasonSql, fix) + ")";
    }

    /** A column that fails only the queries that use it, since the engine drops the others' SQL for it. */
    public static String unreadable(String column, String why) {
        return failure(
                ErrorCode.UNSUPPORTED,
                text("The column '" + column + "' " + why + ", which is not supported"),
                "Select the other columns by name.");
    }

    /** SQL for the number that belongs to the file being read, with one given for each file of the scan. */
    public static String perFile(List<Long> numbers) {
        return numbers.stream().distinct().count() == 1
                ? literal(numbers.get(0), DataType.BIGINT)
                : "CAST('" + numbers + "' AS BIGINT[])[CAST(file_index AS BIGINT) + 1]";
    }

    /** Exactly these files, for read_parquet and its kin, which would take their names as patterns. */
    public static String fileList(List<Path> files) {
        List<String> names = files.stream().map(EngineSql::pattern).toList();
        // The engine parses one long string ten times faster than a long list.
        if (names.size() > SHORT_LIST && names.stream().noneMatch(name -> name.contains("\n"))) {
            return "string_split(" + text(String.join("\n", names)) + ", '\n')";
        }
        return names.stream().map(EngineSql::text).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String pattern(Path file) {
        Matcher special = GLOB_CHARACTER.matcher(file.toString());
        // In a pattern the engine takes a backslash for a slash, and would read another file.
        if (special.find() && file.toString().contains("\\")) {
            throw TarnException.unsupported(
                    "Reading '" + file + "', a path with both a backslash and one of * ? [,", null, "Rename it.");
        }
        return special.replaceAll("[$0]");
    }

    public static String ipv6Digits(BigInteger address) {
        return Strings.padStart(address.toString(16), 32, '0');
    }
}

package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The driver's vectors carry no bytes, lists or structs, so those cross between the engine and Java as text. Bytes are
 * hexadecimal. A nested value is JSON in which every leaf is a string, the engine's own text for it.
 */
public enum Transfer {
    ENGINE,
    /** For an engine without integers of 128 bits, which holds a LARGEINT as it holds a wide DECIMAL. */
    NARROW_ENGINE;

    private static final String BEFORE_YEAR_ONE = " (BC)";

    static boolean changes(DataType type) {
        return type.is(Kind.VARBINARY) || type.isNested();
    }

    static String out(String sql, DataType type) {
        if (type.isNested()) {
            return "CAST(to_json(CAST(" + sql + " AS " + EngineSql.type(type, leaf -> "VARCHAR") + ")) AS VARCHAR)";
        }
        return changes(type) ? "hex(" + sql + ")" : sql;
    }

    static String in(String sql, DataType type) {
        if (type.isNested()) {
            return EngineSql.typed("from_json(" + sql + ", '" + shape(type) + "')", type);
        }
        return changes(type) ? "unhex(" + sql + ")" : sql;
    }

    public @Nullable Object decode(String text, DataType type) {
        return type.isNested() ? decode(JsonText.read(text), type) : leaf(text, type);
    }

    public String encode(Object value, DataType type) {
        Json json = toJson(value, type);
        return json instanceof Json.Text leaf ? leaf.value() : JsonText.print(json);
    }

    private static String shape(DataType type) {
        return switch (type.kind()) {
            case ARRAY, MAP -> "[" + shape(type.entry()) + "]";
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> '"' + EngineSql.member(i) + "\":" + shape(type.child(i)))
                        .collect(Collectors.joining(",", "{", "}"));
            default -> "\"VARCHAR\"";
        };
    }

    private @Nullable Object decode(Json value, DataType type) {
        if (value instanceof Json.Text text) {
            return leaf(text.value(), type);
        }
        if (value == Json.Keyword.NULL) {
            return null;
        }
        DataType entry = type.is(Kind.STRUCT) ? null : type.entry();
        List<@Nullable Object> parts = new ArrayList<>();
        for (Json part : value.children()) {
            parts.add(decode(part, entry == null ? type.child(parts.size()) : entry));
        }
        return parts;
    }

    private Object leaf(String text, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case TINYINT, SMALLINT, INT, BIGINT, IPV4 -> Long.valueOf(text);
            case LARGEINT ->
                this == ENGINE
                        ? new BigInteger(text)
                        : WideDecimalSql.decode(text, type).toBigInteger();
            case DECIMAL -> new BigDecimal(text);
            case DECIMAL256 -> WideDecimalSql.decode(text, type);
            case FLOAT -> Float.valueOf(javaNumber(text));
            case DOUBLE -> Double.valueOf(javaNumber(text));
            case DATE -> LocalDate.parse(isoMoment(text));
            case DATETIME, TIMESTAMPTZ -> LocalDateTime.parse(isoMoment(text));
            case TIME -> Duration.of(Long.parseLong(text), ChronoUnit.MICROS);
            case IPV6 -> new BigInteger(text, 16);
            case VARBINARY -> HexFormat.of().parseHex(text);
            default -> text;
        };
    }

    private static String javaNumber(String text) {
        return text.indexOf('n') < 0 ? text : text.replace("inf", "Infinity").replace("nan", "NaN");
    }

    /** The engine calls the year 0 "0001 (BC)". */
    private static String isoMoment(String text) {
        String moment =
                text.contains(BEFORE_YEAR_ONE) ? "0000" + text.substring(4).replace(BEFORE_YEAR_ONE, "") : text;
        return moment.replace(' ', 'T');
    }

    private Json toJson(@Nullable Object value, DataType type) {
        if (value == null) {
            return Json.Keyword.NULL;
        }
        return switch (type.kind()) {
            case ARRAY, MAP -> {
                DataType entry = type.entry();
                yield new Json.Items(((List<?>) value)
                        .stream().map(item -> toJson(item, entry)).toList());
            }
            case STRUCT ->
                new Json.Members(IntStream.range(0, type.children().size())
                        .mapToObj(i ->
                                new Json.Member(EngineSql.member(i), toJson(((List<?>) value).get(i), type.child(i))))
                        .toList());
            case LARGEINT ->
                new Json.Text(
                        this == ENGINE
                                ? value.toString()
                                : WideDecimalSql.encode(new BigDecimal((BigInteger) value), type));
            case VARBINARY -> new Json.Text(HexFormat.of().formatHex((byte[]) value));
            case DECIMAL -> new Json.Text(ValueText.of(value, type));
            case DECIMAL256 -> new Json.Text(WideDecimalSql.encode((BigDecimal) value, type));
            case DATETIME, TIMESTAMPTZ ->
                new Json.Text(ValueText.of(value, DataType.datetime(DataType.MAX_TIME_SCALE)));
            case TIME -> new Json.Text(Long.toString(((Duration) value).toNanos() / 1000));
            case IPV6 -> new Json.Text(EngineSql.ipv6Digits((BigInteger) value));
            default -> new Json.Text(value.toString());
        };
    }
}

package dev.tarn.lake.hive;

import com.google.common.collect.Lists;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.types.Values;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object on each line, as Hive's and OpenX's SerDes and Spark read them.
 *
 * @param lenient whether what is malformed gives NULL, rather than an error
 * @param keys the key of each column whose key is not its name, by the column's name in lower case
 */
record JsonLines(CellRules rules, boolean lenient, boolean exactCase, Map<String, String> keys) implements LineFormat {
    private static final String MAPPING = "mapping.";

    static JsonLines ofSerde(Map<String, String> options) {
        Map<String, String> keys = new HashMap<>();
        options.forEach((name, key) -> {
            if (name.startsWith(MAPPING)) {
                keys.put(Names.fold(name.substring(MAPPING.length())), key);
            }
        });
        return new JsonLines(
                CellRules.HIVE,
                Boolean.parseBoolean(options.get("ignore.malformed.json")),
                "false".equalsIgnoreCase(options.get("case.insensitive")),
                keys);
    }

    @Override
    public void read(String line, Lines more, List<TableColumn> columns, Consumer<List<?>> rows) {
        if (line.isBlank()) {
            return;
        }
        Json parsed = Objects.requireNonNullElse(JsonText.parseLoosely(line), Json.Keyword.NULL);
        for (Json item :
                parsed instanceof Json.Items array && rules == CellRules.SPARK ? array.items() : List.of(parsed)) {
            if (item instanceof Json.Members object) {
                rows.accept(columns.stream()
                        .map(column -> cell(object, column, more))
                        .toList());
            } else if (lenient) {
                rows.accept(List.of());
            } else {
                throw more.invalid("it is not one JSON object", "Put each object on a line of its own.");
            }
        }
    }

    private @Nullable Object cell(Json.Members row, TableColumn column, Lines place) {
        Json value = find(row, column.name());
        return value == null ? TextCells.absent(column) : cell(value, column.type(), place);
    }

    /** Of repeated keys, the last counts. */
    private @Nullable Json find(Json.Members object, String name) {
        String key = key(name);
        for (Json.Member member : Lists.reverse(object.members())) {
            if (exactCase ? member.key().equals(key) : member.key().equalsIgnoreCase(key)) {
                return member.value();
            }
        }
        return null;
    }

    private String key(String name) {
        return keys.isEmpty() ? name : keys.getOrDefault(Names.fold(name), name);
    }

    private @Nullable Object cell(@Nullable Json value, HiveType type, Lines place) {
        if (value == null || value == Json.Keyword.NULL) {
            return null;
        }
        List<HiveType> parts = type.parts();
        if (value instanceof Json.Items array && type.is(DataType.Kind.ARRAY)) {
            return array.items().stream()
                    .map(item -> cell(item, parts.get(0), place))
                    .toList();
        }
        if (value instanceof Json.Members object && type.is(DataType.Kind.STRUCT)) {
            return IntStream.range(0, parts.size())
                    .mapToObj(i -> cell(find(object, type.memberName(i)), parts.get(i), place))
                    .toList();
        }
        if (value instanceof Json.Members object && type.is(DataType.Kind.MAP)) {
            return Values.withDistinctKeys(object.members().stream()
                    .map(entry -> Arrays.asList(entry.key(), cell(entry.value(), parts.get(1), place)))
                    .toList());
        }
        boolean container = value instanceof Json.Members || value instanceof Json.Items;
        if (type.shown().isText() || !(container || type.shown().isNested())) {
            return primitive(value, type);
        }
        if (lenient) {
            return null;
        }
        throw place.invalid("a value has not the shape of " + type, "Correct the value or the column's type.");
    }

    private @Nullable String primitive(Json value, HiveType type) {
        if (value instanceof Json.Text text) {
            boolean bareOnly = type.shown().isInteger()
                    || type.is(DataType.Kind.BOOLEAN)
                    || (type.shown().isFloating() && !text.value().matches("NaN|[+-]?Infinity"));
            if (rules == CellRules.SPARK && bareOnly) {
                return null;
            }
            return type.is(DataType.Kind.VARBINARY) ? LineFormat.base64ToHex(text.value()) : text.value();
        }
        if (value instanceof Json.Numeral number && type.isMoment() && rules == CellRules.SPARK) {
            return number.text().matches("-?\\d{1,11}")
                    ? Instant.ofEpochSecond(Long.parseLong(number.text())).toString()
                    : null;
        }
        return type.is(DataType.Kind.VARBINARY) ? null : JsonText.print(value);
    }

    @Override
    public String write(List<?> cells, List<TableColumn> columns) {
        return JsonText.print(new Json.Members(IntStream.range(0, cells.size())
                .mapToObj(i -> new Json.Member(
                        key(columns.get(i).name()),
                        json(cells.get(i), columns.get(i).type())))
                .toList()));
    }

    private Json json(@Nullable Object cell, HiveType type) {
        if (!(cell instanceof List<?> parts)) {
            return cell == null ? Json.Keyword.NULL : json((String) cell, type.shown());
        }
        List<HiveType> types = type.parts();
        return switch (type.shown().kind()) {
            case ARRAY ->
                new Json.Items(
                        parts.stream().map(item -> json(item, types.get(0))).toList());
            case MAP ->
                new Json.Members(parts.stream()
                        .map(entry -> (List<?>) entry)
                        .map(entry -> new Json.Member(mapKey(entry.get(0)), json(entry.get(1), types.get(1))))
                        .toList());
            default ->
                new Json.Members(IntStream.range(0, parts.size())
                        .mapToObj(i -> new Json.Member(key(type.memberName(i)), json(parts.get(i), types.get(i))))
                        .toList());
        };
    }

    private static Json json(String text, DataType type) {
        if (type.is(DataType.Kind.BOOLEAN)) {
            return Boolean.parseBoolean(text) ? Json.Keyword.TRUE : Json.Keyword.FALSE;
        }
        // NaN and the infinities are no JSON numbers.
        boolean number = type.isNumeric() && Character.isDigit(text.charAt(text.length() - 1));
        return number
                ? new Json.Numeral(text)
                : new Json.Text(type.is(DataType.Kind.VARBINARY) ? LineFormat.hexToBase64(text) : text);
    }

    private static String mapKey(@Nullable Object key) {
        if (key == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A MAP in a JSON table cannot have NULL as a key",
                    "Give the key a value with coalesce(), or leave the entry out.");
        }
        return (String) key;
    }
}

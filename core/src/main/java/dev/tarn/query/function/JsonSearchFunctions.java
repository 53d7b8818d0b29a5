package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.JsonValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that look into JSON. Text in place of a document is parsed, and is NULL if it is not valid. */
final class JsonSearchFunctions {
    /** Paths that mean the same to the engine. */
    private static final Pattern PLAIN_PATH = Pattern.compile("\\$(\\.\\w++|\\[\\d{1,9}])++");

    private JsonSearchFunctions() {}

    static void define(Entries table) {
        extractions(table);
        table.add("json_exists_path jsonb_exists_path(doc json, path text) boolean", "Whether the path leads anywhere.")
                .java(row -> at(row, 1).isPresent());
        table.add(
                        "json_type jsonb_type(doc json, path text) text?",
                        "One of object, array, string, bool, null, int, bigint, largeint and double.")
                .java(row -> at(row, 1).map(JsonSearchFunctions::typeName).orElse(null));
        table.add("json_length(doc json, path text=$) int?", "The number of items or members; 1 for anything else.")
                .java(row -> at(row, 1)
                        .map(value ->
                                isContainer(value) ? (long) value.children().size() : 1L)
                        .orElse(null));
        table.add("json_keys jsonb_keys(doc json, path text=$) array?", "The keys of an object.")
                .bind(call -> call.returning(DataType.array(DataType.STRING)).java(JsonSearchFunctions::keys));
        table.add(
                        "json_contains(doc json, part json, path text=$) boolean?",
                        "Whether the part is the value there, an item of it, or some of its items or members.")
                .java(row -> at(row, 2)
                        .map(value -> contains(value, JsonText.read(row.text(1))))
                        .orElse(null));
    }

    private static void extractions(Entries table) {
        table.add(
                        "json_extract jsonb_extract(doc json, paths text...) json?",
                        "What the path leads to, as `doc -> '$.key'`; an array for several paths or a `*`.")
                .java(row -> extract(row).map(JsonText::print).orElse(null));
        table.add(
                        "json_extract_no_quotes jsonb_extract_no_quotes(doc json, paths text...) json?",
                        "As `json_extract`, where a string loses one pair of quotes that are part of its value.")
                .java(row -> extract(row)
                        .map(JsonSearchFunctions::withoutInnerQuotes)
                        .map(JsonText::print)
                        .orElse(null));
        table.add(
                        "json_extract_string jsonb_extract_string get_json_string(doc json, path text) text?",
                        "The value there as text, as `doc ->> '$.key'`; NULL for JSON's null.")
                .bind(JsonSearchFunctions::extractText);
        typed(table, "int", " get_json_int", DataType.INT);
        typed(table, "bigint", " get_json_bigint", DataType.BIGINT);
        typed(table, "largeint", "", DataType.LARGEINT);
        typed(table, "double", " get_json_double", DataType.DOUBLE);
        typed(table, "bool", "", DataType.BOOLEAN);
        table.add(
                        "json_extract_isnull jsonb_extract_isnull(doc json, path text) boolean?",
                        "Whether the value there is JSON's null.")
                .java(row -> at(row, 1).map(value -> value == Json.Keyword.NULL).orElse(null));
    }

    private static void typed(Entries table, String suffix, String alias, DataType type) {
        table.add(
                        "json_extract_%1$s jsonb_extract_%1$s%2$s(doc json, path text) %3$s?"
                                .formatted(suffix, alias, type),
                        "The value there, cast.")
                .bind(call ->
                        call.functions().cast(call.call("json_extract", call.argument(0), call.argument(1)), type));
    }

    /** The engine finds a string much faster, but would respell numbers. */
    private static Scalar extractText(CallSite call) {
        Row.Body body = row -> at(row, 1)
                .filter(value -> value != Json.Keyword.NULL)
                .map(JsonValues::unquoted)
                .orElse(null);
        return call.known(1) instanceof String path && PLAIN_PATH.matcher(path).matches()
                ? call.sqlWhere(
                        "json_type($doc, $path) IN ('VARCHAR', 'BOOLEAN', 'BIGINT', 'UBIGINT')",
                        "json_extract_string($doc, $path)",
                        body)
                : call.java(body);
    }

    private static Json withoutInnerQuotes(Json value) {
        return value instanceof Json.Text text && JsonFunctions.isQuoted(text.value())
                ? new Json.Text(text.value().substring(1, text.value().length() - 1))
                : value;
    }

    private static Optional<Json> at(Row row, int path) {
        return JsonPath.parse(row.text(path)).find(JsonText.read(row.text(0)));
    }

    private static Optional<Json> extract(Row row) {
        if (row.size() == 2) {
            return at(row, 1);
        }
        Json document = JsonText.read(row.text(0));
        List<Json> found = IntStream.range(1, row.size())
                .mapToObj(i -> JsonPath.parse(row.text(i)).findAll(document))
                .flatMap(List::stream)
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(new Json.Items(found));
    }

    private static @Nullable List<String> keys(Row row) {
        return JsonPath.parse(row.text(1))
                                .exact()
                                .find(JsonText.read(row.text(0)))
                                .orElse(null)
                        instanceof Json.Members object
                ? object.members().stream().map(Json.Member::key).toList()
                : null;
    }

    private static boolean isContainer(Json value) {
        return value instanceof Json.Items || value instanceof Json.Members;
    }

    private static String typeName(Json value) {
        if (value instanceof Json.Numeral number) {
            int bits = number.isWhole() ? new BigInteger(number.text()).bitLength() : Integer.MAX_VALUE;
            return bits < Integer.SIZE
                    ? "int"
                    : bits < Long.SIZE ? "bigint" : bits < 2 * Long.SIZE ? "largeint" : "double";
        }
        if (isContainer(value)) {
            return value instanceof Json.Items ? "array" : "object";
        }
        return value instanceof Json.Text ? "string" : value == Json.Keyword.NULL ? "null" : "bool";
    }

    private static boolean contains(Json whole, Json part) {
        if (whole instanceof Json.Items array) {
            return (part instanceof Json.Items wanted ? wanted.items() : List.of(part))
                    .stream().allMatch(item -> array.items().stream().anyMatch(held -> contains(held, item)));
        }
        if (whole instanceof Json.Members object && part instanceof Json.Members wanted) {
            return wanted.members().stream().allMatch(member -> {
                Json held = object.get(member.key());
                return held != null && contains(held, member.value());
            });
        }
        return (whole instanceof Json.Numeral left && part instanceof Json.Numeral right)
                ? new BigDecimal(left.text()).compareTo(new BigDecimal(right.text())) == 0
                : whole.equals(part);
    }
}

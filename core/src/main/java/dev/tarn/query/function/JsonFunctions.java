package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.JsonValues;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that make and change JSON. A value that is text becomes a JSON string; only a cast parses it. */
final class JsonFunctions {
    private JsonFunctions() {}

    static void define(Entries table) {
        parsers(table);
        makers(table);
        edits(table);
        JsonSearchFunctions.define(table);
        JsonWalks.define(table);
    }

    private static void parsers(Entries table) {
        table.add("json_parse jsonb_parse(s text) json", "The document; text that is not valid is an error.")
                .java(row -> JsonText.print(parsed(row.text(0))));
        table.add("json_parse_error_to_null jsonb_parse_error_to_null(s text) json?", "The document, or NULL.")
                .bind(call -> call.functions().cast(call.argument(0), DataType.JSON));
        table.add(
                        "json_parse_error_to_value jsonb_parse_error_to_value(s text, otherwise json={}) json",
                        "The document, or `otherwise`.")
                .bind(call -> call.call(
                        "if",
                        call.call("is_null", call.argument(0)),
                        new Constant(null, DataType.JSON),
                        call.call(
                                "coalesce", call.functions().cast(call.argument(0), DataType.JSON), call.argument(1))));
        table.add("json_valid jsonb_valid(s text) int", "1 if the text is JSON, and else 0.")
                .java(row -> JsonText.parse(row.text(0)) == null ? 0L : 1L);
        table.add("json_valid jsonb_valid(doc json) int").sql("CASE WHEN $doc IS NOT NULL THEN 1 END");
        table.add("json_quote(s text) text", "The text as a JSON string.")
                .java(row -> JsonText.print(new Json.Text(row.text(0))));
        table.add("json_unquote(s text) text", "The text of a JSON string; other text stays as it is.")
                .java(row -> isQuoted(row.text(0)) ? JsonValues.unquoted(parsed(row.text(0))) : row.text(0));
        table.add("json_unquote(doc json) text").bind(call -> call.functions().cast(call.argument(0), DataType.STRING));
    }

    private static void makers(Entries table) {
        table.add("to_json(value any) json", "The value as JSON. A MAP or a STRUCT becomes an object.")
                .bind(call -> call.java(row -> JsonText.print(value(call, row, 0))));
        table.add("json_array jsonb_array() json!", "An array of the values.")
                .bind(call -> new Constant("[]", DataType.JSON));
        table.add("json_array jsonb_array(values any...) json!").bind(call -> array(call, true));
        table.add("json_array_ignore_null jsonb_array_ignore_null() json!", "An array of those that are not NULL.")
                .bind(call -> new Constant("[]", DataType.JSON));
        table.add("json_array_ignore_null jsonb_array_ignore_null(values any...) json!")
                .bind(call -> array(call, false));
        table.add("json_object jsonb_object() json!", "An object of keys and values in turn.")
                .bind(call -> new Constant("{}", DataType.JSON));
        table.add("json_object jsonb_object(pairs any...) json!").bind(JsonFunctions::object);
    }

    private static void edits(Entries table) {
        String parameters = "(doc json, path text, value_and_more any...) json?";
        table.add("json_set jsonb_set" + parameters, "With each value put at the path before it.")
                .bind(call -> edit(call, true, true));
        table.add("json_insert jsonb_insert" + parameters, "As `json_set`, but only where nothing is.")
                .bind(call -> edit(call, true, false));
        table.add("json_replace jsonb_replace" + parameters, "As `json_set`, but only where something is.")
                .bind(call -> edit(call, false, true));
        table.add("json_remove(doc json, paths text...) json", "Without what the paths lead to, one after another.")
                .java(JsonFunctions::remove);
        table.add(
                        "normalize_json_numbers_to_double normalize_jsonb_numbers_to_double(doc json) json",
                        "With every number rounded to a DOUBLE.")
                .java(row -> JsonText.print(rounded(JsonText.read(row.text(0)))));
        table.add("strip_null_value(doc json) json?", "NULL in place of JSON's null.")
                .sql("nullif($doc, 'null')");
        table.add(
                        "sort_json_object_keys sort_jsonb_object_keys(doc json) json",
                        "With the keys of every object in order.")
                .java(row -> JsonText.print(sorted(JsonText.read(row.text(0)))));
    }

    static boolean isQuoted(String text) {
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    }

    private static Json parsed(String text) {
        Json document = JsonText.parse(text);
        if (document == null) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "'" + Texts.left(text, 60) + "' is not valid JSON",
                    "Correct it, or use json_parse_error_to_null.");
        }
        return document;
    }

    private static Json value(CallSite call, Row row, int index) {
        return JsonValues.of(row.orNull(index), call.type(index));
    }

    private static Scalar array(CallSite call, boolean withNulls) {
        return call.javaWithNulls(row -> JsonText.print(new Json.Items(IntStream.range(0, row.size())
                .filter(i -> withNulls || !row.isNull(i))
                .mapToObj(i -> value(call, row, i))
                .toList())));
    }

    private static Scalar object(CallSite call) {
        call.requirePairs(0, "a key and a value");
        return call.javaWithNulls(row -> {
            List<Json.Member> members = new ArrayList<>();
            for (int i = 0; i < row.size(); i += 2) {
                if (row.isNull(i)) {
                    throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT, "A key of json_object is NULL", "Keys must be text.");
                }
                members.add(new Json.Member(ValueText.of(row.get(i), call.type(i)), value(call, row, i + 1)));
            }
            return JsonText.print(new Json.Members(members));
        });
    }

    private static Scalar edit(CallSite call, boolean adds, boolean replaces) {
        call.requirePairs(1, "a path and a value");
        return call.javaWithNulls(row -> {
            @Nullable Json document = row.isNull(0) ? null : JsonText.read(row.text(0));
            for (int i = 1; i < row.size() && document != null; i += 2) {
                document = row.isNull(i)
                        ? null
                        : new JsonEdit(value(call, row, i + 1), adds, replaces)
                                .apply(
                                        document,
                                        JsonPath.parse(row.get(i).toString())
                                                .exact()
                                                .steps());
            }
            return document == null ? null : JsonText.print(document);
        });
    }

    private static String remove(Row row) {
        Json document = JsonText.read(row.text(0));
        for (int i = 1; i < row.size(); i++) {
            List<JsonPath.Step> steps = JsonPath.parse(row.text(i)).exact().steps();
            if (steps.isEmpty()) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT, "json_remove cannot remove $", "Name a part of the document.");
            }
            document = new JsonEdit(null, false, true).apply(document, steps);
        }
        return JsonText.print(document);
    }

    private static Json rounded(Json value) {
        if (value instanceof Json.Members object) {
            return new Json.Members(object.members().stream()
                    .map(member -> new Json.Member(member.key(), rounded(member.value())))
                    .toList());
        }
        if (value instanceof Json.Items array) {
            return new Json.Items(
                    array.items().stream().map(JsonFunctions::rounded).toList());
        }
        return value instanceof Json.Numeral number
                ? JsonValues.of(Double.valueOf(number.text()), DataType.DOUBLE)
                : value;
    }

    /** Of keys that repeat, the first stays. */
    static Json sorted(Json value) {
        if (value instanceof Json.Members object) {
            Map<String, Json.Member> members = new TreeMap<>(Values::compare);
            object.members()
                    .forEach(member ->
                            members.putIfAbsent(member.key(), new Json.Member(member.key(), sorted(member.value()))));
            return new Json.Members(List.copyOf(members.values()));
        }
        return value instanceof Json.Items array
                ? new Json.Items(
                        array.items().stream().map(JsonFunctions::sorted).toList())
                : value;
    }
}

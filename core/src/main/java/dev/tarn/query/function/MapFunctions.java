package dev.tarn.query.function;

import com.google.common.collect.Lists;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The functions of maps and structs. In the engine a map is a list of structs, each a key and a value. */
final class MapFunctions {
    private MapFunctions() {}

    static void define(Entries table) {
        maps(table);
        table.add("struct(values any...) struct!", "A struct with the members col1, col2 and so on, as `{1, 'a'}`.")
                .bind(call -> struct(call, i -> "col" + (i + 1)));
        table.add("named_struct(pairs any...) struct!", "A struct of names and values in turn.")
                .bind(MapFunctions::namedStruct);
        table.add(
                        "struct_element(s struct, member any) element?",
                        "The member of that name, as `s.name`, or at that place.")
                .bind(MapFunctions::member);
    }

    private static void maps(Entries table) {
        table.add("map() map!", "A map of keys and values in turn, as `{'a': 1}`. Of equal keys, the last stays.")
                .bind(call -> new Constant(List.of(), DataType.map(DataType.NULL, DataType.NULL)));
        table.add("map(pairs any...) map!").bind(MapFunctions::map);
        table.add("deduplicate_map(m map) m", "With only the last entry of each key.")
                .java(row -> Values.withDistinctKeys(row.list(0)));
        table.add("map_size(m map) bigint", "The number of entries.").builtIn("len");
        table.add("map_keys(m map) array", "The keys.").bind(call -> side(call, 0));
        table.add("map_values(m map) array", "The values.").bind(call -> side(call, 1));
        table.add("map_entries(m map) array", "A struct of `key` and `value` for each entry.")
                .bind(call ->
                        call.returning(DataType.array(call.type(0).entry())).sql("$m"));
        table.add("map_contains_key(m map, key any) boolean", "Whether it has the key.")
                .bind(call -> call.call("array_contains", call.call("map_keys", call.argument(0)), call.argument(1)));
        table.add("map_contains_value(m map, value any) boolean", "Whether it has the value.")
                .bind(call -> call.call("array_contains", call.call("map_values", call.argument(0)), call.argument(1)));
        table.add("map_contains_entry(m map, key any, value any) boolean", "Whether it has the key with that value.")
                .bind(MapFunctions::containsEntry);
        table.add(
                        "str_to_map(s text, between text=,, within text=:) map",
                        "The text cut into entries, and each into a key and a value.")
                .bind(call -> call.returning(DataType.map(DataType.STRING, DataType.STRING))
                        .java(MapFunctions::fromText));
    }

    static Scalar valueOf(CallSite call) {
        Scalar place = call.call("array_position", call.call("map_keys", call.argument(0)), call.argument(1));
        return call.call("element_at", call.call("map_values", call.argument(0)), place);
    }

    static Scalar member(CallSite call) {
        DataType struct = call.type(0);
        Object wanted = call.requireKnown(1);
        long index = wanted instanceof Long place ? place - 1 : struct.indexOf(wanted.toString());
        if (index < 0 || index >= struct.children().size()) {
            throw call.invalid(
                    1, "is '" + wanted + "', which " + struct + " does not have", "Give a name, or a place from 1.");
        }
        return call.returning(struct.child((int) index)).sql(EngineSql.member("$s", (int) index));
    }

    private static Scalar side(CallSite call, int index) {
        return call.returning(DataType.array(call.type(0).child(index)))
                .sql(EngineSql.eachOf("$m", entry -> EngineSql.member(entry, index)));
    }

    private static Scalar map(CallSite call) {
        call.requirePairs(0, "a key and a value");
        List<List<Scalar>> pairs = Lists.partition(call.arguments(), 2);
        DataType type = DataType.map(
                CommonTypes.holding(Lists.transform(pairs, pair -> pair.get(0))),
                CommonTypes.holding(Lists.transform(pairs, pair -> pair.get(1))));
        return call.with(IntStream.range(0, call.arguments().size())
                        .mapToObj(i -> call.functions().cast(call.argument(i), type.child(i % 2)))
                        .toList())
                .returning(type)
                .javaWithNulls(row -> Values.withDistinctKeys(Lists.partition(row.all(), 2)));
    }

    private static Scalar containsEntry(CallSite call) {
        DataType key = ArrayFunctions.searchType(call, 0, 1);
        DataType value = ArrayFunctions.searchType(call, 1, 2);
        return call.casting(0, DataType.map(key, value))
                .casting(1, key)
                .casting(2, value)
                .javaWithNulls(row -> row.isNull(0)
                        ? null
                        : (Object) row.list(0).contains(row.all().subList(1, 3)));
    }

    private static Scalar namedStruct(CallSite call) {
        call.requirePairs(0, "a name and a value");
        List<String> names = new ArrayList<>();
        List<Scalar> values = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i += 2) {
            if (!(call.known(i) instanceof String name) || names.contains(Names.fold(name))) {
                throw call.invalid(
                        0, "has a name that repeats or is not a constant", "Write each name once, in quotes.");
            }
            names.add(Names.fold(name));
            values.add(call.argument(i + 1));
        }
        return struct(call.with(values), names::get);
    }

    private static Scalar struct(CallSite call, IntFunction<String> names) {
        DataType type = DataType.struct(IntStream.range(0, call.arguments().size())
                .mapToObj(i -> new Field(names.apply(i), call.type(i)))
                .toList());
        return call.returning(type)
                .sqlOrConstant("row($" + call.signature().parameters().get(0).name() + ")", Row::all);
    }

    /** An empty separator never matches, and one at the end starts no entry. */
    private static List<?> fromText(Row row) {
        String within = row.text(2);
        String between = row.text(1);
        String text =
                row.text(0).substring(0, row.text(0).length() - (row.text(0).endsWith(between) ? between.length() : 0));
        List<String> entries = between.isEmpty() ? List.of(text) : List.of(text.split(Pattern.quote(between), -1));
        return Values.withDistinctKeys(entries.stream()
                .map(entry -> within.isEmpty() ? new String[] {entry} : entry.split(Pattern.quote(within), 2))
                .map(pair -> Arrays.asList(Arrays.copyOf(pair, 2)))
                .toList());
    }
}

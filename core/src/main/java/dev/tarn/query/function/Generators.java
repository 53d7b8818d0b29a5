package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The functions of LATERAL VIEW. Each is bound as an array, with one element for each row that it makes. */
final class Generators {
    private Generators() {}

    static void define(Entries table) {
        table.add(
                        "explode(a array) rows",
                        "A row for each element; for several arrays a column each, filled up with NULL.")
                .bind(call -> call.argument(0));
        table.add("explode(arrays array...) rows")
                .bind(call -> ArrayFunctions.zipped(call).builtIn("list_zip"));
        table.add("posexplode(a array) rows", "The place of each element, from 0, and the element.")
                .bind(call -> call.call(
                        "array_zip",
                        call.call("array_range", call.call("array_size", call.argument(0))),
                        call.argument(0)));
        table.add("posexplode(arrays array...) rows").bind(Generators::numbered);
        table.add("explode_map(m map) rows", "Each key and its value.")
                .bind(call -> numberedMembers(call.call("map_entries", call.argument(0))));
        table.add("explode_numbers(n int) rows", "The numbers from 0 to below n.")
                .bind(call -> call.returning(DataType.array(DataType.INT))
                        .sql("range(CASE WHEN $n > " + ArrayFaults.MOST_NUMBERS + " THEN "
                                + ArrayFaults.sql(ArrayFaults.tooManyNumbers()) + " ELSE $n END)"));
        table.add("explode_split(s text, separator text) rows", "Each piece between the separators.")
                .bind(call -> call.call("split_by_string", call.argument(0), call.argument(1)));
        table.add("explode_bitmap(b bitmap) rows", "Each value.")
                .bind(call -> call.call("bitmap_to_array", call.argument(0)));
        items(table, "int", DataType.BIGINT);
        items(table, "double", DataType.DOUBLE);
        items(table, "string", DataType.STRING);
        items(table, "json", DataType.JSON);
        table.add("explode_json_object(doc json) rows", "Each key of an object and its value.")
                .bind(call -> call.call(
                        "map_entries",
                        call.functions().cast(call.argument(0), DataType.map(DataType.STRING, DataType.JSON))));
    }

    /** With one NULL element where the array has none. */
    static Scalar outer(Scalar array, Functions functions) {
        Scalar size = functions.scalar("array_size", List.of(array));
        Scalar lone = new Constant(Collections.singletonList(null), array.type());
        return functions.scalar("if", List.of(size, array, lone));
    }

    private static Scalar numbered(CallSite call) {
        Scalar rows = ArrayFunctions.zipped(call).builtIn("list_zip");
        Scalar places = call.call("array_range", call.call("array_size", rows));
        return ArrayFunctions.zipped(call.with(Stream.concat(Stream.of(places), call.arguments().stream())
                        .toList()))
                .builtIn("list_zip");
    }

    /** Under one name, a row is a STRUCT whose members Doris calls col1 and col2. The engine knows them by their places. */
    private static Scalar numberedMembers(Scalar pairs) {
        DataType pair = pairs.type().child(0);
        DataType type = DataType.array(
                DataType.struct(List.of(new Field("col1", pair.child(0)), new Field("col2", pair.child(1)))));
        return new Scalar.Call(
                "explode_map",
                List.of(pairs),
                type,
                new Scalar.Traits(pairs.nullable(), false),
                (sql, engine) -> sql.get(0));
    }

    private static void items(Entries table, String suffix, DataType type) {
        table.add(
                        "explode_json_array_" + suffix + "(doc json) rows",
                        "Each item of a JSON array, cast to " + type + ".")
                .bind(call -> call.functions().cast(call.argument(0), DataType.array(type)));
    }
}

package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Invocation;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The engine has no Java aggregates. So its own gather a group's values, and a Java function finishes them.
 *
 * @param type the type of what is gathered
 * @param sql the aggregates that gather it, from the SQL of the call's arguments
 */
record Gathering(DataType type, BiFunction<List<String>, Invocation, String> sql) {
    /** A map from each value of an argument, but for NULL, to the number of its rows; in the order of the values. */
    static Gathering counts(CallSite call, int index) {
        DataType type = DataType.map(call.type(index), DataType.BIGINT);
        return new Gathering(
                type,
                (sql, invocation) -> EngineSql.typed(
                        "coalesce("
                                + EngineSql.eachOf(
                                        "map_entries(" + invocation.of("histogram", sql.get(index)) + ")",
                                        entry -> "row(%1$s.key, %1$s.value)".formatted(entry))
                                + ", [])",
                        type));
    }

    /** Texts joined by commas, which cross to Java faster than a list. NULL if there are none. */
    static Gathering joined(Function<List<String>, String> text) {
        return new Gathering(DataType.STRING, (sql, invocation) -> invocation.of("string_agg", text.apply(sql), "','"));
    }

    /** The body's row holds what was gathered, and then the arguments at these places, which must be constants. */
    Scalar finish(CallSite call, List<Integer> constants, Row.Body body) {
        constants.forEach(call::requireKnown);
        List<DataType> parameters = Stream.concat(
                        Stream.of(type), constants.stream().map(call::type))
                .toList();
        return call.finishedInJava(
                List.of(),
                parameters,
                (arguments, invocation) -> Stream.concat(
                                Stream.of(sql.apply(arguments, invocation)),
                                constants.stream().map(arguments::get))
                        .toList(),
                body);
    }
}

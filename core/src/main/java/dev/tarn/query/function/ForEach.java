package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Aggregate;
import dev.tarn.query.plan.Scalar.Cast;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.query.plan.Scalar.Invocation;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code sum_foreach} and its like: an aggregate of one value, taken over each place of a group's arrays. */
final class ForEach {
    private static final String SUFFIX = "_foreach";

    private ForEach() {}

    static boolean isNamed(String name) {
        return name.endsWith(SUFFIX) && Family.AGGREGATES.has(plain(name));
    }

    static Aggregate bind(String name, List<Scalar> arguments, AggregateOptions options, Functions functions) {
        if (arguments.size() != 1
                || !arguments.get(0).type().is(DataType.Kind.ARRAY)
                || !options.equals(AggregateOptions.NONE)) {
            throw refusal(name);
        }
        Scalar element = new Symbol(0, "", arguments.get(0).type().child(0)).reference();
        Aggregate each = functions.aggregate(plain(name), List.of(element), false, List.of());
        Scalar taken = each.arguments().get(0);
        List<Scalar> defaults = each.arguments().subList(1, each.arguments().size());
        if (!(taken instanceof Cast cast ? cast.operand() : taken).equals(element)
                || !defaults.stream().allMatch(Constant.class::isInstance)) {
            throw refusal(name);
        }
        Scalar arrays = functions.cast(arguments.get(0), DataType.array(taken.type()));
        List<String> inner = Stream.concat(
                        Stream.of("place_values[place]"),
                        defaults.stream().map(value -> EngineSql.literal(((Constant) value).value(), value.type())))
                .toList();
        return new Aggregate(
                name,
                List.of(arrays),
                false,
                List.of(),
                DataType.array(each.type()),
                true,
                (sql, invocation, engine) -> EngineSql.let(
                        List.of("all_arrays"),
                        List.of(invocation.of("list", sql.get(0))),
                        "list_transform(generate_series(1, list_max(list_transform(all_arrays, lambda one: len(one)))), lambda place: %s)"
                                .formatted(EngineSql.typed(
                                        each.rendering().render(inner, overPlace(each.distinct()), engine),
                                        each.type()))));
    }

    /** Stands in for the engine's aggregate over rows, and takes it over the arrays that are long enough. */
    private static Invocation overPlace(boolean distinct) {
        return (function, values) -> {
            String list = "list_transform(list_filter(all_arrays, lambda one: len(one) >= place), lambda place_values: "
                    + values[0] + ")";
            return Stream.concat(
                            Stream.of(distinct ? "list_distinct(" + list + ")" : list, EngineSql.text(function)),
                            Arrays.stream(values).skip(1))
                    .collect(Collectors.joining(", ", "list_aggregate(", ")"));
        };
    }

    private static String plain(String name) {
        return name.substring(0, name.length() - SUFFIX.length());
    }

    private static TarnException refusal(String name) {
        return TarnException.unsupported(
                "This form of " + name,
                null,
                "Give it one array, without DISTINCT or ORDER BY; or use posexplode and GROUP BY.");
    }
}

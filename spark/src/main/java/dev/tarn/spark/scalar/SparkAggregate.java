package dev.tarn.spark.scalar;

import dev.tarn.query.function.JavaBody;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.spark.function.JavaCall;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call of an aggregate or a window function, and the ways to print one with its DISTINCT, ORDER BY and OVER. */
final class SparkAggregate {
    private static final Pattern HOLE = Pattern.compile("@(\\w+)\\[(.*?)]|\\$\\d");

    private final Scalar.Aggregate call;
    private final Scalar.@Nullable Window window;
    private final SparkScalars scalars;
    private final List<String> arguments;

    SparkAggregate(Scalar.Aggregate call, Scalar.@Nullable Window window, SparkScalars scalars) {
        this.call = call;
        this.window = window;
        this.scalars = scalars;
        this.arguments = call.arguments().stream().map(scalars::render).toList();
    }

    Scalar.Aggregate call() {
        return call;
    }

    List<String> arguments() {
        return arguments;
    }

    String argument(int index) {
        return arguments.get(index);
    }

    DataType type(int index) {
        return call.arguments().get(index).type();
    }

    /** For an argument that the binder takes only as a constant. */
    Scalar.Constant constant(int index) {
        return (Scalar.Constant) call.arguments().get(index);
    }

    Object known(int index) {
        return Objects.requireNonNull(constant(index).value());
    }

    SparkScalars scalars() {
        return scalars;
    }

    boolean ignoresNulls() {
        return window != null && window.ignoreNulls();
    }

    /** As {@link SparkCall#fill}, where {@code @sum[$0]} is a call of one of Spark's aggregates. */
    String sql(String template) {
        return HOLE.matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group(1) == null
                                ? SparkCall.fill(hole.group(), arguments)
                                : of(hole.group(1), SparkCall.fill(hole.group(2), arguments))));
    }

    /** A call of one of Spark's aggregates whose result no order can change. */
    String of(String function, String values) {
        if (call.distinct() && window != null) {
            if (!function.equals("count")) {
                throw refusal(" with DISTINCT and OVER");
            }
            return "size(" + collected(values) + ")";
        }
        return over(function + (call.distinct() ? "(DISTINCT " : "(") + values + ")", true);
    }

    /** The call of a function with its window, if it has one. */
    String over(String function, boolean framed) {
        return window == null ? function : function + " OVER (" + Windows.clauses(window, framed, scalars) + ")";
    }

    /** An array of the item in each row where it is not NULL, in no order. */
    String collected(String item) {
        String all = over("collect_list(" + item + ")", true);
        return call.distinct() ? "array_distinct(" + all + ")" : all;
    }

    /** An array of the item in each row, in the call's order. */
    String listed(String item) {
        List<String> parts = new ArrayList<>(List.of(item));
        StringJoiner comparison = new StringJoiner(" ", "CASE ", " ELSE 0 END");
        for (SortKey key : call.order()) {
            comparison.add("WHEN NOT a.%1$s <=> b.%1$s THEN IF(coalesce(a.%1$s %2$s b.%1$s, %3$s.%1$s IS NULL), -1, 1)"
                    .formatted(
                            SparkSql.member(parts.size()), key.descending() ? ">" : "<", key.nullsFirst() ? "a" : "b"));
            parts.add(scalars.key(key));
        }
        String rows = collected(Literals.struct(parts));
        String sorted = parts.size() == 1 ? rows : "array_sort(" + rows + ", (a, b) -> " + comparison + ")";
        return "transform(" + sorted + ", entry -> entry.f0)";
    }

    String standIn(String name, List<DataType> parameters, DataType result, String... values) {
        return scalars.executors().standIn(name, parameters, result, List.of(values));
    }

    /** The Java with which the local engine finishes this aggregate, on what was gathered and then these arguments. */
    String finished(String gathered, int... constants) {
        List<String> values = new ArrayList<>(List.of(gathered));
        Arrays.stream(constants).forEach(index -> values.add(argument(index)));
        return scalars.executors()
                .call(JavaCall.of(JavaBody.of(call).orElseThrow().recipe()), values, false);
    }

    /** The form, if any, starts with a space. */
    TarnException refusal(String form) {
        return SparkSql.unsupported("The function " + call.name() + form);
    }
}

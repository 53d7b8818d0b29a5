package dev.tarn.query.bind;

import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Binds a call whose first argument is a lambda. It maps the arrays, and hands the results to a plain function. */
final class LambdaBinder {
    /** As deep as a column's arrays go. Far deeper ones keep the engine planning for minutes. */
    private static final int DEEPEST = 9;

    private static final Set<String> OF_RESULTS = Set.of(
            "array_exists",
            "array_count",
            "array_first_index",
            "array_last_index",
            "array_match_any",
            "array_match_all");
    private static final Set<String> OF_ARRAY_AND_RESULTS =
            Set.of("array_filter", "array_sortby", "array_split", "array_reverse_split");

    /** The names that a lambda declares, before those of the place where it stands. */
    private record Parameters(Map<String, Scalar> values, int depth, ExpressionBinder.Columns outer, Clause place)
            implements ExpressionBinder.Columns {
        @Override
        public Scalar resolve(Expression.Column column, Clause clause) {
            Scalar value = column.parts().size() == 1 ? values.get(Names.fold(column.name())) : null;
            return value != null ? value : outer.resolve(column, place);
        }
    }

    private final Functions functions;
    private final ExpressionBinder expressions;
    private final ExpressionBinder.Columns columns;
    private final Clause clause;

    LambdaBinder(Functions functions, ExpressionBinder expressions, ExpressionBinder.Columns columns, Clause clause) {
        this.functions = functions;
        this.expressions = expressions;
        this.columns = columns;
        this.clause = clause;
    }

    Scalar bind(String function, Expression.Lambda lambda, List<Expression> operands) {
        if (function.equals("array_sort")
                && operands.size() == 1
                && lambda.parameters().size() == 2) {
            return sorted(lambda, array(expressions.bind(operands.get(0))));
        }
        if (operands.size() != lambda.parameters().size()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The lambda has " + lambda.parameters().size() + " parameters for " + operands.size() + " arrays",
                    "Give it one for each array.");
        }
        List<Scalar> arrays =
                expressions.bindAll(operands).stream().map(this::array).toList();
        Scalar results = mapped(
                lambda.parameters(),
                arrays,
                names -> expressions.inLambda(names).bind(lambda.body()));
        if (OF_RESULTS.contains(function) || OF_ARRAY_AND_RESULTS.contains(function)) {
            return functions.scalar(
                    function, OF_RESULTS.contains(function) ? List.of(results) : List.of(arrays.get(0), results));
        }
        return switch (function) {
            case "array_map" -> results;
            case "array_first", "array_last" ->
                at(
                        functions.scalar("array_filter", List.of(arrays.get(0), results)),
                        function.equals("array_first") ? 1 : -1);
            default -> throw misplaced();
        };
    }

    static TarnException misplaced() {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "A lambda cannot stand here",
                "It is the first argument of array_map, array_filter and their like. A JSON path after -> starts with $.");
    }

    private Scalar array(Scalar value) {
        if (!value.type().is(DataType.Kind.ARRAY) && !value.type().is(DataType.Kind.NULL)) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH, "A lambda cannot be applied to " + value.type(), "Give it arrays.");
        }
        return value.type().isNested() ? value : functions.cast(value, DataType.array(DataType.NULL));
    }

    /** An element's place follows from how many others the lambda puts before it, by giving a negative number. */
    private Scalar sorted(Expression.Lambda comparison, Scalar array) {
        List<String> names = comparison.parameters();
        Function<Parameters, Scalar> precedes = both -> functions.scalar(
                "<",
                List.of(expressions.inLambda(both).bind(comparison.body()), new Scalar.Constant(0L, DataType.TINYINT)));
        Scalar places = mapped(
                names.subList(1, 2),
                List.of(array),
                second -> functions.scalar(
                        "array_count",
                        List.of(new LambdaBinder(functions, expressions, second, clause)
                                .mapped(names.subList(0, 1), List.of(array), precedes))));
        return functions.scalar("array_sortby", List.of(array, places));
    }

    private Scalar mapped(List<String> names, List<Scalar> arrays, Function<Parameters, Scalar> bindBody) {
        Scalar source = arrays.size() == 1 ? arrays.get(0) : functions.scalar("array_zip", arrays);
        int depth = columns instanceof Parameters outer ? outer.depth() + 1 : 1;
        if (depth > DEEPEST) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Lambdas nest more than " + DEEPEST + " levels deep",
                    "Compute the inner ones first.");
        }
        Scalar item =
                Symbols.parameter(depth, names.get(0), source.type().child(0)).reference();
        Map<String, Scalar> values = new HashMap<>();
        for (String name : names) {
            if (values.put(Names.fold(name), arrays.size() == 1 ? item : at(item, values.size() + 1)) != null) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME, "The lambda has two parameters named '" + name + "'", "");
            }
        }
        Scalar body = bindBody.apply(new Parameters(values, depth, columns, clause));
        if (body.contains(Scalar.Subquery.class::isInstance)) {
            throw TarnException.unsupported("A subquery in a lambda", null, "Join it in FROM.");
        }
        // Each part stands once, or the renderer would move the body out of the parameter's reach.
        return new Scalar.Call(
                "array_map",
                List.of(source, item, body),
                DataType.array(body.type()),
                new Scalar.Traits(source.nullable(), false),
                (sql, engine) -> "list_transform(%s, lambda %s: %s)".formatted(sql.get(0), sql.get(1), sql.get(2)));
    }

    private Scalar at(Scalar nested, long place) {
        return functions.scalar("element_at", List.of(nested, new Scalar.Constant(place, DataType.BIGINT)));
    }
}

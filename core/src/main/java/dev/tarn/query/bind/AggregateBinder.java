package dev.tarn.query.bind;

import dev.tarn.query.function.Functions;
import dev.tarn.query.function.NestedOrder;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.SortItem;
import dev.tarn.syntax.tree.Window;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds calls of aggregate and window functions. */
final class AggregateBinder {
    static final String GROUPING = "grouping";

    private final Functions functions;
    private final ExpressionBinder expressions;
    private final Clause clause;

    AggregateBinder(Functions functions, ExpressionBinder expressions, Clause clause) {
        this.functions = functions;
        this.expressions = expressions;
        this.clause = clause;
    }

    static boolean handles(Expression.Call call, Functions functions) {
        return call.window() != null
                || call.distinct()
                || call.star()
                || call.ignoreNulls()
                || !call.orderBy().isEmpty()
                || isGrouping(call)
                || functions.isAggregate(call.function())
                || functions.isWindowOnly(call.function());
    }

    /** Whether the text itself calls an aggregate, outside any subquery or window. */
    static boolean occursIn(@Nullable Expression expression, Functions functions) {
        if (expression instanceof Expression.Call call) {
            return call.window() == null
                    && (functions.isAggregate(call.function())
                            || call.arguments().stream().anyMatch(argument -> occursIn(argument, functions)));
        }
        if (expression instanceof Expression.Case choice) {
            return occursIn(choice.operand(), functions)
                    || occursIn(choice.otherwise(), functions)
                    || choice.branches().stream()
                            .anyMatch(branch ->
                                    occursIn(branch.condition(), functions) || occursIn(branch.result(), functions));
        }
        return expression instanceof Expression.Cast cast && occursIn(cast.operand(), functions);
    }

    Scalar bind(Expression.Call call) {
        Window window = call.window();
        if (call.star() && !call.function().equals("count")) {
            throw invalid("Only count takes *", "Name the arguments of " + call.function() + ".");
        }
        if (window == null) {
            return aggregate(call);
        }
        clause.checkWindow(call.position());
        if (functions.isWindowOnly(call.function()) ? call.distinct() : call.ignoreNulls()) {
            throw invalid(
                    call.function() + " does not take " + (call.distinct() ? "DISTINCT" : "IGNORE NULLS"),
                    "Leave it out.");
        }
        ExpressionBinder inner = expressions.inside(Clause.WINDOW);
        List<SortKey> order =
                keys(window.orderBy(), inner).stream().map(NestedOrder::of).toList();
        return new Scalar.Window(
                function(call, inner),
                call.ignoreNulls(),
                inner.bindAll(window.partitionBy()),
                order,
                window.frame() == null ? null : frame(window.frame(), order));
    }

    private Scalar aggregate(Expression.Call call) {
        if (functions.isWindowOnly(call.function()) || call.ignoreNulls()) {
            throw invalid(call.function() + " needs a window here", "Add OVER (…).");
        }
        ExpressionBinder inner = expressions.inside(Clause.AGGREGATE);
        Scalar bound = isGrouping(call) ? grouping(inner.bindAll(call.arguments())) : function(call, inner);
        clause.checkAggregate(call.position());
        return bound;
    }

    private Scalar.Aggregate function(Expression.Call call, ExpressionBinder inner) {
        return functions.aggregate(
                call.function(), inner.bindAll(call.arguments()), call.distinct(), keys(call.orderBy(), inner));
    }

    private static boolean isGrouping(Expression.Call call) {
        return call.function().equals(GROUPING) || call.function().equals("grouping_id");
    }

    private static Scalar grouping(List<Scalar> keys) {
        if (keys.isEmpty()) {
            throw invalid("GROUPING has no argument", "Name a GROUP BY item.");
        }
        return new Scalar.Aggregate(
                GROUPING,
                keys,
                false,
                List.of(),
                DataType.BIGINT,
                false,
                (arguments, invocation, engine) -> invocation.of(GROUPING, arguments.toArray(String[]::new)));
    }

    private static List<SortKey> keys(List<SortItem> items, ExpressionBinder inner) {
        return items.stream()
                .map(item -> new SortKey(inner.bind(item.expression()), item.descending(), item.nullsFirst()))
                .toList();
    }

    private Scalar.Frame frame(Window.Frame frame, List<SortKey> order) {
        Long start = distance(frame.start());
        Long end = distance(frame.end());
        if (frame.start().kind() == Window.Bound.Kind.UNBOUNDED_FOLLOWING
                || frame.end().kind() == Window.Bound.Kind.UNBOUNDED_PRECEDING
                || (start != null && end != null && start > end)) {
            throw invalid("The window frame ends before it starts", "Exchange its bounds.")
                    .at(frame.position());
        }
        boolean byValue = frame.unit() == Window.Unit.RANGE
                && (frame.start().offset() != null || frame.end().offset() != null);
        if (byValue
                && (order.size() != 1
                        || !order.get(0).value().type().isNumeric()
                        || order.get(0).value().type().is(DataType.Kind.DECIMAL256))) {
            throw invalid("RANGE with an offset needs one numeric ORDER BY key of up to 38 digits", "Use ROWS.")
                    .at(frame.position());
        }
        return new Scalar.Frame(frame.unit() == Window.Unit.ROWS, start, end);
    }

    private @Nullable Long distance(Window.Bound bound) {
        if (bound.offset() == null) {
            return bound.kind() == Window.Bound.Kind.CURRENT_ROW ? Long.valueOf(0) : null;
        }
        if (bound.offset() instanceof Expression.Literal literal
                && literal.value() instanceof Long count
                && count >= 0) {
            return bound.kind() == Window.Bound.Kind.PRECEDING ? -count : count;
        }
        throw invalid("A frame's offset must be a whole number, 0 or more", "").at(bound.position());
    }

    private static TarnException invalid(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_STATEMENT, reason, fix);
    }
}

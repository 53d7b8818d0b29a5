package dev.tarn.query.plan;

import dev.tarn.engine.EngineConnection;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A bound expression. Two that are equal compute the same thing, which is how GROUP BY items are recognised. */
public sealed interface Scalar {
    DataType type();

    /** False only where NULL is impossible. */
    default boolean nullable() {
        return true;
    }

    /** The expressions directly inside this one, leaving out those in a subquery's plan. */
    default List<Scalar> children() {
        return List.of();
    }

    /** This expression with each of its children changed. */
    default Scalar map(UnaryOperator<Scalar> change) {
        return this;
    }

    default boolean contains(Predicate<Scalar> test) {
        return test.test(this) || children().stream().anyMatch(child -> child.contains(test));
    }

    /** Whether it may give another value each time that it is computed. */
    default boolean isVolatile() {
        return contains(part -> part instanceof Call call && call.traits().isVolatile());
    }

    /** Whether it is a constant that stands for no expression. */
    default boolean isLiteral() {
        return this instanceof Constant constant && constant.source() == null;
    }

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R constant(Constant constant);

        R reference(Reference reference);

        R call(Call call);

        R cast(Cast cast);

        R aggregate(Aggregate aggregate);

        R window(Window window);

        R subquery(Subquery subquery);
    }

    /** @param source the expression that it was computed from, if the session keeps those; equality passes over it */
    record Constant(
            @Nullable Object value, DataType type, @Nullable Scalar source) implements Scalar {
        public static final Constant TRUE = new Constant(true, DataType.BOOLEAN);

        public Constant(@Nullable Object value, DataType type) {
            this(value, type, null);
        }

        @Override
        public boolean nullable() {
            return value == null;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.constant(this);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Constant constant
                    && Objects.equals(value, constant.value)
                    && type.equals(constant.type);
        }

        @Override
        public int hashCode() {
            return Objects.hash(value, type);
        }
    }

    record Reference(Symbol symbol, boolean nullable) implements Scalar {
        @Override
        public DataType type() {
            return symbol.type();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.reference(this);
        }
    }

    /**
     * Prints a call as the engine's SQL. The arguments are opaque and safe beside any operator; they may be used any
     * number of times, as the renderer sees to it that each is computed once where that matters. The renderer also
     * casts the result to the call's type.
     */
    interface Rendering {
        String render(List<String> arguments, EngineConnection engine);
    }

    record Traits(boolean nullable, boolean isVolatile) {}

    /**
     * A function, an operator or CASE. Pruning knows these names: {@code and or not = <> < <= > >= <=> in is_null
     * like}.
     */
    record Call(String name, List<Scalar> arguments, DataType type, Traits traits, Rendering rendering)
            implements Scalar {
        @Override
        public boolean nullable() {
            return traits.nullable();
        }

        @Override
        public List<Scalar> children() {
            return arguments;
        }

        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Call(name, arguments.stream().map(change).toList(), type, traits, rendering);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.call(this);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Call call
                    && name.equals(call.name)
                    && type.equals(call.type)
                    && arguments.equals(call.arguments);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, arguments);
        }
    }

    /** Doris's CAST, written or implied: NULL where the value has no counterpart. */
    record Cast(Scalar operand, DataType type, boolean nullable) implements Scalar {
        @Override
        public List<Scalar> children() {
            return List.of(operand);
        }

        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Cast(change.apply(operand), type, nullable);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    /** Prints one of the engine's aggregate or window calls, with the user's DISTINCT, ORDER BY and OVER. */
    interface Invocation {
        String of(String function, String... arguments);
    }

    /** As {@link Rendering}; it may combine several of the engine's aggregates, as an exact average does. */
    interface AggregateRendering {
        String render(List<String> arguments, Invocation invocation, EngineConnection engine);
    }

    /** A function of many rows. Those like row_number stand only inside a {@link Window}. */
    record Aggregate(
            String name,
            List<Scalar> arguments,
            boolean distinct,
            List<SortKey> order,
            DataType type,
            boolean nullable,
            AggregateRendering rendering)
            implements Scalar {
        @Override
        public List<Scalar> children() {
            List<Scalar> children = new ArrayList<>(arguments);
            order.forEach(key -> children.add(key.value()));
            return children;
        }

        @Override
        public Aggregate map(UnaryOperator<Scalar> change) {
            List<Scalar> changed = arguments.stream().map(change).toList();
            return new Aggregate(name, changed, distinct, mapKeys(order, change), type, nullable, rendering);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Aggregate call
                    && name.equals(call.name)
                    && distinct == call.distinct
                    && arguments.equals(call.arguments)
                    && order.equals(call.order);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, arguments);
        }
    }

    /** A frame's ends count rows or values from the current one, negative before it; null is unbounded. */
    record Frame(
            boolean rows, @Nullable Long start, @Nullable Long end) {
        /** In standard SQL, after a space. */
        public String sql() {
            return (rows ? " ROWS" : " RANGE") + " BETWEEN " + bound(start, "PRECEDING") + " AND "
                    + bound(end, "FOLLOWING");
        }

        private static String bound(@Nullable Long distance, String unbounded) {
            if (distance == null) {
                return "UNBOUNDED " + unbounded;
            }
            return distance == 0 ? "CURRENT ROW" : Math.abs(distance) + (distance < 0 ? " PRECEDING" : " FOLLOWING");
        }
    }

    record Window(
            Aggregate function,
            boolean ignoreNulls,
            List<Scalar> partition,
            List<SortKey> order,
            @Nullable Frame frame) implements Scalar {
        @Override
        public DataType type() {
            return function.type();
        }

        @Override
        public boolean nullable() {
            return function.nullable();
        }

        @Override
        public List<Scalar> children() {
            List<Scalar> children = function.children();
            children.addAll(partition);
            order.forEach(key -> children.add(key.value()));
            return children;
        }

        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            List<Scalar> changed = partition.stream().map(change).toList();
            return new Window(function.map(change), ignoreNulls, changed, mapKeys(order, change), frame);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.window(this);
        }
    }

    /**
     * A subquery's one value, whether it has rows, or a comparison of the operands with ANY of its rows.
     *
     * @param comparison the operator before ANY; IN is {@code =}
     */
    record Subquery(Form form, List<Scalar> operands, String comparison, Plan plan) implements Scalar {
        public enum Form {
            VALUE,
            EXISTS,
            ANY
        }

        @Override
        public DataType type() {
            return form == Form.VALUE ? plan.outputs().get(0).type() : DataType.BOOLEAN;
        }

        @Override
        public List<Scalar> children() {
            return operands;
        }

        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Subquery(form, operands.stream().map(change).toList(), comparison, plan);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.subquery(this);
        }
    }

    private static List<SortKey> mapKeys(List<SortKey> keys, UnaryOperator<Scalar> change) {
        return keys.stream().map(key -> key.with(change.apply(key.value()))).toList();
    }
}

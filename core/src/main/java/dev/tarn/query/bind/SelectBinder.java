package dev.tarn.query.bind;

import dev.tarn.query.function.NestedOrder;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.query.plan.Symbol;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SortItem;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT with its ORDER BY: filter, group, HAVING, compute, QUALIFY, DISTINCT, sort. */
final class SelectBinder {
    private record Placed(Scalar value, Position position) {}

    private final Binder binder;
    private final Symbols symbols;
    private final Scope scope;
    private final SelectList list;
    private final Grouping grouping;
    private final Set<Scalar> groupedBy = new HashSet<>();
    private final Set<Symbol> computed = new HashSet<>();
    private Plan plan;
    private boolean aggregating;

    SelectBinder(Binder binder, Plan input, List<Attribute> attributes, Scope outer) {
        this.binder = binder;
        this.symbols = binder.symbols();
        this.scope = outer.with(attributes);
        this.list = new SelectList(symbols, scope);
        this.grouping = new Grouping(binder, attributes, outer);
        this.plan = input;
    }

    /** Sorts the input as it is, for a query that is not a plain SELECT. */
    Bound sorted(List<SortItem> orderBy, Position position) {
        scope.attributes().forEach(column -> list.add(column.name(), column.value(), position));
        return finish(null, null, false, orderBy);
    }

    Bound bind(QueryBody.Select select, List<SortItem> orderBy) {
        if (select.where() != null) {
            plan = new Plan.Filter(plan, new ExpressionBinder(binder, scope, Clause.WHERE).condition(select.where()));
        }
        ExpressionBinder expressions = new ExpressionBinder(binder, scope, Clause.SELECT);
        select.items().forEach(item -> list.add(item, expressions));
        if (select.groupBy() != null) {
            aggregating = true;
            grouping.groupBy(select.groupBy(), this::groupKey);
        }
        return finish(
                condition(select.having(), Clause.HAVING),
                condition(select.qualify(), Clause.QUALIFY),
                select.distinct(),
                orderBy);
    }

    private Bound finish(@Nullable Placed having, @Nullable Placed qualify, boolean distinct, List<SortItem> orderBy) {
        List<Placed> order = orderBy.stream().map(this::sortKey).toList();
        aggregating |= Stream.of(
                        list.items().stream().map(SelectList.Item::value),
                        Stream.of(having, qualify).filter(Objects::nonNull).map(Placed::value),
                        order.stream().map(Placed::value))
                .flatMap(Function.identity())
                .anyMatch(value -> value.contains(Scalar.Aggregate.class::isInstance));

        // The grouping must have seen every aggregate before it makes its step.
        List<Assignment> items = list.items().stream()
                .map(item -> new Assignment(item.symbol(), grouped(new Placed(item.value(), item.position()))))
                .toList();
        Scalar groupFilter = having == null ? null : grouped(having);
        Scalar windowFilter = qualify == null ? null : grouped(qualify);
        List<Scalar> keys = order.stream().map(this::grouped).toList();
        if (aggregating) {
            plan = grouping.plan(plan);
        }
        if (groupFilter != null) {
            compute(items, Plans.symbolsIn(groupFilter)::contains);
            plan = new Plan.Filter(plan, groupFilter);
        }
        compute(items, symbol -> true);
        keys = keys.stream().map(key -> overItems(key, items)).toList();
        if (windowFilter != null) {
            keys = distinct ? keys : columns(keys);
            Scalar keep = columns(List.of(overItems(windowFilter, items))).get(0);
            plan = new Plan.Filter(plan, keep);
        }
        List<Symbol> outputs = items.stream().map(Assignment::symbol).toList();
        if (distinct) {
            list.items().forEach(item -> requireDistinguishable(item.value(), "DISTINCT", item.position()));
            checkSelected(keys, order, outputs);
            plan = new Plan.Distinct(new Plan.Project(plan, outputs));
        }
        sort(keys, orderBy);
        return new Bound(new Plan.Project(plan, outputs), attributes());
    }

    private void sort(List<Scalar> keys, List<SortItem> orderBy) {
        List<SortKey> order = new ArrayList<>();
        for (Scalar key : keys) {
            SortItem item = orderBy.get(order.size());
            order.add(NestedOrder.of(new SortKey(key, item.descending(), item.nullsFirst())));
        }
        Iterator<Scalar> columns =
                columns(order.stream().map(SortKey::value).toList()).iterator();
        order.replaceAll(key -> key.with(columns.next()));
        plan = order.isEmpty() ? plan : new Plan.Sort(plan, order);
    }

    private List<Attribute> attributes() {
        return list.items().stream()
                .map(item ->
                        new Attribute(item.name(), item.symbol(), item.value().nullable()))
                .toList();
    }

    private ExpressionBinder after(Clause clause) {
        return after(clause, false);
    }

    /** GROUP BY, aggregates, windows and a sort key with an aggregate see the input's columns before the items. HAVING prefers those that are grouped by. */
    private ExpressionBinder after(Clause clause, boolean inputsFirst) {
        return new ExpressionBinder(
                binder,
                scope,
                (column, place) -> list.resolve(
                        column,
                        place,
                        input -> inputsFirst
                                || place.isBeforeItems()
                                || place == Clause.WINDOW
                                || (place == Clause.HAVING && groupedBy.contains(input))),
                clause);
    }

    private @Nullable Placed condition(@Nullable Expression condition, Clause clause) {
        return condition == null ? null : new Placed(after(clause).condition(condition), condition.position());
    }

    private Scalar groupKey(Expression expression) {
        Scalar key = list.numbered(expression)
                .map(item -> Clause.GROUP_BY.admit(item.value(), expression.position()))
                .orElseGet(() -> after(Clause.GROUP_BY).bind(expression));
        requireDistinguishable(key, "GROUP BY", expression.position());
        groupedBy.add(key);
        return key;
    }

    private Placed sortKey(SortItem item) {
        Scalar key = list.numbered(item.expression())
                .<Scalar>map(SelectList.Item::reference)
                .orElseGet(() -> after(Clause.ORDER_BY, AggregateBinder.occursIn(item.expression(), binder.functions()))
                        .bind(item.expression()));
        requireDistinguishable(key, "ORDER BY", item.position());
        return new Placed(key, item.position());
    }

    private static void requireDistinguishable(Scalar key, String clause, Position position) {
        if (key.type().isSketch() || (key.type().is(DataType.Kind.JSON) && clause.equals("ORDER BY"))) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    clause + " cannot take a value of type " + key.type(),
                    position,
                    "Use what a function or a cast takes out of it.");
        }
    }

    private Scalar grouped(Placed expression) {
        return aggregating ? grouping.over(expression.value(), expression.position()) : expression.value();
    }

    private void compute(List<Assignment> items, Predicate<Symbol> wanted) {
        extend(items.stream()
                .filter(item -> wanted.test(item.symbol()) && computed.add(item.symbol()))
                .toList());
    }

    private void extend(List<Assignment> added) {
        WindowInputs inputs = new WindowInputs(symbols);
        List<Assignment> restated = added.stream()
                .map(item -> new Assignment(item.symbol(), inputs.restate(item.value())))
                .toList();
        plan = Symbols.extend(Symbols.extend(plan, inputs.computed()), restated);
    }

    private List<Scalar> columns(List<Scalar> values) {
        List<Assignment> added = new ArrayList<>();
        List<Scalar> columns = values.stream()
                .<Scalar>map(value -> symbols.column(value, added).reference())
                .toList();
        extend(added);
        return columns;
    }

    private static Scalar overItems(Scalar expression, List<Assignment> items) {
        return Plans.replace(
                expression,
                part -> part instanceof Scalar.Constant || part.isVolatile()
                        ? null
                        : items.stream()
                                .filter(item -> item.value().equals(part))
                                .findFirst()
                                .map(item -> item.symbol().reference())
                                .orElse(null));
    }

    private void checkSelected(List<Scalar> keys, List<Placed> order, List<Symbol> outputs) {
        Set<Symbol> dropped = new HashSet<>(plan.outputs());
        outputs.forEach(dropped::remove);
        for (int i = 0; i < keys.size(); i++) {
            if (!Collections.disjoint(Plans.symbolsIn(keys.get(i)), dropped)) {
                throw new TarnException(
                        ErrorCode.INVALID_GROUPING,
                        "With DISTINCT, ORDER BY can use only what is selected",
                        order.get(i).position(),
                        "Add it to the select list, or use GROUP BY.");
            }
        }
    }
}

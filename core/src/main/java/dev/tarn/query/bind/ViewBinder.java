package dev.tarn.query.bind;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.catalog.Table;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.plan.ViewPlan;
import dev.tarn.schema.Column;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.SqlMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Binds the expressions of a materialized view. They see the columns of one scan, and nothing of any session. */
public final class ViewBinder {
    // Every query on a table asks for all its views, which depend on nothing but their text and the columns.
    private static final Cache<List<?>, ViewPlan> BOUND =
            CacheBuilder.newBuilder().maximumSize(256).build();

    private final Binder binder;
    private final Scope scope;

    /** Only the columns with these ids can be named. */
    ViewBinder(Plan.Scan scan, String qualifier, Collection<Integer> ids, CallContext call) {
        List<String> table = List.of(Namespace.INTERNAL, scan.table().database(), qualifier);
        List<Attribute> attributes = new ArrayList<>();
        for (int i = 0; i < scan.columns().size(); i++) {
            Column column = scan.columns().get(i);
            if (ids.contains(column.id())) {
                attributes.add(new Attribute(column.name(), scan.outputs().get(i), column.nullable())
                        .named(column.name(), table));
            }
        }
        this.binder = Binder.detached(call);
        this.scope = Scope.EMPTY.with(attributes);
    }

    /** A scan of these columns that stands in no query. Its symbols have the columns' ids as their numbers. */
    public static Plan.Scan scan(Table table, List<Column> columns) {
        List<Symbol> symbols = columns.stream()
                .map(column -> new Symbol(column.id(), column.name(), column.type()))
                .toList();
        return new Plan.Scan(table, table.partitions(), columns, false, symbols);
    }

    public static ViewPlan bind(RollupDefinition.View view, Plan.Scan scan) {
        Plan.Scan standard = scan(scan.table(), scan.columns());
        ViewPlan plan = BOUND.asMap()
                .computeIfAbsent(
                        List.of(view, scan.table().database(), scan.columns()), key -> bindAfresh(view, standard));
        Map<Symbol, Symbol> actual = new HashMap<>();
        IntStream.range(0, scan.outputs().size())
                .forEach(i ->
                        actual.put(standard.outputs().get(i), scan.outputs().get(i)));
        UnaryOperator<Scalar> moved = value -> Plans.replace(
                value,
                part -> part instanceof Scalar.Reference column
                        ? new Scalar.Reference(actual.getOrDefault(column.symbol(), column.symbol()), column.nullable())
                        : null);
        return new ViewPlan(
                plan.filter().map(moved), plan.values().stream().map(moved).toList());
    }

    private static ViewPlan bindAfresh(RollupDefinition.View view, Plan.Scan scan) {
        Query query = SqlParser.parseQuery(view.toSql("t"), SqlMode.of(view.sqlMode()));
        return new ViewBinder(scan, view.qualifier(), view.reads(), timeless(view.zone()))
                .bind((QueryBody.Select) query.body());
    }

    public static CallContext timeless(ZoneId zone) {
        return new CallContext(Instant.EPOCH, zone, "", "", "", 0);
    }

    /** Its items must be single expressions. */
    ViewPlan bind(QueryBody.Select select) {
        Optional<Scalar> filter =
                Optional.ofNullable(select.where()).map(new ExpressionBinder(binder, scope, Clause.WHERE)::condition);
        return new ViewPlan(
                filter,
                select.items().stream()
                        .map(item -> bind(((SelectItem.Single) item).expression()))
                        .toList());
    }

    Scalar bind(Expression expression) {
        return bind(expression, Clause.HAVING);
    }

    Scalar bind(Expression expression, Clause clause) {
        return new ExpressionBinder(binder, scope, clause).bind(expression);
    }
}

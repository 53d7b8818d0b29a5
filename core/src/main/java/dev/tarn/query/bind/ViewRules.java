package dev.tarn.query.bind;

import com.google.common.collect.ImmutableMap;
import dev.tarn.catalog.Table;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Measures;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.ViewPlan;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.RollupDefinition.Output;
import dev.tarn.schema.RollupRules;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.Word;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.GroupBy;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.SortItem;
import dev.tarn.syntax.tree.TableChange;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that a table can keep a materialized view right through every write, and defines the view. */
public final class ViewRules {
    private static final Instant ANOTHER_MOMENT = Instant.parse("2001-02-03T04:05:06.789Z");

    private final TableChange.AddView view;
    private final QueryBody.Select select;
    private final Table table;
    private final TableDefinition definition;
    private final ZoneId zone;
    private final Plan.Scan scan;
    private final String qualifier;

    /** The view's query must be a SELECT from this table alone. */
    public ViewRules(TableChange.AddView view, Table table, ZoneId zone) {
        this.view = view;
        this.select = (QueryBody.Select) view.query().body();
        this.table = table;
        this.definition = table.definition();
        this.zone = zone;
        this.scan = ViewBinder.scan(table, definition.columns());
        Relation.Alias alias = from().alias();
        this.qualifier = alias == null ? table.name() : alias.name();
    }

    /** The table's definition with the view. */
    public TableDefinition define() {
        checkClauses();
        ViewBinder binder = binder(ViewBinder.timeless(zone));
        ViewPlan plan = binder.bind(select);
        List<Scalar> all =
                Stream.concat(plan.filter().stream(), plan.values().stream()).toList();
        ViewPlan elsewhere =
                binder(new CallContext(ANOTHER_MOMENT, zone, "d", "u", "c", 1)).bind(select);
        if (!plan.equals(elsewhere) || all.stream().anyMatch(Scalar::isVolatile)) {
            throw invalid(
                    "can not contain nonDeterministic expression, such as now() or random()",
                    "Use it in the queries instead.");
        }
        List<Output> outputs = outputs(plan.values());
        boolean groups = select.groupBy() != null;
        int keyCount = groups ? groupedCount(plan.values(), outputs, binder) : 0;
        int sortedCount = sortedCount(plan.values(), outputs, binder);
        if (groups && sortedCount > 0 && sortedCount != keyCount) {
            throw invalid("must be ordered by all of its GROUP BY columns, or by none", "Remove ORDER BY.");
        }
        checkModel(plan, groups);
        List<Integer> reads = all.stream()
                .flatMap(value -> columnsIn(value).stream())
                .map(Column::id)
                .distinct()
                .toList();
        RollupDefinition.View stored = new RollupDefinition.View(
                outputs, view.filter(), qualifier, reads, view.mode().toString(), zone);
        return new RollupRules(table.name(), definition)
                .addView(
                        new Word(view.name().text(), view.name().position()),
                        stored,
                        groups,
                        groups ? keyCount : sortedCount);
    }

    private void checkClauses() {
        GroupBy groupBy = select.groupBy();
        Relation.Alias alias = from().alias();
        Map<String, Boolean> clauses = ImmutableMap.of(
                "WITH",
                !view.query().with().isEmpty(),
                "DISTINCT",
                select.distinct(),
                "*",
                select.items().stream().anyMatch(SelectItem.Star.class::isInstance),
                "PARTITION, TABLET or TABLESAMPLE",
                !from().partitions().isEmpty() || !from().tablets().isEmpty() || from().sample() != null,
                "A list of column aliases",
                alias != null && !alias.columns().isEmpty(),
                "ROLLUP, CUBE or GROUPING SETS",
                groupBy != null && groupBy.kind() != GroupBy.Kind.PLAIN,
                "HAVING",
                select.having() != null,
                "QUALIFY",
                select.qualify() != null,
                "LIMIT",
                !view.query().limit().equals(Limit.NONE));
        clauses.forEach((clause, present) -> {
            if (present) {
                throw TarnException.unsupported(
                        clause + " in a materialized view",
                        select.position(),
                        "List its columns, and leave the rest to the queries.");
            }
        });
    }

    private List<Output> outputs(List<Scalar> values) {
        if (Set.copyOf(values).size() < values.size()) {
            throw invalid("selects the same thing twice: the select expr is duplicated", "Keep one.");
        }
        List<Output> outputs = new ArrayList<>();
        for (Scalar value : values) {
            SelectItem.Single item = (SelectItem.Single) select.items().get(outputs.size());
            boolean own = value instanceof Scalar.Reference;
            String name = Objects.requireNonNullElseGet(
                    item.alias(), () -> own ? columnsIn(value).get(0).name() : madeUpName(value, outputs.size()));
            int id = own ? columnsIn(value).get(0).id() : definition.lastId() + 1 + outputs.size();
            if (value.type().is(DataType.Kind.NULL)
                    || value.type().is(DataType.Kind.TIME)
                    || value instanceof Scalar.Constant) {
                throw invalid(
                        "cannot store '" + item.text() + "', which is a constant or a TIME",
                        "Leave it to the queries.");
            }
            outputs.add(new Output(
                    new Column(id, name, value.type(), !own || value.nullable(), null, aggregation(value, item), ""),
                    item.text()));
        }
        return outputs;
    }

    private static String madeUpName(Scalar value, int index) {
        return "__" + (value instanceof Scalar.Aggregate call ? call.name() : "expr") + "_" + index;
    }

    private Aggregation aggregation(Scalar value, SelectItem.Single item) {
        if (!value.contains(Scalar.Aggregate.class::isInstance)) {
            return Aggregation.NONE;
        }
        if (select.groupBy() == null) {
            throw invalid("aggregates, so it must contain at least one key column", "Add GROUP BY.");
        }
        return (value instanceof Scalar.Aggregate call ? Measures.merging(call) : Optional.<Aggregation>empty())
                .orElseThrow(
                        () -> invalid(
                                "cannot keep '" + item.text() + "' up to date",
                                "Use sum, min, max, count, bitmap_union or hll_union, without DISTINCT and with nothing around it."));
    }

    private int groupedCount(List<Scalar> values, List<Output> outputs, ViewBinder binder) {
        List<Scalar> keys = values.stream()
                .takeWhile(value -> !(value instanceof Scalar.Aggregate))
                .toList();
        if (!values.stream().skip(keys.size()).allMatch(Scalar.Aggregate.class::isInstance)) {
            throw invalid("lists a plain column after an aggregate", "List the GROUP BY columns first.");
        }
        Set<Scalar> grouped = Objects.requireNonNull(select.groupBy()).keys().stream()
                .map(key -> resolve(key, values, outputs, binder))
                .collect(Collectors.toSet());
        if (!grouped.equals(Set.copyOf(keys))) {
            throw invalid("must select exactly its GROUP BY columns, besides aggregates", "Make the two lists agree.");
        }
        return keys.size();
    }

    private int sortedCount(List<Scalar> values, List<Output> outputs, ViewBinder binder) {
        List<SortItem> order = view.query().orderBy();
        for (int i = 0; i < order.size(); i++) {
            if (i >= values.size()
                    || order.get(i).descending()
                    || !resolve(order.get(i).expression(), values, outputs, binder)
                            .equals(values.get(i))) {
                throw invalid(
                        "can only be ordered by its first columns, ascending and in their order",
                        "Reorder the select list.");
            }
        }
        return order.size();
    }

    /** An item of GROUP BY or ORDER BY, which may be a number or an alias. */
    private Scalar resolve(Expression key, List<Scalar> values, List<Output> outputs, ViewBinder binder) {
        for (int i = 0; i < values.size(); i++) {
            boolean numbered = key instanceof Expression.Literal literal
                    && Long.valueOf(i + 1L).equals(literal.value());
            boolean aliased = key instanceof Expression.Column name
                    && definition.column(name.name()).isEmpty()
                    && Names.same(name.name(), outputs.get(i).column().name());
            if (numbered || aliased) {
                return values.get(i);
            }
        }
        return binder.bind(key);
    }

    /** A view is made from each write's own rows, so it must not depend on what later writes make of them. */
    private void checkModel(ViewPlan plan, boolean groups) {
        if (definition.model().isUnique() && groups) {
            throw invalid("cannot aggregate a UNIQUE table, whose rows are replaced", "Remove GROUP BY.");
        }
        if (definition.model().mergesOnRead()
                && !plan.filter().map(this::readsOnlyKeys).orElse(true)) {
            throw invalid("cannot filter on a value column of a table that merges rows when read", "Filter on keys.");
        }
        if (definition.keyModel() != KeyModel.AGGREGATE) {
            return;
        }
        if (!groups) {
            throw invalid("is on an AGGREGATE table, so it needs GROUP BY", "Add it, or use ADD ROLLUP.");
        }
        if (!plan.values().stream().allMatch(this::survivesMerging)) {
            throw invalid(
                    "can take a value column of an AGGREGATE table only with the column's own aggregate type, and cannot count or sum keys",
                    "Group by keys, and repeat each value's aggregation.");
        }
    }

    private boolean survivesMerging(Scalar value) {
        if (!(value instanceof Scalar.Aggregate call)) {
            return readsOnlyKeys(value);
        }
        if (readsOnlyKeys(call)) {
            return Measures.ignoresRepeats(call);
        }
        return call.arguments().get(0) instanceof Scalar.Reference
                && Names.same(call.name(), columnsIn(call).get(0).aggregation().name());
    }

    private boolean readsOnlyKeys(Scalar value) {
        return definition.keyColumns().containsAll(columnsIn(value));
    }

    private List<Column> columnsIn(Scalar value) {
        return Plans.symbolsIn(value).stream()
                .map(symbol -> definition.column(symbol.number()))
                .toList();
    }

    private ViewBinder binder(CallContext call) {
        return new ViewBinder(
                scan, qualifier, definition.columns().stream().map(Column::id).toList(), call);
    }

    private Relation.Table from() {
        return (Relation.Table) Objects.requireNonNull(select.from());
    }

    private TarnException invalid(String complaint, String fix) {
        return new TarnException(
                ErrorCode.INVALID_DEFINITION,
                "The materialized view '" + view.name().text() + "' " + complaint,
                view.name().position(),
                fix);
    }
}

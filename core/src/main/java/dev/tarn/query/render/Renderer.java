package dev.tarn.query.render;

import com.google.common.collect.Lists;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.WantedRows;
import dev.tarn.query.function.ShortDecimals;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.render.SelectBlock.Stage;
import dev.tarn.schema.Column;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints a plan. Each step prints its own expressions before its inputs, so an input knows which of its columns are
 * used and leaves out the rest.
 */
public final class Renderer implements Plan.Visitor<SelectBlock> {
    private static final long LARGEST_LIMIT = (1L << 62) - 1;

    private final BiFunction<Plan.Scan, List<Column>, String> scans;
    private final Function<Plan.Source, RowSource> sources;
    private final Function<Plan.Aggregate, Optional<Plan>> rewrites;
    private final Set<Symbol> used = new HashSet<>();
    private final ScalarRenderer scalars;
    private int aliases;

    /** {@code scans} gives the SQL for some of a scan's columns, under their physical names. */
    public Renderer(
            EngineConnection engine,
            ZoneId zone,
            BiFunction<Plan.Scan, List<Column>, String> scans,
            Function<Plan.Source, RowSource> sources,
            ShortDecimals decimals,
            Function<Plan.Aggregate, Optional<Plan>> rewrites) {
        this.rewrites = rewrites;
        this.scans = scans;
        this.sources = sources;
        this.scalars = new ScalarRenderer(engine, zone, this, used::add, decimals);
    }

    /** The plan as a SELECT whose columns are named as a {@link RowSource}'s are. */
    public String render(Plan plan) {
        used.addAll(plan.outputs());
        List<String> names = IntStream.range(0, plan.outputs().size())
                .mapToObj(RowSource::column)
                .toList();
        return plan.accept(this).print(plan.outputs(), names);
    }

    /** One expression without a subquery, given the SQL for each column that it reads. */
    public String render(Scalar value, Function<Symbol, String> columns) {
        List<Symbol> read = List.copyOf(Plans.symbolsIn(value));
        String body = scalars.render(value);
        return read.isEmpty()
                ? body
                : EngineSql.let(
                        read.stream().map(SelectBlock::name).toList(),
                        read.stream().map(columns).toList(),
                        body);
    }

    /** For a plan that reads nothing outside the warehouse, and knows no bounds of its columns. */
    public static Renderer ofScans(
            EngineConnection engine, ZoneId zone, BiFunction<Plan.Scan, List<Column>, String> scans) {
        return new Renderer(
                engine,
                zone,
                scans,
                source -> source.table().read(() -> WantedRows.ALL).rows(),
                new ShortDecimals(symbol -> Optional.empty()),
                aggregate -> Optional.empty());
    }

    String whole(Plan plan) {
        used.addAll(plan.outputs());
        return usedPart(plan);
    }

    String usedPart(Plan plan) {
        return plan.accept(this).print(usedOf(plan.outputs()));
    }

    @Override
    public SelectBlock scan(Plan.Scan scan) {
        List<Column> columns = new ArrayList<>();
        Map<Symbol, String> values = byIndex(scan.outputs(), i -> {
            columns.add(scan.columns().get(i));
            return scan.columns().get(i).physicalName();
        });
        List<Column> distinct = columns.stream().distinct().toList();
        String rows = scans.apply(scan, distinct);
        // Naming the columns in the alias saves a SELECT, which the engine is slow to parse and bind.
        return columns.isEmpty() || distinct.size() < columns.size()
                ? nested(rows).compute(values)
                : nested(
                        rows,
                        scan.outputs().stream().filter(values::containsKey).toList());
    }

    @Override
    public SelectBlock source(Plan.Source source) {
        return nested(sources.apply(source).sql()).compute(byIndex(source.outputs(), RowSource::column));
    }

    @Override
    public SelectBlock values(Plan.Values values) {
        if (values.outputs().isEmpty()) {
            return new SelectBlock("");
        }
        String rows =
                values.rows().stream().map(row -> "(" + scalars.list(row) + ")").collect(Collectors.joining(", "));
        return nested("VALUES " + rows, values.outputs());
    }

    @Override
    public SelectBlock filter(Plan.Filter filter) {
        String condition = scalars.render(filter.condition());
        return before(Stage.WHERE, filter.input()).where(condition);
    }

    @Override
    public SelectBlock extend(Plan.Extend extend) {
        Map<Symbol, String> values = usedValues(extend.added());
        SelectBlock input = extend.input().accept(this);
        return input.rename(values, extend.input().outputs())
                .orElseGet(() -> before(Stage.SELECT, input, extend.input()).compute(values));
    }

    @Override
    public SelectBlock unnest(Plan.Unnest unnest) {
        // The element makes the rows, so it is printed even if nothing reads it.
        used.add(unnest.element());
        Map<Symbol, String> element = Map.of(unnest.element(), "unnest(" + scalars.render(unnest.array()) + ")");
        return nested(before(Stage.SELECT, unnest.input()).compute(element).print(usedOf(unnest.outputs())));
    }

    @Override
    public SelectBlock project(Plan.Project project) {
        SelectBlock input = project.input().accept(this);
        boolean narrowsDistinct = input.isDistinct()
                && !project.outputs().containsAll(project.input().outputs());
        return narrowsDistinct ? nested(input.print(usedOf(project.input().outputs()))) : input;
    }

    @Override
    public SelectBlock aggregate(Plan.Aggregate aggregate) {
        Optional<Plan> faster = rewrites.apply(aggregate);
        if (faster.isPresent()) {
            return faster.get().accept(this);
        }
        used.addAll(aggregate.keys());
        Map<Symbol, String> values = usedValues(aggregate.aggregates());
        List<String> sets = aggregate.sets().stream().map(Renderer::names).toList();
        String groups = sets.size() == 1 && !sets.get(0).isEmpty()
                ? sets.get(0)
                : sets.stream().collect(Collectors.joining("), (", "GROUPING SETS ((", "))"));
        // Doris makes subtotals by repeating the rows, so no rows have no grand total.
        boolean hasGrandTotal = sets.size() > 1 && sets.contains("");
        return before(Stage.SELECT, aggregate.input())
                .compute(values)
                .groupBy(hasGrandTotal ? groups + " HAVING count(*) > 0" : groups);
    }

    @Override
    public SelectBlock join(Plan.Join join) {
        String condition = scalars.render(join.condition());
        String left = operand(join.left(), false);
        String right = operand(join.right(), true);
        boolean cross = join.kind() == Plan.JoinKind.INNER && join.condition().equals(Scalar.Constant.TRUE);
        return new SelectBlock(
                cross
                        ? left + " CROSS JOIN " + right
                        : left + " " + join.kind() + " JOIN " + right + " ON " + condition);
    }

    @Override
    public SelectBlock distinct(Plan.Distinct distinct) {
        used.addAll(distinct.outputs());
        return before(Stage.DISTINCT, distinct.input()).distinct();
    }

    @Override
    public SelectBlock sort(Plan.Sort sort) {
        sort.keys().forEach(key -> used.addAll(Plans.symbolsIn(key.value())));
        return before(Stage.ORDER_BY, sort.input()).orderBy(sort.keys());
    }

    @Override
    public SelectBlock limit(Plan.Limit limit) {
        String count = limit.count() == null || limit.count() > LARGEST_LIMIT ? "" : " LIMIT " + limit.count();
        String offset = limit.offset() == 0 ? "" : " OFFSET " + Math.min(limit.offset(), LARGEST_LIMIT);
        return before(Stage.LIMIT, limit.input()).limit(count + offset);
    }

    @Override
    public SelectBlock combine(Plan.Combine combine) {
        String operands = combine.inputs().stream()
                .map(input -> "(" + whole(input) + ")")
                .collect(Collectors.joining(" " + combine.operator() + " "));
        return nested(operands, combine.outputs());
    }

    @Override
    public SelectBlock recursion(Plan.Recursion recursion) {
        CommonTable previous = recursion.previous();
        String first = whole(previous.plan());
        return nested(RecursionSql.of(recursion, name(previous), first, whole(recursion.step())), recursion.outputs());
    }

    @Override
    public SelectBlock with(Plan.With with) {
        String body = usedPart(with.body());
        Deque<String> tables = new ArrayDeque<>();
        for (CommonTable table : Lists.reverse(with.shared())) {
            tables.addFirst(name(table) + " AS MATERIALIZED (" + usedPart(table.plan()) + ")");
        }
        return nested("WITH " + String.join(", ", tables) + " " + body);
    }

    @Override
    public SelectBlock read(Plan.Read read) {
        CommonTable table = read.table();
        List<Symbol> defined = table.plan().outputs();
        Map<Symbol, String> values =
                byIndex(read.outputs(), i -> scalars.render(defined.get(i).reference()));
        return (table.isShared() ? new SelectBlock(name(table)) : before(Stage.SELECT, table.plan())).compute(values);
    }

    /** The input as a block to which this clause can be added. */
    private SelectBlock before(Stage clause, Plan input) {
        return before(clause, input.accept(this), input);
    }

    private SelectBlock before(Stage clause, SelectBlock block, Plan input) {
        return block.takes(clause) ? block : nested(block.print(usedOf(input.outputs())));
    }

    private String operand(Plan side, boolean right) {
        SelectBlock block = side.accept(this);
        return block.bareFrom().filter(from -> !right).orElseGet(() -> aliased(block.print(usedOf(side.outputs()))));
    }

    private SelectBlock nested(String query) {
        return new SelectBlock(aliased(query));
    }

    private SelectBlock nested(String query, List<Symbol> columns) {
        return new SelectBlock(aliased(query) + "(" + names(columns) + ")");
    }

    private String aliased(String query) {
        return "(" + query + ") AS t" + ++aliases;
    }

    private Map<Symbol, String> usedValues(List<Assignment> assignments) {
        List<Symbol> symbols = assignments.stream().map(Assignment::symbol).toList();
        return byIndex(symbols, i -> scalars.render(assignments.get(i).value()));
    }

    private Map<Symbol, String> byIndex(List<Symbol> symbols, IntFunction<String> value) {
        Map<Symbol, String> values = new HashMap<>();
        for (int i = 0; i < symbols.size(); i++) {
            if (used.contains(symbols.get(i))) {
                values.put(symbols.get(i), value.apply(i));
            }
        }
        return values;
    }

    private List<Symbol> usedOf(List<Symbol> symbols) {
        return symbols.stream().filter(used::contains).toList();
    }

    private static String names(List<Symbol> symbols) {
        return symbols.stream().distinct().map(SelectBlock::name).collect(Collectors.joining(", "));
    }

    private static String name(CommonTable table) {
        return "w" + table.number();
    }
}

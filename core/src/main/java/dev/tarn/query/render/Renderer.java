package dev.tarn.query.render;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.WantedRows;
import dev.tarn.query.function.ShortDecimals;
import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.render.SelectBlock.Stage;
import dev.tarn.schema.Column;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints a plan as DuckDB's SQL. */
public final class Renderer extends PlanRenderer {
    private static final int MOST_OPTIMIZED_TERMS = 500;

    private static final long LARGEST_LIMIT = (1L << 62) - 1;

    private final BiFunction<Plan.Scan, List<Column>, String> scans;
    private final Function<Plan.Source, RowSource> sources;
    private final Function<Plan.Aggregate, Optional<Plan>> rewrites;
    private final ScalarRenderer scalars;

    /** {@code scans} gives the SQL for some of a scan's columns, under their physical names. */
    public Renderer(
            EngineConnection engine,
            ZoneId zone,
            BiFunction<Plan.Scan, List<Column>, String> scans,
            Function<Plan.Source, RowSource> sources,
            ShortDecimals decimals,
            Function<Plan.Aggregate, Optional<Plan>> rewrites) {
        super("unnest", "AS MATERIALIZED");
        this.rewrites = rewrites;
        this.scans = scans;
        this.sources = sources;
        this.scalars = new ScalarRenderer(engine, zone, this, this::column, decimals);
    }

    @Override
    public String render(Plan plan) {
        scalars.survey(plan);
        return super.render(plan);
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

    /** The engine's optimizer takes quadratic time over a long AND or OR, unless it cannot see inside. */
    @Override
    public SelectBlock filter(Plan.Filter filter) {
        boolean hidden = filter.input() instanceof Plan.Scan
                && filter.condition()
                        .contains(part -> part instanceof Scalar.Call call
                                && call.arguments().size() > MOST_OPTIMIZED_TERMS
                                && (call.name().equals("and") || call.name().equals("or")));
        if (!hidden) {
            return super.filter(filter);
        }
        String condition = "coalesce(" + condition(filter.condition()) + ", false)";
        return before(Stage.WHERE, filter.input()).where(condition);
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
    public SelectBlock aggregate(Plan.Aggregate aggregate) {
        Optional<Plan> faster = rewrites.apply(aggregate);
        return faster.isPresent() ? faster.get().accept(this) : super.aggregate(aggregate);
    }

    @Override
    protected String condition(Scalar condition) {
        return scalars.condition(condition);
    }

    @Override
    protected String scalar(Scalar expression) {
        return scalars.render(expression);
    }

    @Override
    protected String groups(List<String> sets) {
        String groups = sets.size() == 1 && !sets.get(0).isEmpty()
                ? sets.get(0)
                : sets.stream().collect(Collectors.joining("), (", "GROUPING SETS ((", "))"));
        // Doris makes subtotals by repeating the rows, so no rows have no grand total.
        boolean hasGrandTotal = sets.size() > 1 && sets.contains("");
        return " GROUP BY " + groups + (hasGrandTotal ? " HAVING count(*) > 0" : "");
    }

    @Override
    public SelectBlock limit(Plan.Limit limit) {
        String count = limit.count() == null || limit.count() > LARGEST_LIMIT ? "" : " LIMIT " + limit.count();
        String offset = limit.offset() == 0 ? "" : " OFFSET " + Math.min(limit.offset(), LARGEST_LIMIT);
        return before(Stage.LIMIT, limit.input()).limit(count + offset);
    }

    @Override
    public SelectBlock recursion(Plan.Recursion recursion) {
        CommonTable previous = recursion.previous();
        String first = whole(previous.plan());
        return nested(RecursionSql.of(recursion, name(previous), first, whole(recursion.step())), recursion.outputs());
    }
}

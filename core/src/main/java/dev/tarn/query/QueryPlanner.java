package dev.tarn.query;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.View;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.Inputs;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.query.bind.Attribute;
import dev.tarn.query.bind.Binder;
import dev.tarn.query.bind.Bound;
import dev.tarn.query.bind.Environment;
import dev.tarn.query.function.ShortDecimals;
import dev.tarn.query.hot.HotReader;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.prune.ColumnLimits;
import dev.tarn.query.prune.Constants;
import dev.tarn.query.prune.Pruner;
import dev.tarn.query.prune.ScanConditions;
import dev.tarn.query.prune.Selection;
import dev.tarn.query.prune.SourcePruner;
import dev.tarn.query.render.Renderer;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans the queries and computes the lone values of one statement. */
public final class QueryPlanner {
    private static final int VALUES_PER_RUN = 200;

    private final Environment environment;
    private final Binder binder;
    private final EngineConnection engine;
    private final Catalog catalog;
    private final HotReader hot;
    private final boolean shortcuts;

    public QueryPlanner(
            Environment environment, EngineConnection engine, Catalog catalog, HotReader hot, boolean shortcuts) {
        this.hot = hot;
        this.environment = environment;
        this.binder = new Binder(environment, this::evaluate, shortcuts);
        this.engine = engine;
        this.catalog = catalog;
        this.shortcuts = shortcuts;
    }

    public PreparedQuery prepare(Query query) {
        return prepare(binder.query(query));
    }

    /** The columns of a view with this query, which must not read the view that it replaces. It opens no data file. */
    public List<Field> describeView(Query query, Optional<View> replaced, Position position) {
        List<Field> fields = fields(binder.query(query));
        if (replaced.isPresent()
                && binder.viewsRead().stream()
                        .anyMatch(view -> view.id() == replaced.get().id())) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "View '" + replaced.get().qualifiedName() + "' would read itself",
                    position,
                    "Give the new view another name.");
        }
        return fields;
    }

    /** A plan shows what lies behind its views, and the partitions of its tables, so showing it takes more than running it. */
    public void requireSightOf(PreparedQuery query) {
        Rights rights = environment.rights();
        binder.viewsRead().forEach(view -> rights.require(Privilege.SHOW_VIEW, Securable.of(view)));
        for (Plan.Scan scan : ScanConditions.of(query.plan()).keySet()) {
            if (rights.sees(Securable.of(scan.table()))) {
                rights.requireSightOfAll(Securable.of(scan.table()));
            }
        }
    }

    public void checkAlias(Statement.CreateFunction function, String database) {
        binder.checkAlias(function, database);
    }

    /** The value of an expression that names no column. */
    public Scalar.Constant evaluate(Expression expression) {
        return evaluate(binder.value(expression));
    }

    /** The values of many such expressions, in few runs of the engine. */
    public List<Scalar.Constant> evaluateAll(List<Expression> expressions) {
        List<Scalar> bound = expressions.stream().map(binder::value).toList();
        List<Scalar> open = bound.stream()
                .filter(value -> !(value instanceof Scalar.Constant))
                .toList();
        List<@Nullable Object> computed = new ArrayList<>();
        for (List<Scalar> batch : Lists.partition(open, VALUES_PER_RUN)) {
            computed.addAll(run(prepare(binder.select(batch)).source()).toList().get(0));
        }
        Iterator<@Nullable Object> next = computed.iterator();
        return bound.stream()
                .map(value ->
                        value instanceof Scalar.Constant known ? known : new Scalar.Constant(next.next(), value.type()))
                .toList();
    }

    /** Applies the WHERE, ORDER BY and LIMIT of a SHOW statement. */
    public Rows filter(RowSource rows, ShowFilter filter, Position position) {
        return run(prepare(binder.filter(rows, filter, position)).source());
    }

    /** The rows with one more column, which is computed from the others. */
    public RowSource extend(RowSource rows, Expression value) {
        return prepare(binder.extend(rows, value)).source();
    }

    public Rows run(RowSource source) {
        return engine.query(source.sql(), source.fields());
    }

    /** The rows as a client reads them. */
    public Rows answer(PreparedQuery query) {
        RowSource source = query.source().forClient(environment.call().zone(), engine);
        return shortcuts && readsOnlyTables(query.plan())
                ? engine.queryRepeatable(source.sql(), source.fields())
                : run(source);
    }

    /** The same, from other copies if a file fails while the rows are read. */
    public Rows answer(Query query) {
        PreparedQuery prepared = prepare(query);
        if (catalog.storage().sites().size() == 1
                || engine.inputs().of(prepared.source().sql()).isEmpty()) {
            return answer(prepared);
        }
        return new ResumingRows(start(prepared), () -> start(prepare(query)));
    }

    private ResumingRows.Run start(PreparedQuery query) {
        List<Inputs.Watched> files = engine.inputs().of(query.source().sql());
        return new ResumingRows.Run(answer(query), () -> files.forEach(Inputs.Watched::check));
    }

    private static boolean readsOnlyTables(Plan plan) {
        return !(plan instanceof Plan.Source)
                && plan.inputs().stream().allMatch(QueryPlanner::readsOnlyTables)
                && Plans.subqueries(plan).stream().allMatch(QueryPlanner::readsOnlyTables);
    }

    private Scalar.Constant evaluate(Scalar expression) {
        if (expression instanceof Scalar.Constant constant) {
            return constant;
        }
        RowSource source = prepare(binder.select(List.of(expression))).source();
        return new Scalar.Constant(run(source).toList().get(0).get(0), expression.type());
    }

    private PreparedQuery prepare(Bound query) {
        ZoneId zone = environment.call().zone();
        Constants constants = new Constants(this::evaluate, zone);
        IdentityHashMap<Plan.Scan, Selection> selections = new IdentityHashMap<>();
        ScanConditions.of(query.plan())
                .forEach((scan, conditions) -> selections.put(
                        scan,
                        Pruner.select(scan, shortcuts ? conditions : List.of(), constants, catalog::fileFilters)));
        Function<Plan.Scan, Selection> selection = scan -> Objects.requireNonNull(selections.get(scan));
        Function<Plan.Source, TableSource.Read> reads = reads(query.plan(), constants);
        ShortDecimals decimals = new ShortDecimals(new ColumnLimits(shortcuts ? selections : Map.of())::of);
        String sql = new Renderer(
                        engine,
                        zone,
                        (scan, columns) -> read(scan, selection.apply(scan), columns, isGlance(query.plan(), false)),
                        source -> reads.apply(source).rows(),
                        decimals)
                .render(query.plan());
        RowSource source = new RowSource(sql, fields(query), estimate(query.plan(), selection, reads));
        return new PreparedQuery(source, query.plan(), selection, reads);
    }

    private Function<Plan.Source, TableSource.Read> reads(Plan plan, Constants constants) {
        Map<Plan.Source, List<Scalar>> conditions = shortcuts ? ScanConditions.ofSources(plan) : Map.of();
        IdentityHashMap<Plan.Source, TableSource.Read> reads = new IdentityHashMap<>();
        return source -> reads.computeIfAbsent(
                source,
                first -> first.table()
                        .read(() -> SourcePruner.wanted(first, conditions.getOrDefault(first, List.of()), constants)));
    }

    private String read(Plan.Scan scan, Selection selection, List<Column> columns, boolean glance) {
        FileReader reader = new FileReader(catalog.storage(), engine, hot.copyOf(scan.table(), glance));
        TableDefinition table = scan.table().definition();
        return scan.withTombstones()
                ? reader.merged(table, selection.files(), columns)
                : reader.visible(table, selection.files(), columns);
    }

    /** Whether the plan only takes the first rows of a table. */
    private static boolean isGlance(Plan plan, boolean limited) {
        if (plan instanceof Plan.Limit || plan instanceof Plan.Project || plan instanceof Plan.Extend) {
            return isGlance(plan.inputs().get(0), limited || plan instanceof Plan.Limit);
        }
        return limited && plan instanceof Plan.Scan;
    }

    private static List<Field> fields(Bound query) {
        return query.attributes().stream().map(Attribute::field).toList();
    }

    private static long estimate(
            Plan plan, Function<Plan.Scan, Selection> selection, Function<Plan.Source, TableSource.Read> reads) {
        if (plan instanceof Plan.Scan scan) {
            return selection.apply(scan).rows();
        }
        if (plan instanceof Plan.Source source) {
            return reads.apply(source).rows().estimatedRows();
        }
        long largest = plan.inputs().stream()
                .mapToLong(input -> estimate(input, selection, reads))
                .max()
                .orElse(1);
        if (plan instanceof Plan.Limit limit && limit.count() != null) {
            return Math.min(largest, limit.count());
        }
        return plan instanceof Plan.Aggregate ? largest / 100 + 1 : largest;
    }
}

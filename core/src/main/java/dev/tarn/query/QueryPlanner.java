package dev.tarn.query;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.View;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.formats.WantedRows;
import dev.tarn.query.bind.Attribute;
import dev.tarn.query.bind.Binder;
import dev.tarn.query.bind.Bound;
import dev.tarn.query.bind.Environment;
import dev.tarn.query.cache.ResultCache;
import dev.tarn.query.function.ShortDecimals;
import dev.tarn.query.hot.HotReader;
import dev.tarn.query.lookup.KeyLookup;
import dev.tarn.query.lookup.Lookups;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.prune.ColumnLimits;
import dev.tarn.query.prune.Constants;
import dev.tarn.query.prune.PrunedQuery;
import dev.tarn.query.prune.Pruner;
import dev.tarn.query.prune.ScanConditions;
import dev.tarn.query.prune.Selection;
import dev.tarn.query.prune.SourcePruner;
import dev.tarn.query.render.Renderer;
import dev.tarn.query.rewrite.Rewrites;
import dev.tarn.query.scan.FileReader;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.Column;
import dev.tarn.schema.RollupDefinition;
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
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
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
    private final ShortcutUse use;

    public QueryPlanner(
            Environment environment,
            EngineConnection engine,
            Catalog catalog,
            HotReader hot,
            boolean shortcuts,
            ShortcutUse use) {
        this.use = use;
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

    /** The query for another engine to run. */
    public SharedQuery share(Query query) {
        Bound bound = binder.query(query);
        Constants constants = new Constants(this::evaluate, environment.call().zone());
        return new SharedQuery(bound.plan(), fields(bound), environment.call(), wanted(bound.plan(), constants));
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
    public void requireSightOf(Plan plan) {
        Rights rights = environment.rights();
        binder.viewsRead().forEach(view -> rights.require(Privilege.SHOW_VIEW, Securable.of(view)));
        for (Plan.Scan scan : ScanConditions.of(plan).keySet()) {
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
    public Rows answer(Query query, Shortcuts kept, boolean cachesResults) {
        Supplier<PrunedQuery> planner = () -> prune(binder.query(query));
        PrunedQuery pruned = shortcuts ? kept.plans().get(query, environment, planner, use) : planner.get();
        Lookups lookups = new Lookups(kept.rowFiles(), hot.mode(), environment.snapshot(), engine, use);
        Optional<Rows> found = KeyLookup.of(pruned.plan())
                .flatMap(lookup ->
                        lookups.find(lookup, pruned.selection(lookup.scan()).files()))
                .map(rows -> Rows.of(pruned.fields(), rows));
        if (found.isPresent()) {
            return found.get();
        }
        if (shortcuts && cachesResults && !environment.snapshot().showsUncommitted() && ResultCache.takes(pruned)) {
            String sql = render(pruned, (scan, columns) -> ResultCache.nameOf(scan, pruned.selection(scan), columns));
            RowSource named = forClient(new RowSource(sql, pruned.fields(), 0));
            return kept.results().rows(named.sql(), named.fields(), () -> answer(pruned), use);
        }
        return answer(pruned);
    }

    /** A look-up by key, and the columns of its result. */
    public record Lookup(KeyLookup lookup, List<Field> fields) {}

    /** The query as a look-up, if it is one that reads a table itself, and the same one at each run. */
    public Optional<Lookup> lookupOfTable(Query query) {
        Bound bound = binder.query(query);
        return KeyLookup.of(bound.plan())
                .filter(lookup -> lookup.scan().table().rollup() == null)
                .filter(lookup ->
                        !binder.hasExpanded() && !environment.call().occasion().isUsed())
                .map(lookup -> new Lookup(lookup, fields(bound)));
    }

    /** The rows come from other copies if a file fails while they are read. */
    private Rows answer(PrunedQuery query) {
        RowSource source = rows(query);
        if (catalog.storage().sites().size() == 1
                || engine.inputs().of(source.sql()).isEmpty()) {
            return answer(query, source);
        }
        return new ResumingRows(start(query, source), () -> start(query, rows(query)));
    }

    private Rows answer(PrunedQuery query, RowSource rows) {
        RowSource source = forClient(rows);
        return shortcuts && query.readsOnlyTables()
                ? engine.queryRepeatable(source.sql(), source.fields())
                : run(source);
    }

    private RowSource forClient(RowSource rows) {
        return rows.forClient(environment.call().zone(), engine);
    }

    private ResumingRows.Run start(PrunedQuery query, RowSource source) {
        return new ResumingRows.Run(answer(query, source), engine.inputs().of(source.sql()));
    }

    private Scalar.Constant evaluate(Scalar expression) {
        if (expression instanceof Scalar.Constant constant) {
            return constant;
        }
        PrunedQuery query = prune(binder.select(List.of(expression)));
        if (query.isVolatile()) {
            environment.call().occasion().use();
        }
        RowSource source = rows(query);
        return new Scalar.Constant(run(source).toList().get(0).get(0), expression.type());
    }

    private PreparedQuery prepare(Bound query) {
        PrunedQuery pruned = prune(query);
        return new PreparedQuery(rows(pruned), pruned.plan(), pruned::selection, pruned.reads());
    }

    private PrunedQuery prune(Bound query) {
        Constants constants = new Constants(this::evaluate, environment.call().zone());
        IdentityHashMap<Plan.Scan, Selection> selections = new IdentityHashMap<>();
        ScanConditions.of(query.plan())
                .forEach((scan, conditions) -> selections.put(
                        scan,
                        Pruner.select(scan, shortcuts ? conditions : List.of(), constants, catalog::fileFilters, use)));
        boolean hasSources = Plans.anyStep(query.plan(), Plan.Source.class::isInstance);
        if (hasSources) {
            environment.call().occasion().use();
        }
        // A plan that is kept must not hold on to this statement.
        Function<Plan.Source, TableSource.Read> reads =
                hasSources ? reads(query.plan(), constants) : QueryPlanner::noSource;
        return new PrunedQuery(query.plan(), fields(query), selections, reads, binder.lastSymbol());
    }

    private static TableSource.Read noSource(Plan.Source source) {
        throw new IllegalArgumentException(source.description() + " is not in the plan");
    }

    private RowSource rows(PrunedQuery query) {
        return new RowSource(
                render(query, (scan, columns) -> read(query, scan, columns)), query.fields(), query.estimatedRows());
    }

    private String render(PrunedQuery query, BiFunction<Plan.Scan, List<Column>, String> scans) {
        Rewrites rewrites = new Rewrites(query::selection, query.lastSymbol(), use);
        return new Renderer(
                        engine,
                        environment.call().zone(),
                        scans,
                        source -> query.reads().apply(source).rows(),
                        new ShortDecimals(new ColumnLimits(shortcuts ? query.selections() : Map.of(), use)::of),
                        aggregate -> shortcuts ? rewrites.faster(aggregate) : Optional.empty())
                .render(query.plan());
    }

    private Function<Plan.Source, TableSource.Read> reads(Plan plan, Constants constants) {
        Function<Plan.Source, WantedRows> wanted = wanted(plan, constants);
        IdentityHashMap<Plan.Source, TableSource.Read> reads = new IdentityHashMap<>();
        return source -> reads.computeIfAbsent(source, first -> first.table().read(() -> wanted.apply(first)));
    }

    private Function<Plan.Source, WantedRows> wanted(Plan plan, Constants constants) {
        Map<Plan.Source, List<Scalar>> conditions = shortcuts ? ScanConditions.ofSources(plan) : Map.of();
        return source -> SourcePruner.wanted(source, conditions.getOrDefault(source, List.of()), constants);
    }

    private String read(PrunedQuery query, Plan.Scan scan, List<Column> columns) {
        FileReader reader = new FileReader(
                catalog.storage(),
                engine,
                hot.copyOf(
                        scan.table(),
                        query.isGlance() || KeyLookup.of(query.plan()).isPresent()),
                use);
        RollupDefinition rollup = scan.table().rollup();
        if (rollup != null) {
            use.note(rollup.view() == null ? Shortcut.ROLLUP : Shortcut.MATERIALIZED_VIEW);
        }
        TableDefinition table = scan.table().definition();
        List<DataFile> files = query.selection(scan).files();
        return scan.withTombstones() ? reader.merged(table, files, columns) : reader.visible(table, files, columns);
    }

    private static List<Field> fields(Bound query) {
        return query.attributes().stream().map(Attribute::field).toList();
    }
}

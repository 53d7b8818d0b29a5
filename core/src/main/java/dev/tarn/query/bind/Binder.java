package dev.tarn.query.bind;

import dev.tarn.catalog.Rights;
import dev.tarn.catalog.View;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.rollup.RollupChoice;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.GroupBy;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.SortItem;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds the queries of one statement, through the binders beside it, and holds what they share. */
public final class Binder {
    private static final int DEEPEST_VIEW = 64;
    private static final Bound NO_TABLE = new Bound(new Plan.Values(List.of(List.of()), List.of()), List.of());

    private final @Nullable Environment environment;
    private final @Nullable RollupChoice rollups;
    private final Functions functions;
    private final Symbols symbols;
    private final QuerySize size;
    private final Map<Long, View> viewsRead;
    private final String database;
    private final int viewDepth;
    private final boolean vouchedFor;
    private final boolean foreignText;
    private boolean expanded;

    /** {@code choosesRollups} says whether a scan may read a rollup in place of its table. */
    public Binder(Environment environment, UnaryOperator<Scalar> evaluator, boolean choosesRollups) {
        this(environment, environment.call(), new Functions(environment.call(), evaluator), choosesRollups);
    }

    private Binder(@Nullable Environment environment, CallContext call, Functions functions, boolean choosesRollups) {
        this.environment = environment;
        this.functions = functions;
        this.symbols = new Symbols();
        this.size = new QuerySize();
        this.rollups =
                choosesRollups ? new RollupChoice(functions, call.zone(), symbols::next, ViewBinder::bind) : null;
        this.viewsRead = new LinkedHashMap<>();
        this.database = call.database();
        this.viewDepth = 0;
        this.vouchedFor = false;
        this.foreignText = false;
    }

    /** A binder for expressions that outlive their session, and so can name no table and no variable. */
    static Binder detached(CallContext call) {
        return new Binder(null, call, new Functions(call), false);
    }

    private Binder(Binder outer, String database, boolean vouchedFor, boolean foreignText) {
        this.vouchedFor = vouchedFor;
        this.foreignText = foreignText;
        this.environment = outer.environment;
        this.functions = outer.functions;
        this.symbols = outer.symbols;
        this.size = outer.size;
        this.rollups = outer.rollups;
        this.viewsRead = outer.viewsRead;
        this.database = database;
        this.viewDepth = outer.viewDepth + 1;
    }

    public Bound query(Query query) {
        return query(query, Scope.EMPTY);
    }

    /** An expression that names no column. */
    public Scalar value(Expression expression) {
        return new ExpressionBinder(this, Scope.EMPTY, Clause.VALUE).bind(expression);
    }

    /** The query {@code SELECT values}. */
    public Bound select(List<Scalar> values) {
        List<Assignment> results =
                values.stream().map(value -> symbols.assign("", value)).toList();
        return new Bound(
                new Plan.Extend(NO_TABLE.plan(), results),
                results.stream()
                        .map(result -> new Attribute("", result.symbol(), true))
                        .toList());
    }

    /** Binds {@code SELECT * FROM rows WHERE … ORDER BY … LIMIT …} over rows that are not a table. */
    public Bound filter(RowSource rows, ShowFilter filter, Position position) {
        return selectAll(rows, List.of(), filter, position);
    }

    /** Binds {@code SELECT *, value FROM rows}. */
    public Bound extend(RowSource rows, Expression value) {
        return selectAll(
                rows,
                List.of(new SelectItem.Single(value.position(), value, null, "")),
                ShowFilter.NONE,
                value.position());
    }

    private Bound selectAll(RowSource rows, List<SelectItem> more, ShowFilter filter, Position position) {
        Bound source = source("rows", rows);
        List<SelectItem> items = new ArrayList<>(List.of(new SelectItem.Star(position)));
        items.addAll(more);
        QueryBody.Select select = new QueryBody.Select(position, false, items, null, filter.where(), null, null, null);
        SelectBinder binder = new SelectBinder(this, source.plan(), source.attributes(), Scope.EMPTY);
        return limit(binder.bind(select, filter.orderBy()), filter.limit());
    }

    /** Outer ones first. */
    public Collection<View> viewsRead() {
        return viewsRead.values();
    }

    Bound query(Query query, Scope outer) {
        WithBinder with = new WithBinder(this, query, outer);
        return with.around(limit(body(query.body(), query.orderBy(), with.scope()), query.limit()));
    }

    /** The rows with their columns in these types. */
    Plan cast(Bound rows, List<DataType> types) {
        List<Assignment> casts = new ArrayList<>();
        List<Symbol> outputs = new ArrayList<>();
        for (Attribute column : rows.attributes()) {
            outputs.add(symbols.column(functions.cast(column.value(), types.get(outputs.size())), casts));
        }
        return casts.isEmpty() ? rows.plan() : new Plan.Project(new Plan.Extend(rows.plan(), casts), outputs);
    }

    Bound source(String description, RowSource rows) {
        return source(description, TableSource.listed(rows));
    }

    Bound source(String description, TableSource table) {
        List<Attribute> attributes = new ArrayList<>(symbols.attributes(table.fields()));
        attributes
                .subList(attributes.size() - table.hiddenFields(), attributes.size())
                .replaceAll(Attribute::hide);
        return new Bound(new Plan.Source(description, table, Symbols.of(attributes)), attributes);
    }

    /** A binder for the text of a view, where a lone table name belongs to the database that was current then. */
    Binder forView(View view) {
        viewsRead.put(view.id(), view);
        return inside("View '" + view.qualifiedName() + "'", view.definition().currentDatabase(), true, false);
    }

    /** Another engine may change such a view at any time, so not even a view of Tarn's above it lends it rights. */
    Binder forForeignView(ForeignTable view) {
        return inside("View '" + view + "'", view.queryDatabase(), false, true);
    }

    Binder forAlias(String database, Name function) {
        // Counting it bounds the work of functions that each call the next many times.
        symbols.nextNumber();
        return inside("The function '" + function + "'", database, true, false);
    }

    private Binder inside(String subject, String database, boolean vouchedFor, boolean foreignText) {
        if (viewDepth >= DEEPEST_VIEW) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    subject + " lies under more than " + DEEPEST_VIEW + " other views or functions",
                    "");
        }
        expanded = true;
        return new Binder(this, database, vouchedFor, foreignText);
    }

    /** Whether it has put a stored text in a name's place: that of a view of any engine, or of an alias function. */
    public boolean hasExpanded() {
        return expanded;
    }

    /** Whether the text is in Hive's or Spark's SQL. */
    boolean isForeignText() {
        return foreignText;
    }

    boolean isDetached() {
        return environment == null;
    }

    /** Fails unless the function's body can be bound for any values of its parameters. */
    public void checkAlias(Statement.CreateFunction function, String database) {
        new AliasBinder(this, Clause.VALUE)
                .expand(
                        function,
                        database,
                        Objects.requireNonNull(function.function().types()).stream()
                                .<Scalar>map(type -> symbols.next("", type).reference())
                                .toList());
    }

    /** A materialized view knows its symbols by the ids of its table's columns, so it can have no others. */
    void requireQuery(String feature) {
        if (environment == null) {
            throw TarnException.unsupported(feature + " in a materialized view", null, "Store its result in a column.");
        }
    }

    Environment environment() {
        if (environment == null) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "A materialized view or a generated column cannot read a variable or another table",
                    "Use a view.");
        }
        return environment;
    }

    Functions functions() {
        return functions;
    }

    public int lastSymbol() {
        return symbols.lastNumber();
    }

    QuerySize size() {
        return size;
    }

    Symbols symbols() {
        return symbols;
    }

    /** The user's, but for the text of a view, which the privilege on the view covers. */
    Rights rights() {
        return vouchedFor ? Rights.ALL : environment().rights();
    }

    /** A view's grouping was checked under the mode in which it was made. */
    boolean groupsLoosely() {
        return viewDepth > 0 || functions.settings().looseGrouping();
    }

    String database() {
        return database;
    }

    Bound body(QueryBody body, List<SortItem> orderBy, Scope scope) {
        if (body instanceof QueryBody.Select select) {
            Bound input = select.from() == null
                    ? NO_TABLE
                    : new RelationBinder(this, scope).from(select.from(), select.where());
            // A grouping set that leaves a key out gives NULL for it.
            boolean subtotals = select.groupBy() != null && select.groupBy().kind() != GroupBy.Kind.PLAIN;
            List<Attribute> columns = subtotals ? input.nullableAttributes() : input.attributes();
            Bound selected = size.select(new SelectBinder(this, input.plan(), columns, scope).bind(select, orderBy));
            return rollups == null
                    ? selected
                    : new Bound(rollups.choose(input.plan(), selected.plan()), selected.attributes());
        }
        Bound rows;
        if (body instanceof QueryBody.SetOperation operation) {
            rows = new PartsBinder(this)
                    .combine(
                            operation,
                            operation.operands().stream()
                                    .map(part -> body(part, List.of(), scope))
                                    .toList());
        } else {
            rows = body instanceof QueryBody.Values values
                    ? new PartsBinder(this).values(values, scope)
                    : query((Query) body, scope);
        }
        return orderBy.isEmpty()
                ? rows
                : new SelectBinder(this, rows.plan(), rows.attributes(), scope).sorted(orderBy, body.position());
    }

    private static Bound limit(Bound rows, Limit limit) {
        return limit.equals(Limit.NONE)
                ? rows
                : new Bound(new Plan.Limit(rows.plan(), limit.count(), limit.offset()), rows.attributes());
    }
}

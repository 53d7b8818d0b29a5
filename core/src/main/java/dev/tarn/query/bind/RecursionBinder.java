package dev.tarn.query.bind;

import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;

/** Binds an entry of WITH RECURSIVE: first rows, UNION, and a last part that reads the rows of the round before. */
final class RecursionBinder {
    private static final int MOST_WIDENINGS = 64;

    private final Binder binder;
    private final Query.CommonTable entry;
    private final String name;
    private final Scope outer;

    RecursionBinder(Binder binder, Query.CommonTable entry, Scope outer) {
        this.binder = binder;
        this.entry = entry;
        this.name = entry.name().text();
        this.outer = outer;
    }

    Bound bind() {
        Query query = entry.query();
        Scope unreadable = outer.with(new Scope.Definition(name, null, List.of()));
        if (query.body() instanceof QueryBody.SetOperation union
                && union.operator() == QueryBody.SetOperation.Operator.UNION
                && query.with().isEmpty()
                && query.orderBy().isEmpty()
                && query.limit().equals(Limit.NONE)) {
            List<QueryBody> firsts =
                    union.operands().subList(0, union.operands().size() - 1);
            QueryBody first = firsts.size() == 1
                    ? firsts.get(0)
                    : new QueryBody.SetOperation(union.position(), union.operator(), union.all(), firsts);
            return repeat(binder.body(first, List.of(), unreadable), union);
        }
        return binder.query(query, unreadable);
    }

    /** The last part's types depend on those that it reads, so it is bound again until they hold what it gives. */
    private Bound repeat(Bound first, QueryBody.SetOperation union) {
        List<String> names = entry.columns().stream().map(Identifier::text).toList();
        List<Attribute> columns =
                first.named(List.of(name), names, union.position()).nullableAttributes();
        QueryBody last = union.operands().get(union.operands().size() - 1);
        for (int round = 0; round < MOST_WIDENINGS; round++) {
            List<DataType> types = types(columns);
            CommonTable previous =
                    CommonTable.previousRound(binder.symbols().nextNumber(), name, binder.cast(first, types));
            Bound step = binder.body(last, List.of(), outer.with(new Scope.Definition(name, previous, columns)));
            if (!previous.isRead()) {
                return new PartsBinder(binder).combine(union, List.of(first, step));
            }
            columns = new PartsBinder(binder)
                    .combine(union, List.of(new Bound(previous.plan(), columns), step))
                    .attributes();
            if (types(columns).equals(types)) {
                Plan plan = new Plan.Recursion(
                        previous, binder.cast(step, types), union.all(), mostRounds(), Symbols.of(columns));
                return new Bound(plan, columns);
            }
        }
        throw new TarnException(
                ErrorCode.TYPE_MISMATCH,
                "The column types of '" + name + "' grow in every round",
                last.position(),
                "Cast the columns of its last part.");
    }

    private long mostRounds() {
        Expression.Variable limit = new Expression.Variable(
                entry.name().position(), Expression.Variable.Scope.SESSION, "cte_max_recursion_depth");
        return Long.parseLong(
                String.valueOf(binder.environment().variables().apply(limit).value()));
    }

    private static List<DataType> types(List<Attribute> columns) {
        return columns.stream().map(column -> column.value().type()).toList();
    }
}

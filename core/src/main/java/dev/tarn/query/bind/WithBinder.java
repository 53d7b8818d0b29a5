package dev.tarn.query.bind;

import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Query;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds the entries of a query's WITH, each in sight of those before it. */
final class WithBinder {
    private final Binder binder;
    private final List<CommonTable> tables = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private Scope scope;

    WithBinder(Binder binder, Query query, Scope outer) {
        this.binder = binder;
        this.scope = outer;
        query.with().forEach(entry -> define(entry, query.recursive()));
    }

    /** What the query's body sees. */
    Scope scope() {
        return scope;
    }

    /** The bound body, with the entries that turned out to be read more than once. */
    Bound around(Bound body) {
        List<CommonTable> shared = tables.stream().filter(CommonTable::isShared).toList();
        return shared.isEmpty() ? body : new Bound(new Plan.With(shared, body.plan()), body.attributes());
    }

    private void define(Query.CommonTable entry, boolean recursive) {
        String name = entry.name().text();
        Position position = entry.name().position();
        if (!names.add(Names.fold(name))) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME, "WITH defines '" + name + "' twice", position, "Rename one.");
        }
        List<String> columns = entry.columns().stream().map(Identifier::text).toList();
        if (columns.stream().map(Names::fold).distinct().count() < columns.size()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME, "'" + name + "' has a column name twice", position, "Rename one.");
        }
        Bound defined =
                recursive ? new RecursionBinder(binder, entry, scope).bind() : binder.query(entry.query(), scope);
        Bound rows = defined.namedFirst(List.of(name), columns, position);
        CommonTable table = new CommonTable(binder.symbols().nextNumber(), name, rows.plan());
        tables.add(table);
        scope = scope.with(new Scope.Definition(name, table, rows.attributes()));
    }
}

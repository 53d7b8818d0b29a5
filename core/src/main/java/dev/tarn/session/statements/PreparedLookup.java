package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.query.QueryPlanner;
import dev.tarn.query.lookup.KeyLookup;
import dev.tarn.query.prune.Pruner;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A prepared {@code SELECT columns FROM table WHERE column = ? AND …}. Its plan is kept for as long as the table's
 * definition, the accounts and the session's settings stay, so a run only finds the files and the row.
 */
public final class PreparedLookup {
    private final String tableName;
    private final List<String> columnNames;
    private @Nullable Kept kept;

    /** {@code parameters} are the columns that the markers give values for. */
    private record Kept(List<Object> conditions, KeyLookup lookup, List<Column> parameters, List<Field> fields) {}

    private PreparedLookup(String tableName, List<String> columnNames) {
        this.tableName = tableName;
        this.columnNames = columnNames;
    }

    /** Empty unless the tree has that form, with an equality for each marker. */
    public static Optional<PreparedLookup> of(Statement tree, int markers) {
        if (!(tree instanceof Statement.Select select
                && select.query().with().isEmpty()
                && select.query().body() instanceof QueryBody.Select body
                && body.from() instanceof Relation.Table table
                && table.partitions().isEmpty()
                && table.tablets().isEmpty()
                && table.version() == null
                && body.where() instanceof Expression.Call condition)) {
            return Optional.empty();
        }
        List<String> columns = new ArrayList<>();
        for (Expression part : condition.function().equals("and") ? condition.arguments() : List.of(condition)) {
            if (!(part instanceof Expression.Call test
                    && test.function().equals("=")
                    && test.arguments().get(0) instanceof Expression.Column column
                    && test.arguments().get(1) instanceof Expression.Literal literal
                    && literal.value() == null)) {
                return Optional.empty();
            }
            columns.add(column.name());
        }
        return columns.size() == markers
                ? Optional.of(new PreparedLookup(table.name().last(), columns))
                : Optional.empty();
    }

    /** {@code tree} gives the statement with these values, for when the kept plan does not serve. */
    public Result run(List<?> values, Supplier<Statement> tree, StatementContext context) {
        if (SparkStatements.chosen(context)) {
            context.waitForTurn();
            return QueryStatements.select((Statement.Select) tree.get(), context);
        }
        List<Object> conditions = conditions(context);
        Kept known = kept;
        Optional<Result> found = known != null && known.conditions().equals(conditions)
                ? find(known, values, context)
                : Optional.empty();
        if (found.isPresent()) {
            return found.get();
        }
        context.waitForTurn();
        Statement.Select select = (Statement.Select) tree.get();
        if (known == null
                || !known.conditions().equals(conditions)
                || current(known, context).isEmpty()) {
            kept = plan(QueryStatements.limited(select.query(), context), values, conditions, context);
        }
        return QueryStatements.select(select, context);
    }

    private static List<Object> conditions(StatementContext context) {
        return List.of(
                context.snapshot().accounts(), context.session().variables().changes());
    }

    private @Nullable Kept plan(Query query, List<?> values, List<Object> conditions, StatementContext context) {
        QueryPlanner.Lookup planned = context.planner().lookupOfTable(query).orElse(null);
        if (planned == null || !Names.same(planned.lookup().scan().table().name(), tableName)) {
            return null;
        }
        KeyLookup lookup = planned.lookup();
        List<Column> parameters = new ArrayList<>();
        for (String name : columnNames) {
            Column column =
                    lookup.scan().table().definition().model().column(name).orElse(null);
            Object value = column == null ? null : asStored(values.get(parameters.size()), column);
            // A NULL that is written out looks like a marker.
            if (column == null
                    || value == null
                    || !lookup.wanted().getOrDefault(column, Set.of()).contains(value)) {
                return null;
            }
            parameters.add(column);
        }
        return new Kept(conditions, lookup, parameters, planned.fields());
    }

    private static Optional<Result> find(Kept plan, List<?> values, StatementContext context) {
        Map<Column, Object> wanted = new HashMap<>();
        for (Column column : plan.parameters()) {
            Object value = asStored(values.get(wanted.size()), column);
            if (value == null) {
                return Optional.empty();
            }
            wanted.put(column, value);
        }
        return current(plan, context)
                .map(table -> plan.lookup().in(table, wanted))
                .flatMap(lookup -> context.lookups()
                        .find(lookup, Pruner.filesWith(lookup.scan(), wanted, context.catalog()::fileFilters)))
                .map(rows -> Result.of(plan.fields(), rows));
    }

    /** The plan's table as it is now, if its definition is the same. */
    private static Optional<Table> current(Kept plan, StatementContext context) {
        Table planned = plan.lookup().scan().table();
        return context.snapshot()
                .database(planned.database())
                .flatMap(database -> database.table(planned.name()))
                .filter(now -> now.id() == planned.id() && now.definedVersion() == planned.definedVersion());
    }

    /** Null unless the value compares with the column's as it is. */
    private static @Nullable Object asStored(@Nullable Object value, Column column) {
        DataType type = column.type();
        if (value instanceof Long || value instanceof Integer) {
            return type.isInteger() && !type.is(DataType.Kind.LARGEINT) ? ((Number) value).longValue() : null;
        }
        return (value instanceof String && type.isText())
                        || (value instanceof LocalDate day
                                && type.is(DataType.Kind.DATE)
                                && day.getYear() >= 0
                                && day.getYear() <= 9999)
                ? value
                : null;
    }
}

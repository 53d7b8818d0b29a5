package dev.tarn.session.statements;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the query that reads the rows which an UPDATE, DELETE or MERGE changes, in a table of any kind.
 *
 * @param name the name under which the query reads the table
 */
record TargetQuery(Statement.Target target, List<String> name) {
    Position position() {
        return target.table().position();
    }

    Relation relation() {
        Relation.Table item = target.table();
        return new Relation.Table(
                position(),
                new Name(item.name().position(), name),
                item.partitions(),
                item.tablets(),
                item.version(),
                item.alias());
    }

    Relation joinedWith(@Nullable Relation others) {
        return others == null
                ? relation()
                : new Relation.Join(others.position(), Relation.Join.Kind.CROSS, relation(), others, null, List.of());
    }

    Expression reference(String column) {
        List<String> parts = new ArrayList<>(qualifier());
        parts.add(column);
        return new Expression.Column(position(), parts, false);
    }

    Query select(List<Expression> values, Relation from, @Nullable Expression where) {
        List<SelectItem> items = values.stream()
                .<SelectItem>map(value -> new SelectItem.Single(value.position(), value, null, ""))
                .toList();
        QueryBody body = new QueryBody.Select(position(), false, items, from, where, null, null, null);
        return new Query(position(), false, target.with(), body, List.of(), Limit.NONE);
    }

    /** A column that the statement sets, without its qualifier, which must be the table's. */
    Identifier own(Expression.Column column, String table) {
        String typed = String.join(".", column.parts());
        String whole = String.join(".", qualifier()) + "." + column.name();
        if (!Names.fold("." + whole).endsWith(Names.fold("." + typed))) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "'" + typed + "' is not a column of " + table,
                    column.position(),
                    "Only one table can be changed.");
        }
        return new Identifier(column.position(), column.name());
    }

    private List<String> qualifier() {
        Relation.Alias alias = target.table().alias();
        return alias == null ? name : List.of(alias.name());
    }
}

package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.query.bind.GeneratedColumns;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongBiFunction;

/** The table of an UPDATE, DELETE or MERGE, and the parts of the query that reads the rows to change. */
record ChangedTable(Table table, Statement.Target target) {
    /** Runs the work while no other write can change the table, and gives its count of rows. */
    static Result change(
            Statement.Target target, StatementContext context, ToLongBiFunction<ChangedTable, StatementContext> work) {
        Table seen = context.names().table(target.table().name());
        return Result.affected(context.writer().readThenWrite(seen, snapshot -> {
            StatementContext newest = context.forChanging(snapshot);
            return work.applyAsLong(of(target, newest), newest);
        }));
    }

    /** The query behind an UPDATE, DELETE or MERGE. */
    static Query queryOf(Statement statement, StatementContext context) {
        if (statement instanceof Statement.Update update) {
            return UpdateStatement.query(update, of(update.target(), context));
        }
        if (statement instanceof Statement.Delete delete) {
            return DeleteStatement.query(delete, of(delete.target(), context));
        }
        Statement.Merge merge = (Statement.Merge) statement;
        return MergeStatement.query(merge, of(merge.target(), context));
    }

    private static ChangedTable of(Statement.Target target, StatementContext context) {
        return new ChangedTable(context.names().table(target.table().name()), target);
    }

    Position position() {
        return target.table().position();
    }

    /** It reads the table under its full name, which no common table can take. */
    TargetQuery query() {
        return new TargetQuery(target, List.of(Namespace.INTERNAL, table.database(), table.name()));
    }

    Expression reference(Column column) {
        return query().reference(column.name());
    }

    void requireUnique(String statement) {
        if (!table.definition().model().isUnique()) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    statement + " works only on a table with UNIQUE KEY, and " + table + " has "
                            + table.definition().keyModel() + " KEY",
                    position(),
                    "DELETE the rows and INSERT them again, or use a UNIQUE table.");
        }
    }

    /** The named columns, each once. A name may be qualified by the table's. */
    List<Column> columns(List<Expression.Column> names) {
        return InsertStatement.columns(
                table,
                names.stream().map(name -> query().own(name, table.toString())).toList());
    }

    /** What an update stores in each column. A column that gets its default is left out. */
    Map<Column, Expression> updated(List<Expression.Column> names, List<Expression> values) {
        Map<Column, Expression> row = unchanged();
        row.keySet().removeIf(Column::renewsOnUpdate);
        List<Column> columns = columns(names);
        List<Column> keys = table.definition().keyColumns();
        Set<Column> behindKeys = new GeneratedColumns(table.definition()).sourcesOf(keys);
        for (int i = 0; i < names.size(); i++) {
            if (!(values.get(i) instanceof Expression.Default)) {
                ColumnMapping.requireNotGenerated(List.of(columns.get(i)));
            }
            if (keys.contains(columns.get(i)) || behindKeys.contains(columns.get(i))) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "Only value columns of unique table could be updated, and '"
                                + columns.get(i).name()
                                + (keys.contains(columns.get(i)) ? "' is a key" : "' generates a key"),
                        names.get(i).position(),
                        "INSERT the row under its new key, and DELETE the old one.");
            }
            row.put(columns.get(i), values.get(i));
        }
        row.values().removeIf(Expression.Default.class::isInstance);
        return row;
    }

    Map<Column, Expression> unchanged() {
        Map<Column, Expression> row = new LinkedHashMap<>();
        table.definition().model().storedColumns().forEach(column -> row.put(column, reference(column)));
        return row;
    }
}

package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.Load;
import java.util.List;
import java.util.Map;

/** UPDATE, which loads the changed rows over their older versions. */
final class UpdateStatement {
    private UpdateStatement() {}

    static Result run(Statement.Update update, StatementContext statement) {
        return ChangedTable.change(update.target(), statement, (changed, context) -> {
            Table table = changed.table();
            ColumnMapping columns = ColumnMapping.inOrder(
                            table, List.copyOf(row(update, changed).keySet()))
                    .requireSequence();
            RowSource rows = context.planner().prepare(query(update, changed)).source();
            return context.writer()
                    .append(
                            table,
                            new Load(rows, columns, table.regularPartitions(), InsertStatement.fitting(context)));
        });
    }

    static Query query(Statement.Update update, ChangedTable changed) {
        return changed.query()
                .select(
                        List.copyOf(row(update, changed).values()),
                        changed.query().joinedWith(update.from()),
                        update.where());
    }

    private static Map<Column, Expression> row(Statement.Update update, ChangedTable changed) {
        changed.requireUnique("UPDATE");
        return changed.updated(
                update.settings().stream().map(Statement.Setting::column).toList(),
                update.settings().stream().map(Statement.Setting::value).toList());
    }
}

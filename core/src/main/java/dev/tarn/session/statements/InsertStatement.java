package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Callbacks;
import dev.tarn.formats.RowSource;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.Fitting;
import dev.tarn.write.Load;
import dev.tarn.write.TableWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** INSERT, of VALUES or of a query. */
final class InsertStatement {
    private InsertStatement() {}

    static Result run(Statement.Insert insert, StatementContext context) {
        Identifier label = insert.label();
        if (label != null) {
            throw TarnException.unsupported("WITH LABEL", label.position(), "Remove the label.");
        }
        Table table = context.names().table(insert.table());
        List<Partition> partitions = Namespace.partitions(table, insert.partitions());
        List<Column> columns = columns(table, insert.columns());
        Fitting fitting = fitting(context);
        TableWriter writer = new TableWriter(context.catalog(), context.engine());
        Query query = insert.query();
        if (query.body() instanceof QueryBody.Values values && isBare(query)) {
            try (Callbacks callbacks = context.engine().callbacks()) {
                InsertValues given =
                        new InsertValues(values.rows(), insert.columns().isEmpty(), context);
                Load load = given.fitTo(table, columns, fitting).toLoad(partitions, callbacks);
                return Result.affected(writer.append(table, load));
            }
        }
        RowSource rows = context.planner().prepare(query).source();
        requireWidth("the query", rows.fields().size(), columns, query.position());
        return Result.affected(
                writer.append(table, new Load(rows, ColumnMapping.inOrder(table, columns), partitions, fitting)));
    }

    static Fitting fitting(StatementContext context) {
        return new Fitting(context.variable(SystemVariable.ENABLE_INSERT_STRICT), context.now(), null);
    }

    static void requireWidth(String source, int values, List<Column> columns, Position position) {
        if (values != columns.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "Column count doesn't match value count: %s gives %d, and the statement fills %d"
                            .formatted(source, values, columns.size()),
                    position,
                    "Give one value for each column, or list the columns after the table's name.");
        }
    }

    private static boolean isBare(Query query) {
        return query.with().isEmpty()
                && query.orderBy().isEmpty()
                && query.limit().equals(Limit.NONE);
    }

    private static List<Column> columns(Table table, List<Identifier> names) {
        Set<Column> columns = new LinkedHashSet<>();
        for (Identifier name : names) {
            Column column = table.definition()
                    .column(name.text())
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.UNKNOWN_COLUMN,
                            "Unknown column '" + name + "' in " + table,
                            name.position(),
                            Spelling.suggest(
                                    name.text(), table.definition().columnNames(), "DESC lists the columns.")));
            if (!columns.add(column)) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        "Column '" + name + "' specified twice",
                        name.position(),
                        "List each column once.");
            }
        }
        return names.isEmpty() ? table.definition().columns() : List.copyOf(columns);
    }
}

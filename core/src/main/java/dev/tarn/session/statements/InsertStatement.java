package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.formats.RowSource;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.Coverage;
import dev.tarn.write.Fitting;
import dev.tarn.write.Load;
import dev.tarn.write.NewPartitions;
import dev.tarn.write.StagedWrite;
import dev.tarn.write.TableWriter;
import dev.tarn.write.ValueRows;
import java.util.List;

/** INSERT, of VALUES or of a query. */
final class InsertStatement {
    private InsertStatement() {}

    static Result run(Statement.Insert insert, StatementContext context) {
        Identifier label = insert.label();
        return label == null
                ? write(insert, context)
                : LoadStatements.labelled(insert.table(), label, context, () -> write(insert, context));
    }

    private static Result write(Statement.Insert insert, StatementContext context) {
        Table table = context.names().table(insert.table());
        List<Partition> partitions = Namespace.partitions(table, insert.partitions());
        List<Column> columns = columns(table, insert.columns());
        Fitting fitting = fitting(context);
        ColumnMapping mapping = ColumnMapping.inOrder(table, columns, coverage(table, insert, context));
        if (context.variable(SystemVariable.REQUIRE_SEQUENCE_IN_INSERT)) {
            mapping.requireSequence();
        }
        TableWriter writer = context.writer().with(newPartitions(insert, context));
        Query query = insert.query();
        if (query.body() instanceof QueryBody.Values values && isBare(query)) {
            ValueRows given = new InsertValues(values.rows(), insert.columns().isEmpty(), context)
                    .fitTo(columns, mapping, fitting);
            try (StagedWrite write = writer.stage(table, given, partitions)) {
                requireFewLeftOut(write, context);
                Overwrite.commit(write, insert, table, false);
                return Result.affected(write.rows());
            }
        }
        ColumnMapping.requireNotGenerated(columns);
        WrittenQuery source = WrittenQuery.of(query, context);
        RowSource rows = source.rows();
        requireWidth("the query", rows.fields().size(), columns, query.position());
        Load load = new Load(rows, mapping, partitions, fitting);
        try (StagedWrite write = source.stage(writer, table, load)) {
            requireFewLeftOut(write, context);
            Overwrite.commit(write, insert, table, source.reads(table));
            return Result.affected(write.rows());
        }
    }

    private static void requireFewLeftOut(StagedWrite write, StatementContext context) {
        long given = write.rows() + write.leftOut();
        double most = context.variable(SystemVariable.INSERT_MAX_FILTER_RATIO);
        if (write.leftOut() > 0 && (double) write.leftOut() / given > most) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "Insert has too many filtered data, %d of %d rows, and insert_max_filter_ratio is %s"
                            .formatted(write.leftOut(), given, most),
                    "No row was written. With enable_insert_strict on, the error names such a row.");
        }
    }

    private static NewPartitions newPartitions(Statement.Insert insert, StatementContext context) {
        if (!insert.partitions().isEmpty()) {
            return NewPartitions.NOT_MADE;
        }
        return insert.mode() == Statement.Insert.Mode.APPEND
                        || context.variable(SystemVariable.ENABLE_AUTO_CREATE_WHEN_OVERWRITE)
                ? NewPartitions.MADE
                : NewPartitions.REFUSED;
    }

    /** As in Doris, the variable has no effect on a table that is not UNIQUE, or without a list of columns. */
    private static Coverage coverage(Table table, Statement.Insert insert, StatementContext context) {
        if (!context.variable(SystemVariable.ENABLE_UNIQUE_KEY_PARTIAL_UPDATE)
                || insert.columns().isEmpty()
                || !table.definition().model().isUnique()) {
            return Coverage.WHOLE_ROWS;
        }
        return Coverage.partial(
                false,
                context.variable(SystemVariable.PARTIAL_UPDATE_NEW_KEY_BEHAVIOR).equals("ERROR"));
    }

    static Fitting fitting(StatementContext context) {
        return new Fitting(context.variable(SystemVariable.ENABLE_INSERT_STRICT), context.now(), null);
    }

    static void requireWidth(String source, int values, List<?> columns, Position position) {
        if (values != columns.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "Column count doesn't match value count: %s gives %d, and the statement fills %d"
                            .formatted(source, values, columns.size()),
                    position,
                    "Give one value for each column, or list the columns after the table's name.");
        }
    }

    static boolean isBare(Query query) {
        return query.with().isEmpty()
                && query.orderBy().isEmpty()
                && query.limit().equals(Limit.NONE);
    }

    static List<Column> columns(Table table, List<Identifier> names) {
        TableDefinition definition = table.definition();
        return names.isEmpty()
                ? definition.columns()
                : ColumnList.resolve(names, definition.model()::column, table.toString(), definition::columnNames);
    }
}

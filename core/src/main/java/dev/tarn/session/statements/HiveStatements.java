package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.lake.hive.ForeignTable.Kind;
import dev.tarn.lake.hive.HiveText;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The statements about a table of Hive's kind that exists. Where Doris tables share one, the name decides. */
final class HiveStatements {
    interface Handler<S> {
        Result run(S statement, ForeignTable table, StatementContext context);
    }

    private HiveStatements() {}

    static <S extends Statement> BiFunction<S, StatementContext, Result> byName(
            Function<S, Name> name, Handler<S> foreign, BiFunction<S, StatementContext, Result> other) {
        return (statement, context) -> context.foreign()
                .find(name.apply(statement))
                .map(table -> foreign.run(statement, table, context))
                .orElseGet(() -> other.apply(statement, context));
    }

    static Result insert(Statement.Insert insert, ForeignTable table, StatementContext context) {
        if (table.kind() == Kind.ICEBERG || table.kind() == Kind.LINK) {
            return table.kind() == Kind.LINK
                    ? insertThrough(insert, table, context)
                    : IcebergInsert.run(insert, context);
        }
        requireFiles(table, "INSERT");
        String refused = context.session().transaction() != null
                ? "inside a transaction"
                : insert.label() != null || insert.branch() != null
                        ? "with a label or a branch"
                        : insert.partitions().isEmpty() ? "" : "with PARTITION (…)";
        if (!refused.isEmpty()) {
            throw TarnException.unsupported(
                    "Writing a Hive table " + refused,
                    insert.position(),
                    "Use a plain INSERT; the rows' values choose their partitions.");
        }
        List<Field> all = table.fields();
        List<Field> columns =
                insert.columns().isEmpty() ? all : ColumnList.resolve(insert.columns(), all, table.toString());
        return Result.affected(context.foreign()
                .lake()
                .insert(table, rows(insert.query(), columns, context), insert.mode() != Statement.Insert.Mode.APPEND));
    }

    private static RowSource rows(Query query, List<Field> columns, StatementContext context) {
        if (query.body() instanceof QueryBody.Values values && InsertStatement.isBare(query)) {
            // The writer checks lengths, in characters.
            return IcebergInsert.values(
                    values.rows(),
                    columns.stream()
                            .map(column -> column.type().isText() ? new Field(column.name(), DataType.STRING) : column)
                            .toList(),
                    context);
        }
        RowSource rows = WrittenQuery.local(query, "INSERT … SELECT into a Hive table", context)
                .source();
        InsertStatement.requireWidth("the query", rows.fields().size(), columns, query.position());
        List<Field> named = IntStream.range(0, columns.size())
                .mapToObj(i ->
                        new Field(columns.get(i).name(), rows.fields().get(i).type()))
                .toList();
        return new RowSource(rows.sql(), named, rows.estimatedRows());
    }

    private static Result insertThrough(Statement.Insert insert, ForeignTable link, StatementContext context) {
        Name name = new Name(insert.table().position(), link.target());
        context.access().table(Privilege.LOAD, name);
        ForeignTable target = context.foreign()
                .find(name)
                .filter(found -> found.kind() != Kind.LINK)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.UNKNOWN_TABLE,
                        "The table " + link + " stands for " + name + ", which is gone",
                        "Drop it, and create it again."));
        List<Identifier> columns = !insert.columns().isEmpty()
                ? insert.columns()
                : link.fields().stream()
                        .map(field -> new Identifier(insert.position(), field.name()))
                        .toList();
        return insert(
                new Statement.Insert(
                        insert.position(),
                        name,
                        insert.branch(),
                        insert.partitions(),
                        insert.label(),
                        columns,
                        insert.query(),
                        insert.mode()),
                target,
                context);
    }

    /** There is no recycle bin for it. As in Hive, only a managed table's files go with it. */
    static Result dropTable(Statement.DropTable drop, ForeignTable table, StatementContext context) {
        requireView(false, table, drop.name());
        context.catalog().hive().tables().drop(table.name(), true);
        return Result.ok();
    }

    static Result dropView(Statement.DropView drop, ForeignTable view, StatementContext context) {
        requireView(true, view, drop.name());
        context.catalog().hive().tables().drop(view.name(), false);
        return Result.ok();
    }

    static Result repair(Statement.RepairTable repair, StatementContext context) {
        Optional<ForeignTable> table = context.foreign().find(repair.table());
        if (table.isEmpty()) {
            throw TarnException.unsupported(
                    "MSCK REPAIR of " + context.names().relation(repair.table()).qualifiedName()
                            + ", which is Tarn's own,",
                    repair.position(),
                    "It is for Hive tables.");
        }
        requireFiles(table.get(), "MSCK REPAIR");
        return new Listing<List<String>>()
                .text("Partition", change -> change.get(0))
                .text("Change", change -> change.get(1))
                .show(context.foreign().lake().repair(table.get(), repair.adds(), repair.drops()));
    }

    static Result partitions(Statement.ShowPartitions show, ForeignTable table, StatementContext context) {
        requireFiles(table, "SHOW PARTITIONS");
        List<String> names = show.temporary()
                ? List.of()
                : List.copyOf(context.foreign().lake().partitions(table).keySet());
        return new Listing<String>().text("Partition", name -> name).show(names, show.filter(), context);
    }

    static Result showCreate(Statement.ShowCreateTable show, ForeignTable table, StatementContext context) {
        if (table.kind() == Kind.VIEW) {
            context.access().table(Privilege.SHOW_VIEW, show.table());
            return showCreateView(new Statement.ShowCreateView(show.position(), show.table()), table, context);
        }
        List<String> keys = context.foreign()
                .readableIceberg(table)
                .map(IcebergTable::partitionKeys)
                .orElseGet(() -> table.partitionColumns().stream()
                        .map(key -> Names.quote(key.name()))
                        .toList());
        return new Listing<ForeignTable>()
                .text("Table", shown -> shown.name().name())
                .column(
                        "Create Table",
                        DataType.STRING,
                        shown -> HiveText.createTable(shown, context.foreign().columns(shown), keys))
                .show(List.of(table));
    }

    static Result showCreateView(Statement.ShowCreateView show, ForeignTable view, StatementContext context) {
        requireView(true, view, show.view());
        return ViewStatements.showCreate(
                view.name().name(), context.foreign().columns(view), view.comment(), view.query());
    }

    private static void requireView(boolean wanted, ForeignTable table, Name name) {
        if (wanted != (table.kind() == Kind.VIEW)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + name + (wanted ? "' is a table, not a view" : "' is a view, not a table"),
                    name.position(),
                    wanted ? "Name a view." : "Use DROP VIEW.");
        }
    }

    private static void requireFiles(ForeignTable table, String statement) {
        if (!table.isOfFiles()) {
            throw TarnException.unsupported(
                    statement + " on " + table + ", which is no Hive table of files,",
                    null,
                    table.kind() == Kind.ICEBERG
                            ? "TABLE(table_partitions('" + table + "')) lists an Iceberg table's partitions."
                            : "Name the table behind it.");
        }
    }
}

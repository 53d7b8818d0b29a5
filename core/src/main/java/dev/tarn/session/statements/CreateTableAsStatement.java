package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.NewTable;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.Load;
import dev.tarn.write.StagedWrite;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Doris's CREATE TABLE … AS. The table and its rows appear in one commit. */
final class CreateTableAsStatement {
    private CreateTableAsStatement() {}

    static Result run(Statement.CreateTableAs create, StatementContext context) {
        if (ExternalTableStatement.takes(create.clauses())) {
            return ExternalTableStatement.run(create, context);
        }
        Database database = context.names().databaseOf(create.name());
        refuseLakeClauses(create);
        String name = create.name().last();
        if (database.relation(name).isPresent()) {
            if (create.ifNotExists()) {
                return Result.ok();
            }
            throw new TarnException(
                    ErrorCode.TABLE_EXISTS,
                    "Table '" + name + "' already exists",
                    create.name().position(),
                    "Drop it, choose another name, or add rows to it with INSERT.");
        }
        WrittenQuery source = WrittenQuery.of(create.query(), context);
        RowSource rows = source.rows();
        NewTable table = TableTranslation.define(create, rows.fields(), TableStatements.rules(context));
        Table draft = context.catalog().draftTable(database, name, table.definition(), table.partitions());
        ColumnMapping columns = ColumnMapping.inOrder(draft, table.definition().columns());
        Load load = new Load(rows, columns, draft.partitions(), InsertStatement.fitting(context));
        try (StagedWrite write = source.stage(context.writer(), draft, load)) {
            Map<Long, Partition> partitions = new TreeMap<>();
            Stream.concat(draft.partitions().stream(), write.partitions().stream())
                    .forEach(partition -> partitions.put(partition.id(), partition));
            write.commit(
                    change -> change.createTable(database, draft.withPartitions(List.copyOf(partitions.values()))));
            return Result.affected(write.rows());
        } catch (TarnException failure) {
            if (create.ifNotExists() && failure.code() == ErrorCode.TABLE_EXISTS) {
                return Result.ok();
            }
            throw failure;
        }
    }

    private static void refuseLakeClauses(Statement.CreateTableAs create) {
        List<String> clauses =
                create.orReplace() ? List.of("OR REPLACE") : create.lake().written();
        if (!clauses.isEmpty()) {
            throw TarnException.unsupported(
                    clauses.get(0) + " for a table in a database",
                    create.name().position(),
                    "To write files, start the name with a catalog, as in files."
                            + create.name().last() + ". A table takes PARTITION BY RANGE or LIST, and DISTRIBUTED BY.");
        }
    }
}

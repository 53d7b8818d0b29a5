package dev.tarn.session.statements;

import static dev.tarn.session.statements.Handlers.Effect.READS;
import static dev.tarn.session.statements.Handlers.Effect.RETIRES;
import static dev.tarn.session.statements.Handlers.Effect.WRITES;

import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * The handler of each statement. One that meets a stale snapshot is run again from the start, so it changes nothing
 * but through one commit.
 */
public final class Handlers {
    /** What a statement does to the warehouse. */
    public enum Effect {
        READS,
        WRITES,
        /** It leaves files for clean-up even when it succeeds. */
        RETIRES
    }

    /** A handler with its effect. Only the rows of one that READS may stream from the snapshot's files. */
    public record Entry(Effect effect, BiFunction<Statement, StatementContext, Result> handler) {
        public Result run(Statement statement, StatementContext context) {
            return handler.apply(statement, context);
        }
    }

    private static final Map<Class<?>, Entry> ENTRIES = new HashMap<>();

    static {
        add(Statement.Select.class, READS, QueryStatements::select);
        add(Statement.Explain.class, READS, QueryStatements::explain);
        add(Statement.Insert.class, WRITES, InsertStatement::run);
        add(Statement.CopyInto.class, WRITES, CopyIntoStatement::run);
        add(Statement.Use.class, READS, SessionStatements::use);
        add(Statement.SetVariables.class, READS, SessionStatements::set);
        add(Statement.ShowVariables.class, READS, SessionStatements::showVariables);
        add(Statement.CreateCatalog.class, WRITES, CatalogStatements::create);
        add(Statement.DropCatalog.class, WRITES, CatalogStatements::drop);
        add(Statement.ShowCatalogs.class, READS, CatalogStatements::show);
        add(Statement.CreateDatabase.class, WRITES, DatabaseStatements::create);
        add(Statement.DropDatabase.class, RETIRES, DatabaseStatements::drop);
        add(Statement.ShowDatabases.class, READS, DatabaseStatements::showDatabases);
        add(Statement.ShowTables.class, READS, DatabaseStatements::showTables);
        add(Statement.CreateTable.class, WRITES, TableStatements::create);
        add(Statement.CreateTableLike.class, WRITES, TableStatements::createLike);
        add(Statement.CreateTableAs.class, WRITES, LakeStatements.createAsOr(CreateTableAsStatement::run));
        add(Statement.AlterTable.class, RETIRES, AlterTableStatement::run);
        add(Statement.Truncate.class, RETIRES, TableStatements::truncate);
        add(Statement.DropTable.class, RETIRES, LakeStatements.dropOr(TableStatements::drop));
        add(Statement.Describe.class, READS, ShowTableStatements::describe);
        add(Statement.ShowIndexes.class, READS, ShowTableStatements::indexes);
        add(Statement.ShowPartitions.class, READS, ShowTableStatements::partitions);
        add(Statement.ShowTablets.class, READS, ShowTableStatements::tablets);
        add(Statement.ShowCreateTable.class, READS, ShowTableStatements::create);
        add(Statement.CreateView.class, WRITES, ViewStatements::create);
        add(Statement.AlterView.class, WRITES, ViewStatements::alter);
        add(Statement.DropView.class, RETIRES, ViewStatements::drop);
        add(Statement.ShowCreateView.class, READS, ViewStatements::showCreate);
    }

    private Handlers() {}

    public static Entry of(Statement statement) {
        return Objects.requireNonNull(
                ENTRIES.get(statement.getClass()), statement.getClass().getName());
    }

    private static <S extends Statement> void add(
            Class<S> kind, Effect effect, BiFunction<S, StatementContext, Result> handler) {
        ENTRIES.put(kind, new Entry(effect, (statement, context) -> handler.apply(kind.cast(statement), context)));
    }
}

package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.identifier;
import static dev.tarn.syntax.Terminals.name;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser.AccountContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AlterTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AlterViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BeginContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BuildIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CommentViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CopyIntoContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateCatalogContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateDatabaseContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateMaterializedViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DataStatementContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DescribeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropCatalogContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropDatabaseContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropFromTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.EndTransactionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExplainContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExportTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IcebergContext;
import dev.tarn.syntax.grammar.TarnSqlParser.InsertContext;
import dev.tarn.syntax.grammar.TarnSqlParser.KillContext;
import dev.tarn.syntax.grammar.TarnSqlParser.LoadDataContext;
import dev.tarn.syntax.grammar.TarnSqlParser.MetastoreContext;
import dev.tarn.syntax.grammar.TarnSqlParser.OptimizeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RecoverContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RenameDatabaseContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ReplaceContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetVariablesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowContext;
import dev.tarn.syntax.grammar.TarnSqlParser.StorageContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TruncateContext;
import dev.tarn.syntax.grammar.TarnSqlParser.UseContext;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.TarnException;
import java.util.Map;

/** Builds the short statements, and hands the others to the builder of their family. */
final class StatementBuilder extends TarnSqlBaseVisitor<Statement> {
    private final Terminals terminals;
    private final QueryBuilder queries;

    StatementBuilder(Terminals terminals) {
        this.terminals = terminals;
        queries = new QueryBuilder(terminals);
    }

    @Override
    public Statement visitDataStatement(DataStatementContext data) {
        if (data.createTable() != null) {
            return new TableBuilder(terminals, queries).create(data.createTable());
        }
        if (data.update() != null) {
            return new RowChangeBuilder(terminals, queries, data.with()).update(data.update());
        }
        if (data.delete() != null) {
            return new RowChangeBuilder(terminals, queries, data.with()).delete(data.delete());
        }
        if (data.merge() != null) {
            return new RowChangeBuilder(terminals, queries, data.with()).merge(data.merge());
        }
        if (data.insertFiles() != null) {
            return new ExportBuilder(terminals, queries).insert(data.with(), data.insertFiles());
        }
        InsertContext insert = data.insert();
        if (insert == null) {
            Query query = queries.with(data.with(), queries.ordered(data.orderedQuery()));
            return data.outfile() == null
                    ? new Statement.Select(position(data), query)
                    : new ExportBuilder(terminals, queries).outfile(query, data.outfile());
        }
        return new Statement.Insert(
                position(data),
                name(insert.tableName()),
                RecoveryBuilder.version(insert.version(), terminals),
                Terminals.partitionNames(insert.partitionNames()),
                insert.label == null ? null : identifier(insert.label),
                Terminals.identifiers(insert.identifierList()),
                queries.with(data.with(), queries.query(insert.query())),
                mode(insert));
    }

    private static Statement.Insert.Mode mode(InsertContext insert) {
        if (insert.OVERWRITE() == null && insert.STAR() != null) {
            throw SyntaxErrors.error(
                    "PARTITION (*) is only for INSERT OVERWRITE",
                    position(insert.STAR().getSymbol()),
                    "Remove it.");
        }
        if (insert.OVERWRITE() == null) {
            return Statement.Insert.Mode.APPEND;
        }
        return insert.STAR() == null ? Statement.Insert.Mode.OVERWRITE : Statement.Insert.Mode.OVERWRITE_FILLED;
    }

    @Override
    public Statement visitRecover(RecoverContext recover) {
        return RecoveryBuilder.statement(
                recover.recovery(),
                terminals,
                new ShowBuilder(position(recover), terminals, queries.expressions())::filter);
    }

    @Override
    public Statement visitStorage(StorageContext storage) {
        ShowBuilder shows = new ShowBuilder(position(storage), terminals, queries.expressions());
        return new StorageBuilder(terminals, shows::filter).visit(storage.storageStatement());
    }

    @Override
    public Statement visitReplace(ReplaceContext replace) {
        Name table = name(replace.tableName());
        boolean force = !replace.FORCE().isEmpty();
        Map<String, String> properties = terminals.properties(Terminals.entries(replace.properties()));
        if (replace.identifier() != null) {
            return new Statement.ReplaceTable(
                    position(replace), table, identifier(replace.identifier()), force, properties);
        }
        return new Statement.ReplacePartitions(
                position(replace),
                table,
                Terminals.partitionNames(replace.partitionNames(0)),
                Terminals.partitionNames(replace.partitionNames(1)),
                force,
                properties);
    }

    @Override
    public Statement visitExplain(ExplainContext explain) {
        Statement subject = visitDataStatement(explain.dataStatement());
        if (subject instanceof Statement.CreateTable || subject instanceof Statement.CreateTableLike) {
            throw TarnException.unsupported("EXPLAIN of CREATE TABLE without a query", position(explain), "");
        }
        return new Statement.Explain(
                position(explain),
                !explain.ANALYZE().isEmpty(),
                !explain.VERBOSE().isEmpty(),
                subject);
    }

    @Override
    public Statement visitDescribe(DescribeContext describe) {
        return new Statement.Describe(position(describe), name(describe.tableName()), describe.ALL() != null);
    }

    @Override
    public Statement visitShow(ShowContext show) {
        return new ShowBuilder(position(show), terminals, queries.expressions()).visit(show.showSubject());
    }

    @Override
    public Statement visitMetastore(MetastoreContext metastore) {
        return new MetastoreBuilder(terminals, queries.expressions()).visit(metastore.metastoreStatement());
    }

    @Override
    public Statement visitBegin(BeginContext begin) {
        return new Statement.Begin(position(begin));
    }

    @Override
    public Statement visitEndTransaction(EndTransactionContext end) {
        return end.COMMIT() != null ? new Statement.Commit(position(end)) : new Statement.Rollback(position(end));
    }

    @Override
    public Statement visitIceberg(IcebergContext iceberg) {
        return new IcebergBuilder(terminals, queries.expressions()).statement(iceberg.icebergStatement());
    }

    @Override
    public Statement visitOptimize(OptimizeContext optimize) {
        if (optimize.rewrite().getChildCount() > 0) {
            if (optimize.partitionNames() != null) {
                throw SyntaxErrors.error(
                        "Named partitions do not go with the clauses for Iceberg tables",
                        position(optimize.partitionNames()),
                        "Use FOR PARTITIONS.");
            }
            return new IcebergBuilder(terminals, queries.expressions())
                    .rewrite(optimize.rewrite(), name(optimize.tableName()));
        }
        return new Statement.Optimize(
                position(optimize), name(optimize.tableName()), Terminals.partitionNames(optimize.partitionNames()));
    }

    @Override
    public Statement visitExportTable(ExportTableContext export) {
        return new ExportBuilder(terminals, queries).export(export);
    }

    @Override
    public Statement visitUse(UseContext use) {
        return new Statement.Use(position(use), name(use.qualifiedName()));
    }

    @Override
    public Statement visitSetVariables(SetVariablesContext set) {
        return new SetBuilder(queries.expressions()).build(set);
    }

    @Override
    public Statement visitAccount(AccountContext account) {
        return new AccountBuilder(terminals).visit(account.accountStatement());
    }

    @Override
    public Statement visitKill(KillContext kill) {
        return new Statement.Kill(
                position(kill),
                kill.QUERY() != null,
                Terminals.count(kill.INTEGER().getSymbol()));
    }

    @Override
    public Statement visitCreateCatalog(CreateCatalogContext create) {
        return new Statement.CreateCatalog(
                position(create),
                identifier(create.identifier()),
                create.ifNotExists() != null,
                terminals.comment(create.comment()),
                terminals.properties(create.properties()));
    }

    @Override
    public Statement visitDropCatalog(DropCatalogContext drop) {
        return new Statement.DropCatalog(position(drop), identifier(drop.identifier()), drop.ifExists() != null);
    }

    @Override
    public Statement visitCreateDatabase(CreateDatabaseContext create) {
        return new Statement.CreateDatabase(
                position(create),
                name(create.qualifiedName()),
                create.ifNotExists() != null,
                terminals.properties(create.properties()));
    }

    @Override
    public Statement visitDropDatabase(DropDatabaseContext drop) {
        return new Statement.DropDatabase(
                position(drop), name(drop.qualifiedName()), drop.ifExists() != null, drop.FORCE() != null);
    }

    @Override
    public Statement visitRenameDatabase(RenameDatabaseContext rename) {
        return new Statement.RenameDatabase(
                position(rename), name(rename.qualifiedName()), identifier(rename.identifier()));
    }

    @Override
    public Statement visitCreateIndex(CreateIndexContext create) {
        return new DefinitionBuilder(terminals, queries).createIndex(create);
    }

    @Override
    public Statement visitBuildIndex(BuildIndexContext build) {
        return DefinitionBuilder.buildIndex(build);
    }

    @Override
    public Statement visitCreateMaterializedView(CreateMaterializedViewContext create) {
        return new DefinitionBuilder(terminals, queries).createView(create);
    }

    @Override
    public Statement visitDropFromTable(DropFromTableContext drop) {
        return new DefinitionBuilder(terminals, queries).drop(drop);
    }

    @Override
    public Statement visitAlterTable(AlterTableContext alter) {
        return new DefinitionBuilder(terminals, queries).alter(alter);
    }

    @Override
    public Statement visitTruncate(TruncateContext truncate) {
        return new Statement.Truncate(
                position(truncate),
                name(truncate.tableName()),
                Terminals.partitionNames(truncate.partitionNames()),
                truncate.FORCE() != null);
    }

    @Override
    public Statement visitDropTable(DropTableContext drop) {
        return new Statement.DropTable(
                position(drop), name(drop.tableName()), drop.ifExists() != null, drop.FORCE() != null);
    }

    @Override
    public Statement visitCreateView(CreateViewContext create) {
        return new ViewBuilder(terminals, queries).create(create);
    }

    @Override
    public Statement visitAlterView(AlterViewContext alter) {
        return new ViewBuilder(terminals, queries).alter(alter);
    }

    @Override
    public Statement visitCommentView(CommentViewContext alter) {
        return new Statement.CommentView(position(alter), name(alter.tableName()), terminals.comment(alter.comment()));
    }

    @Override
    public Statement visitDropView(DropViewContext drop) {
        return new Statement.DropView(position(drop), name(drop.tableName()), drop.ifExists() != null);
    }

    @Override
    public Statement visitCopyInto(CopyIntoContext copy) {
        return new LoadBuilder(terminals).copy(copy);
    }

    @Override
    public Statement visitLoadData(LoadDataContext load) {
        return new LoadBuilder(terminals).load(load);
    }
}

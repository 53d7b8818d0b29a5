package dev.tarn.session.statements;

import static dev.tarn.catalog.Privilege.ADMIN;
import static dev.tarn.catalog.Privilege.ALTER;
import static dev.tarn.catalog.Privilege.CREATE;
import static dev.tarn.catalog.Privilege.DROP;
import static dev.tarn.catalog.Privilege.GRANT;
import static dev.tarn.catalog.Privilege.LOAD;
import static dev.tarn.catalog.Privilege.SELECT;
import static dev.tarn.catalog.Privilege.SHOW_VIEW;
import static dev.tarn.session.access.Rule.anyone;
import static dev.tarn.session.access.Rule.global;
import static dev.tarn.session.access.Rule.inspects;
import static dev.tarn.session.access.Rule.onDatabase;
import static dev.tarn.session.access.Rule.onTable;
import static dev.tarn.session.statements.Handlers.Effect.READS;
import static dev.tarn.session.statements.Handlers.Effect.RETIRES;
import static dev.tarn.session.statements.Handlers.Effect.WRITES;

import dev.tarn.catalog.Privilege;
import dev.tarn.session.Result;
import dev.tarn.session.access.Rule;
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

    /** A handler with its effect and its rule. Only the rows of one that READS may stream from the snapshot's files. */
    public record Entry(Effect effect, Rule<Statement> rule, BiFunction<Statement, StatementContext, Result> handler) {
        public Result run(Statement statement, StatementContext context) {
            rule.check(statement, context.access());
            TransactionStatements.admit(statement, effect, context);
            SparkStatements.admit(statement, context);
            return handler.apply(statement, context);
        }
    }

    private static final Map<Class<?>, Entry> ENTRIES = new HashMap<>();

    static {
        add(Statement.Select.class, READS, anyone(), QueryStatements::select);
        add(Statement.Explain.class, READS, Rules::explain, QueryStatements::explain);
        add(
                Statement.Insert.class,
                WRITES,
                onTable(LOAD, Statement.Insert::table),
                HiveStatements.byName(
                        Statement.Insert::table,
                        HiveStatements::insert,
                        IcebergStatements.byName(Statement.Insert::table, IcebergInsert::run, InsertStatement::run)));
        add(
                Statement.CopyInto.class,
                WRITES,
                Rules::copyInto,
                IcebergStatements.byName(
                        Statement.CopyInto::table, CopyIntoStatement::intoIceberg, CopyIntoStatement::run));
        add(Statement.LoadData.class, WRITES, LoadStatements::check, LoadStatements::loadData);
        add(
                Statement.Update.class,
                WRITES,
                Rules::changeRows,
                IcebergStatements.byName(
                        update -> update.target().table().name(), IcebergChanges::update, UpdateStatement::run));
        add(
                Statement.Delete.class,
                WRITES,
                Rules::changeRows,
                IcebergStatements.byName(
                        delete -> delete.target().table().name(), IcebergChanges::delete, DeleteStatement::run));
        add(Statement.Merge.class, WRITES, Rules::changeRows, MergeStatement::run);
        add(
                Statement.Optimize.class,
                RETIRES,
                onTable(ALTER, Statement.Optimize::table),
                IcebergStatements.byName(
                        Statement.Optimize::table, IcebergStatements::optimize, TableStatements::optimize));
        add(Statement.Begin.class, READS, anyone(), TransactionStatements::begin);
        add(Statement.Commit.class, WRITES, anyone(), TransactionStatements::commit);
        add(Statement.Rollback.class, WRITES, anyone(), TransactionStatements::rollback);
        add(Statement.Use.class, READS, anyone(), SessionStatements::use);
        add(Statement.SetVariables.class, READS, Rules::set, SessionStatements::set);
        add(Statement.ShowVariables.class, READS, anyone(), SessionStatements::showVariables);
        add(Statement.CreateCatalog.class, WRITES, Rules::createCatalog, CatalogStatements::create);
        add(
                Statement.DropCatalog.class,
                WRITES,
                (drop, access) -> access.catalog(DROP, drop.name().text()),
                CatalogStatements::drop);
        add(Statement.Outfile.class, WRITES, OutfileStatements::mayWrite, OutfileStatements::outfile);
        add(Statement.InsertFiles.class, WRITES, OutfileStatements::mayInsert, OutfileStatements::insert);
        add(Statement.Export.class, WRITES, ExportStatements::mayExport, ExportStatements::export);
        add(Statement.ShowExport.class, READS, anyone(), ExportStatements::show);
        add(Statement.ShowCatalogs.class, READS, anyone(), CatalogStatements::show);
        add(
                Statement.CreateDatabase.class,
                WRITES,
                onDatabase(CREATE, Statement.CreateDatabase::name),
                DatabaseStatements::create);
        add(
                Statement.DropDatabase.class,
                RETIRES,
                onDatabase(DROP, Statement.DropDatabase::name),
                DatabaseStatements::drop);
        add(Statement.ShowDatabases.class, READS, anyone(), DatabaseStatements::showDatabases);
        add(Statement.ShowTables.class, READS, anyone(), DatabaseStatements::showTables);
        add(
                Statement.CreateTable.class,
                WRITES,
                onTable(CREATE, Statement.CreateTable::name),
                IcebergStatements::create);
        add(Statement.CreateTableLike.class, WRITES, Rules::createLike, TableStatements::createLike);
        add(
                Statement.CreateTableAs.class,
                WRITES,
                Rules::createAs,
                LakeStatements.createAsOr(CreateTableAsStatement::run));
        add(Statement.AlterTable.class, RETIRES, onTable(ALTER, Statement.AlterTable::name), AlterTableStatement::run);
        add(Statement.ChangeTable.class, RETIRES, ChangeTableStatement::check, ChangeTableStatement::run);
        add(Statement.RenameTable.class, WRITES, RenameStatements::checkTable, RenameStatements::table);
        add(Statement.RenameDatabase.class, WRITES, RenameStatements::checkDatabase, RenameStatements::database);
        add(Statement.BuildIndex.class, WRITES, onTable(ALTER, Statement.BuildIndex::table), IndexStatements::build);
        add(Statement.ShowBuildIndex.class, READS, anyone(), AlterListings::indexJobs);
        add(Statement.ShowAlterTable.class, READS, anyone(), AlterListings::jobs);
        add(
                Statement.ShowCreateMaterializedView.class,
                READS,
                inspects(Statement.ShowCreateMaterializedView::table),
                AlterListings::createView);
        add(Statement.ReplaceTable.class, RETIRES, ReplaceStatements::checkTables, ReplaceStatements::table);
        add(
                Statement.ReplacePartitions.class,
                RETIRES,
                onTable(ALTER, Statement.ReplacePartitions::table),
                ReplaceStatements::partitions);
        add(Statement.Recover.class, WRITES, RecoveryStatements::checkRecover, RecoveryStatements::recover);
        add(Statement.ShowRecycleBin.class, READS, global(ADMIN), RecoveryStatements::show);
        add(Statement.PurgeRecycled.class, RETIRES, global(ADMIN), RecoveryStatements::purge);
        add(
                Statement.RollbackTable.class,
                WRITES,
                onTable(LOAD, Statement.RollbackTable::table),
                IcebergStatements.byName(
                        Statement.RollbackTable::table, IcebergStatements::rollback, RecoveryStatements::rollback));
        add(Statement.Truncate.class, RETIRES, onTable(LOAD, Statement.Truncate::name), TableStatements::truncate);
        add(
                Statement.DropTable.class,
                RETIRES,
                onTable(DROP, Statement.DropTable::name),
                HiveStatements.byName(
                        Statement.DropTable::name,
                        HiveStatements::dropTable,
                        LakeStatements.dropOr(TableStatements::drop)));
        add(Statement.Describe.class, READS, Rules::describe, ShowTableStatements::describe);
        add(Statement.ShowIndexes.class, READS, anyone(), ShowTableStatements::indexes);
        add(
                Statement.ShowPartitions.class,
                READS,
                inspects(Statement.ShowPartitions::table),
                HiveStatements.byName(
                        Statement.ShowPartitions::table, HiveStatements::partitions, ShowTableStatements::partitions));
        add(Statement.ShowTablets.class, READS, global(ADMIN), ReplicaListings::tablets);
        add(
                Statement.ShowCreateTable.class,
                READS,
                Rules::showCreate,
                HiveStatements.byName(
                        Statement.ShowCreateTable::table, HiveStatements::showCreate, ShowTableStatements::create));
        add(Statement.CreateView.class, WRITES, Rules::createView, ViewStatements::create);
        add(Statement.AlterView.class, WRITES, onTable(ALTER, Statement.AlterView::name), ViewStatements::alter);
        add(
                Statement.CommentView.class,
                WRITES,
                onTable(ALTER, Statement.CommentView::name),
                ViewStatements::recomment);
        add(
                Statement.DropView.class,
                RETIRES,
                onTable(DROP, Statement.DropView::name),
                HiveStatements.byName(Statement.DropView::name, HiveStatements::dropView, ViewStatements::drop));
        add(
                Statement.ShowCreateView.class,
                READS,
                onTable(SHOW_VIEW, Statement.ShowCreateView::view),
                HiveStatements.byName(
                        Statement.ShowCreateView::view, HiveStatements::showCreateView, ViewStatements::showCreate));
    }

    // Accounts, and what tools ask about the server.
    static {
        add(Statement.CreateUser.class, WRITES, AccountRules::createUser, AccountStatements::createUser);
        add(Statement.AlterUser.class, WRITES, AccountRules::alterUser, AccountStatements::alterUser);
        add(Statement.DropUser.class, WRITES, AccountRules::dropUser, AccountStatements::dropUser);
        add(Statement.CreateRole.class, WRITES, global(GRANT), AccountStatements::createRole);
        add(Statement.DropRole.class, WRITES, AccountRules::dropRole, AccountStatements::dropRole);
        add(Statement.GrantPrivileges.class, WRITES, AccountRules::grantPrivileges, GrantStatements::privileges);
        add(Statement.GrantRoles.class, WRITES, AccountRules::grantRoles, GrantStatements::roles);
        add(Statement.ShowGrants.class, READS, AccountRules::showGrants, GrantListings::grants);
        add(Statement.ShowRoles.class, READS, global(GRANT), (show, context) -> GrantListings.roles(context));
        add(Statement.ShowColumns.class, READS, anyone(), ColumnTables::show);
        add(Statement.ShowTableStatus.class, READS, anyone(), DatabaseStatements::showTableStatus);
        add(Statement.ShowCreateDatabase.class, READS, anyone(), DatabaseStatements::showCreate);
        add(Statement.ShowFacts.class, READS, anyone(), ServerFacts::show);
        add(Statement.ShowNodes.class, READS, global(ADMIN), ServerFacts::nodes);
        add(Statement.ShowProcessList.class, READS, anyone(), ProcessStatements::show);
        // Only the handler can tell whose connection it is.
        add(Statement.Kill.class, READS, anyone(), ProcessStatements::kill);
    }

    // Hive's tables, statistics and functions.
    static {
        add(Statement.RepairTable.class, WRITES, onTable(ALTER, Statement.RepairTable::table), HiveStatements::repair);
        add(Statement.Analyze.class, WRITES, StatisticsStatements::mayAnalyze, StatisticsStatements::analyze);
        add(
                Statement.AnalyzeDatabase.class,
                WRITES,
                StatisticsStatements::mayAnalyze,
                StatisticsStatements::analyzeDatabase);
        add(
                Statement.ShowColumnStats.class,
                READS,
                onTable(SELECT, show -> show.scope().table()),
                StatisticsStatements::show);
        add(
                Statement.SetColumnStats.class,
                WRITES,
                onTable(ALTER, set -> set.scope().table()),
                StatisticsStatements::set);
        add(
                Statement.DropStats.class,
                WRITES,
                onTable(ALTER, drop -> drop.scope().table()),
                StatisticsStatements::drop);
        add(Statement.CreateFunction.class, WRITES, FunctionStatements::mayChange, FunctionStatements::create);
        add(Statement.DropFunction.class, WRITES, FunctionStatements::mayChange, FunctionStatements::drop);
        add(Statement.ShowCreateFunction.class, READS, anyone(), FunctionStatements::showCreate);
        add(Statement.ShowFunctions.class, READS, anyone(), FunctionStatements::show);
    }

    // Backends, replicas and tiers.
    static {
        add(Statement.ChangeBackends.class, WRITES, global(Privilege.NODE), BackendStatements::run);
        add(Statement.ChangeTier.class, WRITES, global(ADMIN), TierStatements::run);
        add(Statement.ShowTiers.class, READS, global(ADMIN), TierStatements::show);
        add(
                Statement.ModifyPartitions.class,
                WRITES,
                onTable(ALTER, Statement.ModifyPartitions::table),
                PlacementStatements::modifyPartitions);
        add(Statement.ModifyColocationGroup.class, WRITES, global(ADMIN), PlacementStatements::modifyGroup);
        add(Statement.ShowReplicas.class, READS, global(ADMIN), ReplicaListings::replicas);
        add(Statement.ShowData.class, READS, ReplicaListings::checkData, ReplicaListings::data);
        add(Statement.RepairReplicas.class, RETIRES, global(ADMIN), PlacementStatements::repair);
    }

    // Iceberg tables.
    static {
        add(Statement.Rewrite.class, WRITES, onTable(ALTER, Statement.Rewrite::table), IcebergStatements::rewrite);
        add(Statement.Vacuum.class, WRITES, onTable(ALTER, Statement.Vacuum::table), IcebergStatements::vacuum);
        add(
                Statement.ChangeReference.class,
                WRITES,
                onTable(ALTER, Statement.ChangeReference::table),
                IcebergStatements::changeReference);
        add(
                Statement.ShowReferences.class,
                READS,
                onTable(SELECT, Statement.ShowReferences::table),
                IcebergStatements::showReferences);
    }

    private Handlers() {}

    public static Entry of(Statement statement) {
        return Objects.requireNonNull(
                ENTRIES.get(statement.getClass()), statement.getClass().getName());
    }

    private static <S extends Statement> void add(
            Class<S> kind, Effect effect, Rule<S> rule, BiFunction<S, StatementContext, Result> handler) {
        ENTRIES.put(
                kind,
                new Entry(
                        effect,
                        (statement, access) -> rule.check(kind.cast(statement), access),
                        (statement, context) -> handler.apply(kind.cast(statement), context)));
    }
}

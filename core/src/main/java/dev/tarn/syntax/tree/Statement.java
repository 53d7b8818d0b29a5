package dev.tarn.syntax.tree;

import dev.tarn.types.DataType;
import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole statement. */
public sealed interface Statement {
    Position position();

    record Select(Position position, Query query) implements Statement {}

    /** The subject is a query, an INSERT or a CREATE TABLE … AS. */
    record Explain(Position position, boolean analyze, boolean verbose, Statement subject) implements Statement {}

    record Use(Position position, Name database) implements Statement {}

    record SetVariables(Position position, List<Assignment> assignments) implements Statement {}

    /** A bare word given to a system variable, as in {@code SET autocommit = ON}, is a text literal. */
    record Assignment(Expression.Variable variable, Expression value) {}

    /** Without {@code queryOnly}, the whole connection. */
    record Kill(Position position, boolean queryOnly, long connection) implements Statement {}

    /** A change to users, roles or privileges. */
    sealed interface OfAccounts extends Statement {}

    record CreateUser(
            Position position,
            AccountClauses.UserName user,
            boolean ifNotExists,
            AccountClauses.@Nullable Password password,
            AccountClauses.@Nullable RoleName role,
            String comment)
            implements OfAccounts {}

    /** SET PASSWORD too. Without a user, it is the session's own. What is null stays as it is. */
    record AlterUser(
            Position position,
            AccountClauses.@Nullable UserName user,
            boolean ifExists,
            AccountClauses.@Nullable Password password,
            @Nullable String comment)
            implements OfAccounts {}

    record DropUser(Position position, AccountClauses.UserName user, boolean ifExists) implements OfAccounts {}

    record CreateRole(Position position, AccountClauses.RoleName role, boolean ifNotExists, String comment)
            implements OfAccounts {}

    record DropRole(Position position, AccountClauses.RoleName role, boolean ifExists) implements OfAccounts {}

    /** GRANT or REVOKE. Parts of the target may be {@code *}. */
    record GrantPrivileges(
            Position position,
            boolean revoke,
            List<AccountClauses.PrivilegeName> privileges,
            Name target,
            AccountClauses.Grantee grantee)
            implements OfAccounts {}

    record GrantRoles(
            Position position, boolean revoke, List<AccountClauses.RoleName> roles, AccountClauses.UserName user)
            implements OfAccounts {}

    /** Of all users, of the one named, or of the session's own. */
    record ShowGrants(Position position, boolean all, AccountClauses.@Nullable UserName user) implements Statement {}

    record ShowRoles(Position position) implements Statement {}

    record ShowColumns(Position position, boolean full, Name table, ShowFilter filter) implements Statement {}

    record ShowTableStatus(Position position, @Nullable Name database, ShowFilter filter) implements Statement {}

    record ShowCreateDatabase(Position position, Name database) implements Statement {}

    record ShowProcessList(Position position, boolean full) implements Statement {}

    /** SHOW FRONTENDS or SHOW BACKENDS. */
    record ShowNodes(Position position, boolean frontends) implements Statement {}

    /** A listing about the server that is the same for every user. */
    record ShowFacts(Position position, Subject subject, ShowFilter filter) implements Statement {
        public enum Subject {
            ENGINES,
            CHARSET,
            COLLATION,
            PLUGINS,
            PRIVILEGES,
            STATUS,
            WARNINGS,
            ERRORS,
            TRIGGERS,
            EVENTS,
            PROCEDURE,
            FUNCTION
        }
    }

    record CreateCatalog(
            Position position, Identifier name, boolean ifNotExists, String comment, Map<String, String> properties)
            implements Statement {}

    record DropCatalog(Position position, Identifier name, boolean ifExists) implements Statement {}

    record CreateDatabase(Position position, Name name, boolean ifNotExists, Map<String, String> properties)
            implements Statement {}

    record DropDatabase(Position position, Name name, boolean ifExists, boolean force) implements Statement {}

    record CreateTable(
            Position position,
            Name name,
            boolean ifNotExists,
            List<ColumnDefinition> columns,
            List<IndexDefinition> indexes,
            TableClauses clauses,
            LakeClauses lake)
            implements Statement {}

    /** Doris's form and Dremio's. What the name resolves to decides which it is, and so which clauses may be present. */
    record CreateTableAs(
            Position position,
            Name name,
            boolean orReplace,
            boolean ifNotExists,
            List<Identifier> columns,
            TableClauses clauses,
            LakeClauses lake,
            Query query)
            implements Statement {}

    /** WITH ROLLUP without a list means every rollup. */
    record CreateTableLike(
            Position position,
            Name name,
            boolean ifNotExists,
            boolean external,
            boolean temporary,
            Name source,
            boolean withRollup,
            List<Identifier> rollups)
            implements Statement {}

    record AlterTable(Position position, Name name, List<AlterAction> actions) implements Statement {}

    /** ALTER TABLE of a table's definition, and CREATE and DROP of its indexes and materialized views. */
    record ChangeTable(Position position, Name table, List<TableChange> changes) implements Statement {}

    /** With a partition, it is that which gets the name. */
    record RenameTable(
            Position position, Name table, @Nullable Identifier partition, Identifier newName) implements Statement {}

    record RenameDatabase(Position position, Name database, Identifier newName) implements Statement {}

    record ShowAlterTable(
            Position position, boolean rollups, @Nullable Name database, ShowFilter filter) implements Statement {}

    /** Without a name, it builds all the table's indexes. */
    record BuildIndex(Position position, @Nullable Identifier index, Name table, List<Identifier> partitions)
            implements Statement {}

    record ShowBuildIndex(Position position, @Nullable Name database, ShowFilter filter) implements Statement {}

    record ShowCreateMaterializedView(Position position, Identifier name, Name table) implements Statement {}

    /** Without partitions, the whole table. */
    record Truncate(Position position, Name name, List<Identifier> partitions, boolean force) implements Statement {}

    record DropTable(Position position, Name name, boolean ifExists, boolean force) implements Statement {}

    record CreateView(Position position, Name name, boolean orReplace, boolean ifNotExists, ViewDefinition definition)
            implements Statement {}

    record AlterView(Position position, Name name, ViewDefinition definition) implements Statement {}

    record CommentView(Position position, Name name, String comment) implements Statement {}

    record DropView(Position position, Name name, boolean ifExists) implements Statement {}

    /** A WITH before INSERT becomes part of the query. VALUES is a query whose body is {@link QueryBody.Values}. */
    record Insert(
            Position position,
            Name table,
            Relation.@Nullable Version branch,
            List<Identifier> partitions,
            @Nullable Identifier label,
            List<Identifier> columns,
            Query query,
            Mode mode)
            implements Statement {
        public enum Mode {
            APPEND,
            OVERWRITE,
            /** {@code PARTITION (*)}: only the partitions that get rows. */
            OVERWRITE_FILLED
        }
    }

    record ReplaceTable(Position position, Name table, Identifier other, boolean force, Map<String, String> properties)
            implements Statement {}

    record ReplacePartitions(
            Position position,
            Name table,
            List<Identifier> old,
            List<Identifier> temporary,
            boolean force,
            Map<String, String> properties)
            implements Statement {}

    /** {@code owner} is a partition's table. Without an id, it is the one dropped last. */
    record Recover(
            Position position,
            Kind kind,
            Name name,
            @Nullable Long id,
            String newName,
            Name owner) implements Statement {
        public enum Kind {
            DATABASE,
            TABLE,
            PARTITION
        }
    }

    record ShowRecycleBin(Position position, ShowFilter filter) implements Statement {}

    record PurgeRecycled(Position position, String idColumn, long id) implements Statement {}

    record RollbackTable(Position position, Name table, Relation.Version version) implements Statement {}

    /** {@code SET column = value}. The value may be {@link Expression.Default}. */
    record Setting(Expression.Column column, Expression value) {}

    /** The table that an UPDATE, DELETE or MERGE changes, and the WITH before the statement. */
    record Target(Relation.Table table, List<Query.CommonTable> with) {}

    /** A statement that reads rows of a table and changes them. */
    sealed interface RowChange extends Statement {
        Target target();
    }

    record Update(
            Position position,
            Target target,
            List<Setting> settings,
            @Nullable Relation from,
            @Nullable Expression where)
            implements RowChange {}

    record Delete(
            Position position,
            Target target,
            @Nullable Relation using,
            @Nullable Expression where) implements RowChange {}

    record Merge(Position position, Target target, Relation source, Expression on, List<MergeClause> clauses)
            implements RowChange {}

    /** An INSERT that lists no columns gives a value for each. Only an INSERT is for rows that do not match. */
    record MergeClause(
            Position position,
            Action action,
            @Nullable Expression condition,
            List<Expression.Column> columns,
            List<Expression> values) {
        public enum Action {
            UPDATE,
            DELETE,
            INSERT
        }
    }

    record Begin(Position position) implements Statement {}

    record Commit(Position position) implements Statement {}

    record Rollback(Position position) implements Statement {}

    record Optimize(Position position, Name table, List<Identifier> partitions) implements Statement {}

    /** {@code options} are named as Stream Load's headers are. */
    record LoadData(
            Position position,
            Name table,
            boolean local,
            String file,
            List<Identifier> partitions,
            LoadColumns columns,
            Map<String, String> options)
            implements Statement {}

    /** OPTIMIZE with the clauses that only an Iceberg table takes. Sizes are in bytes. */
    record Rewrite(
            Position position,
            Name table,
            boolean manifests,
            @Nullable Expression partitions,
            Map<Option, Long> options)
            implements Statement {
        public enum Option {
            TARGET_FILE_SIZE,
            MIN_FILE_SIZE,
            MAX_FILE_SIZE,
            MIN_INPUT_FILES;

            public boolean isSize() {
                return this != MIN_INPUT_FILES;
            }
        }
    }

    record Vacuum(
            Position position,
            Name table,
            @Nullable String olderThan,
            @Nullable Long retainLast) implements Statement {}

    /**
     * A change to a branch or a tag.
     *
     * @param lenient whether it has IF EXISTS or IF NOT EXISTS
     * @param target where the reference is to point; null is the main branch
     */
    record ChangeReference(
            Position position,
            Name table,
            Action action,
            Relation.Version reference,
            boolean lenient,
            Relation.@Nullable Version target)
            implements Statement {
        public enum Action {
            CREATE,
            REPLACE,
            ASSIGN,
            DROP,
            FAST_FORWARD
        }
    }

    record ShowReferences(Position position, Name table, boolean tags) implements Statement {}

    /** {@code location} is the text after FROM as typed, with its leading {@code @}. */
    record CopyInto(
            Position position,
            Name table,
            Relation.@Nullable Version branch,
            String location,
            List<String> files,
            @Nullable String regex,
            @Nullable String format,
            List<CopyOption> options)
            implements Statement {}

    /** The name is in upper case. Values have had their escapes decoded; only a list in parentheses gives several. */
    record CopyOption(Position position, String name, List<String> values) {}

    record Describe(Position position, Name table, boolean all) implements Statement {}

    record ShowVariables(Position position, boolean global, ShowFilter filter) implements Statement {}

    /** {@code query INTO OUTFILE}. */
    record Outfile(Position position, Query query, String path, String format, Map<String, String> properties)
            implements Statement {}

    /** {@code INSERT INTO s3(…)} or {@code local(…)}. */
    record InsertFiles(Position position, String function, Map<String, String> properties, Query query)
            implements Statement {}

    /** The properties include those after WITH S3. */
    record Export(
            Position position,
            Relation.Table table,
            @Nullable Expression where,
            String path,
            Map<String, String> properties)
            implements Statement {}

    record ShowExport(Position position, @Nullable Name database, ShowFilter filter) implements Statement {}

    record ShowCatalogs(Position position, ShowFilter filter) implements Statement {}

    record ShowDatabases(Position position, @Nullable Identifier catalog, ShowFilter filter) implements Statement {}

    record ShowTables(
            Position position, boolean full, @Nullable Name database, ShowFilter filter) implements Statement {}

    record ShowPartitions(Position position, Name table, boolean temporary, ShowFilter filter) implements Statement {}

    record ShowTablets(Position position, Name table, List<Identifier> partitions, ShowFilter filter)
            implements Statement {}

    /** MSCK REPAIR TABLE. */
    record RepairTable(Position position, Name table, boolean adds, boolean drops) implements Statement {}

    /** The columns and partitions that a statement on statistics names. An empty list of columns means all. */
    record StatisticsScope(Name table, List<Identifier> columns, List<Identifier> partitions) {}

    record Analyze(Position position, StatisticsScope scope) implements Statement {}

    record AnalyzeDatabase(Position position, Name database) implements Statement {}

    record ShowColumnStats(Position position, StatisticsScope scope, boolean allPartitions) implements Statement {}

    record DropStats(Position position, StatisticsScope scope) implements Statement {}

    record SetColumnStats(Position position, StatisticsScope scope, Map<String, String> figures) implements Statement {}

    /** {@code types} is null where the statement has no list of them. */
    record FunctionName(Name name, boolean global, @Nullable List<DataType> types) {}

    /** CREATE ALIAS FUNCTION. {@code text} is the body as it was typed, under {@code mode}. */
    record CreateFunction(
            Position position,
            FunctionName function,
            boolean ifNotExists,
            List<Identifier> parameters,
            Expression body,
            String text,
            SqlMode mode)
            implements Statement {}

    record DropFunction(Position position, FunctionName function, boolean ifExists) implements Statement {}

    record ShowCreateFunction(Position position, FunctionName function) implements Statement {}

    record ShowFunctions(
            Position position,
            boolean global,
            boolean full,
            boolean builtIn,
            @Nullable Name database,
            ShowFilter filter)
            implements Statement {}

    /** Each backend is a location or an id. */
    record ChangeBackends(Position position, Verb verb, List<Identifier> backends, Map<String, String> properties)
            implements Statement {
        /** DROPP is Doris's spelling of a drop that may lose data. CANCEL ends a decommission. */
        public enum Verb {
            ADD,
            MODIFY,
            DECOMMISSION,
            CANCEL,
            DROP,
            DROPP
        }
    }

    /** About a resource or a storage policy. {@code conditional} is IF EXISTS or IF NOT EXISTS. */
    record ChangeTier(
            Position position,
            Verb verb,
            boolean isPolicy,
            Identifier name,
            boolean conditional,
            Map<String, String> properties)
            implements Statement {
        public enum Verb {
            CREATE,
            ALTER,
            DROP
        }
    }

    record ShowTiers(Position position, boolean policies, ShowFilter filter) implements Statement {}

    /** No partitions stand for all. */
    record ModifyPartitions(Position position, Name table, List<Identifier> partitions, Map<String, String> properties)
            implements Statement {}

    record ModifyColocationGroup(Position position, Name group, Map<String, String> properties) implements Statement {}

    record ShowReplicas(
            Position position, boolean distribution, Name table, List<Identifier> partitions, ShowFilter filter)
            implements Statement {}

    record ShowData(Position position, @Nullable Name table) implements Statement {}

    /** Without a table, it is ADMIN REBALANCE DISK. */
    record RepairReplicas(Position position, @Nullable Name table, List<Identifier> partitions) implements Statement {}

    record ShowIndexes(Position position, Name table) implements Statement {}

    record ShowCreateTable(Position position, Name table) implements Statement {}

    record ShowCreateView(Position position, Name view) implements Statement {}
}

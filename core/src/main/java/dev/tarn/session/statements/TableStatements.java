package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.AutoBuckets;
import dev.tarn.schema.NameRules;
import dev.tarn.schema.NewTable;
import dev.tarn.schema.ReplicaPolicy;
import dev.tarn.schema.RollupRules;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableRules;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.Compaction;
import dev.tarn.write.CompactionPolicy;
import java.util.List;
import java.util.function.Consumer;

/** CREATE TABLE, CREATE TABLE LIKE, TRUNCATE and DROP TABLE. */
final class TableStatements {
    private TableStatements() {}

    /** The table rules, for this warehouse's backends and this session's time zone. */
    static TableRules rules(StatementContext context) {
        List<ReplicaPolicy.Offer> backends = context.snapshot().backends().stream()
                .filter(backend -> !backend.leaving())
                .map(backend -> new ReplicaPolicy.Offer(backend.tag(), backend.medium()))
                .toList();
        int forced = context.variable(SystemVariable.FORCE_REPLICATION_NUM).intValue();
        return new TableRules(
                new ReplicaPolicy(backends, forced),
                new AutoBuckets(context.catalog().storage().freeBytes()),
                context.now());
    }

    static Result create(Statement.CreateTable create, StatementContext context) {
        return store(create.name(), TableTranslation.define(create, rules(context)), create.ifNotExists(), context);
    }

    static Result createLike(Statement.CreateTableLike like, StatementContext context) {
        NameRules.checkTable(TableTranslation.word(like.name()));
        Table source = context.names().table(like.source());
        TableTranslation.refuseTableKind(like.external(), like.temporary(), like.position());
        TableDefinition definition = like.withRollup() && like.rollups().isEmpty()
                ? source.definition()
                : new RollupRules(source.name(), source.definition()).keep(TableTranslation.words(like.rollups()));
        new RollupRules(source.name(), definition).checkFree(TableTranslation.word(like.name()));
        NewTable copy = new NewTable(
                definition,
                source.regularPartitions().stream().map(Partition::definition).toList());
        return store(like.name(), copy.named(like.name().last()), like.ifNotExists(), context);
    }

    static Result truncate(Statement.Truncate truncate, StatementContext context) {
        Table table = context.names().table(truncate.name());
        List<Partition> partitions = Namespace.partitions(table, truncate.partitions());
        if (truncate.force()) {
            context.catalog().commit(change -> change.truncate(table, partitions));
        } else {
            // The rows stay in the table's history.
            Consumer<TableEdit> empty = edit -> Namespace.partitions(edit.table(), truncate.partitions())
                    .forEach(partition -> partition.allFiles().forEach(edit::retire));
            context.catalog().writes().commit(table, empty, change -> {}, context.engine()::checkNotCancelled);
        }
        return Result.ok();
    }

    static Result drop(Statement.DropTable drop, StatementContext context) {
        if (drop.ifExists() && context.names().find(drop.name()).isEmpty()) {
            return Result.ok();
        }
        Relation relation = context.names().relation(drop.name());
        if (!(relation instanceof Table table)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + drop.name() + "' is a view, not a table",
                    drop.name().position(),
                    "Use DROP VIEW.");
        }
        Database database = context.names().databaseOf(drop.name());
        context.catalog().commit(change -> drop(change, database, table, drop.force()));
        return Result.ok();
    }

    static void drop(Change change, Database database, Table table, boolean force) {
        if (force) {
            change.drop(table);
        } else {
            change.recycleBin().addTable(database, table);
        }
    }

    private static Result store(Name name, NewTable table, boolean ifNotExists, StatementContext context) {
        Database database = context.names().databaseOf(name);
        context.catalog().commit(change -> {
            if (!ifNotExists || !change.hasRelation(database, name.last())) {
                change.createTable(database, name.last(), table.definition(), table.partitions());
            }
        });
        return Result.ok();
    }

    static Result optimize(Statement.Optimize optimize, StatementContext context) {
        Table table = context.names().table(optimize.table());
        Compaction compaction = new Compaction(context.catalog(), context.engine(), CompactionPolicy.THOROUGH);
        if (!compaction.run(table, Namespace.partitions(table, optimize.partitions()), () -> true)) {
            throw new TarnException(
                    ErrorCode.CONFLICT,
                    "An open transaction has written to " + table,
                    optimize.position(),
                    "Run OPTIMIZE TABLE after it has ended.");
        }
        return Result.ok();
    }
}

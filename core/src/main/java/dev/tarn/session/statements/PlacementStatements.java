package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.ColocationGroup;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Replicas;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.PropertyDraft;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableRules;
import dev.tarn.schema.Word;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.Mover;
import java.util.List;

/** The statements that change where existing partitions belong, and those that have them moved there at once. */
final class PlacementStatements {
    private static final List<String> OF_GROUP = List.of("replication_num", "replication_allocation");

    private PlacementStatements() {}

    static Result modifyPartitions(Statement.ModifyPartitions statement, StatementContext context) {
        Table table = context.names().table(statement.table());
        TableRules rules = TableStatements.rules(context);
        Word name = TableTranslation.word(statement.table());
        List<PropertyDraft> stated = TableTranslation.properties(statement.properties(), statement.position());
        List<Partition> partitions = Namespace.partitions(table, statement.partitions());
        context.catalog()
                .commit(change -> partitions.forEach(partition -> change.alterations()
                        .define(
                                table,
                                partition,
                                rules.setProperties(name, table.definition(), partition.definition(), stated))));
        context.catalog().replicas().request();
        return Result.ok();
    }

    /** A group's tables must agree after every commit, so they change in one. */
    static Result modifyGroup(Statement.ModifyColocationGroup statement, StatementContext context) {
        StatedProperties.of(statement.properties(), OF_GROUP, statement.position());
        Replicas replicas = context.catalog().replicas();
        List<Long> members = replicas.members(ColocationGroup.in(
                context.names().databaseOf(statement.group()).id(),
                statement.group().last()));
        if (members.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "No table is in the colocation group '" + statement.group() + "'",
                    statement.position(),
                    "Give the name as it stands in colocate_with.");
        }
        List<Table> tables = members.stream()
                .flatMap(id -> replicas.table(id).in(context.snapshot()).stream())
                .toList();
        List<PropertyDraft> stated = TableTranslation.properties(statement.properties(), statement.position());
        TableRules rules = TableStatements.rules(context);
        context.catalog()
                .commit(change -> tables.forEach(table -> {
                    Table changed = table.defined(
                            rules.setProperties(TableTranslation.word(statement.group()), table.definition(), stated),
                            table.schemaVersion());
                    change.alterations().define(changed);
                    follow(table.definition(), changed, stated, change, context);
                }));
        return Result.ok();
    }

    /** Has the partitions follow the properties that were set on their table, in the same commit. */
    static void follow(
            TableDefinition before,
            Table changed,
            List<PropertyDraft> stated,
            Change change,
            StatementContext context) {
        for (Partition partition : stated.isEmpty() ? List.<Partition>of() : changed.partitions()) {
            change.alterations()
                    .define(
                            changed,
                            partition,
                            TableRules.follow(partition.definition(), before, changed.definition(), stated));
        }
        if (!stated.isEmpty() && context.catalog().storage().sites().size() > 1) {
            context.catalog().replicas().request();
        }
    }

    static Result repair(Statement.RepairReplicas statement, StatementContext context) {
        Name name = statement.table();
        if (name == null) {
            Mover.rebalance(context.catalog(), context.engine());
        } else {
            Table table = context.names().table(name);
            Mover.repair(
                    context.catalog(), context.engine(), table, Namespace.partitions(table, statement.partitions()));
        }
        return Result.ok();
    }
}

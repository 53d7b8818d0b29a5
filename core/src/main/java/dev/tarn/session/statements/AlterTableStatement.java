package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.DynamicPartitions;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionPlan;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.AlterAction;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** ADD PARTITION and DROP PARTITION. Each change sees those before it, and all are committed together. */
final class AlterTableStatement {
    private AlterTableStatement() {}

    static Result run(Statement.AlterTable alter, StatementContext context) {
        Table table = context.names().table(alter.name());
        PartitionPlan plan = plan(alter.name(), table, context);
        Map<String, Partition> remaining = new HashMap<>();
        table.partitions().forEach(partition -> remaining.put(Names.fold(partition.name()), partition));
        List<Partition> recycled = new ArrayList<>();
        List<Partition> forced = new ArrayList<>();
        for (AlterAction action : alter.actions()) {
            if (action instanceof AlterAction.AddPartition add) {
                checkManual(table, add.temporary(), add.position());
                plan.add(
                        PartitionTranslation.partition(add.partition()),
                        TableTranslation.distribution(add.distribution()),
                        add.temporary());
                continue;
            }
            AlterAction.DropPartition drop = (AlterAction.DropPartition) action;
            checkManual(table, drop.temporary(), drop.position());
            Partition partition = remaining.get(Names.fold(drop.name().text()));
            if (partition != null && partition.definition().isTemporary() == drop.temporary()) {
                remaining.remove(Names.fold(partition.name()));
                plan.drop(partition.definition());
                (drop.force() || drop.temporary() ? forced : recycled).add(partition);
            } else if (!drop.ifExists()) {
                throw Namespace.unknownPartition(table, drop.name());
            }
        }
        List<PartitionDefinition> added = plan.finish();
        Consumer<Change> changes = change -> {
            drop(change, table, recycled, false);
            drop(change, table, forced, true);
            change.addPartitions(table, added);
            change.requireEveryReplica();
        };
        List<PartitionDefinition> regular =
                added.stream().filter(partition -> !partition.isTemporary()).toList();
        if (!regular.isEmpty()) {
            context.writer().repartition(table, Partition.regular(List.copyOf(remaining.values())), regular, changes);
        } else if (!recycled.isEmpty() || !forced.isEmpty() || !added.isEmpty()) {
            context.catalog().commit(changes);
        }
        return Result.ok();
    }

    static PartitionPlan plan(Name name, Table table, StatementContext context) {
        return TableStatements.rules(context)
                .alter(TableTranslation.word(name), table.definition(), table.partitionDefinitions());
    }

    static void drop(Change change, Table table, List<Partition> partitions, boolean force) {
        if (force) {
            change.dropPartitions(table, partitions);
        } else {
            change.recycleBin().addPartitions(table, partitions);
        }
    }

    private static void checkManual(Table table, boolean temporary, Position position) {
        if (!temporary && DynamicPartitions.isEnabled(table.definition())) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "Cannot add/drop partition on a Dynamic Partition Table",
                    position,
                    "First run ALTER TABLE … SET (\"dynamic_partition.enable\" = \"false\").");
        }
    }
}

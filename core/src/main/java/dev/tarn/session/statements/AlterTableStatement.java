package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionPlan;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.AlterAction;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** ALTER TABLE. Each change sees those before it, and all are committed together. */
final class AlterTableStatement {
    private AlterTableStatement() {}

    static Result run(Statement.AlterTable alter, StatementContext context) {
        Table table = context.names().table(alter.name());
        PartitionPlan plan = TableStatements.rules(context)
                .alter(TableTranslation.word(alter.name()), table.definition(), table.partitionDefinitions());
        Map<String, Partition> remaining = new HashMap<>();
        table.partitions().forEach(partition -> remaining.put(Names.fold(partition.name()), partition));
        List<Partition> dropped = new ArrayList<>();
        for (AlterAction action : alter.actions()) {
            if (action instanceof AlterAction.AddPartition add) {
                plan.add(
                        PartitionTranslation.partition(add.partition()),
                        TableTranslation.distribution(add.distribution()));
                continue;
            }
            AlterAction.DropPartition drop = (AlterAction.DropPartition) action;
            Partition partition = remaining.remove(Names.fold(drop.name().text()));
            if (partition != null) {
                plan.drop(partition.definition());
                dropped.add(partition);
            } else if (!drop.ifExists()) {
                throw Namespace.unknownPartition(table, drop.name());
            }
        }
        List<PartitionDefinition> added = plan.finish();
        if (!dropped.isEmpty() || !added.isEmpty()) {
            context.catalog().commit(change -> {
                change.dropPartitions(table, dropped);
                change.addPartitions(table, added);
            });
        }
        return Result.ok();
    }
}

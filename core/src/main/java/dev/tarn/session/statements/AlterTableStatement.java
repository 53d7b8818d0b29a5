package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.DynamicPartitions;
import dev.tarn.schema.PartitionBounds;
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
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        if (added.stream().anyMatch(partition -> !partition.isTemporary())) {
            checkDefaultPartition(table, remaining.values(), alter.position());
        }
        if (!recycled.isEmpty() || !forced.isEmpty() || !added.isEmpty()) {
            context.catalog().commit(change -> {
                drop(change, table, recycled, false);
                drop(change, table, forced, true);
                change.addPartitions(table, added);
            });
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

    /** Rows merge only within a partition, so a key that moved to a new one would be there twice. */
    private static void checkDefaultPartition(Table table, Collection<Partition> partitions, Position position) {
        for (Partition partition : partitions) {
            if (table.definition().model().merges()
                    && partition.definition().bounds() instanceof PartitionBounds.Listed listed
                    && listed.isDefault()
                    && partition.rows() > 0) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "The default partition '" + partition.name()
                                + "' has rows, whose keys a new partition could take again",
                        position,
                        "Copy them to another table, truncate that partition, add the new one, and insert them back.");
            }
        }
    }
}

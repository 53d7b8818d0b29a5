package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionExchange;
import dev.tarn.schema.PartitionPlan;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** REPLACE WITH TABLE and REPLACE PARTITION. Each takes effect at once, and moves no file. */
final class ReplaceStatements {
    private static final String SWAP = "swap";
    private static final String STRICT_RANGE = "strict_range";
    private static final String KEEP_NAMES = "use_temp_partition_name";

    private ReplaceStatements() {}

    /** Grants go by name, so rows that change names need the right to alter both. */
    static void checkTables(Statement.ReplaceTable replace, Access access) {
        access.table(Privilege.ALTER, replace.table());
        Name other = replace.table().sibling(replace.other().text());
        access.table(Privilege.ALTER, other);
        access.moveTable(other, replace.table());
        if (swaps(replace)) {
            access.moveTable(replace.table(), other);
        }
    }

    private static boolean swaps(Statement.ReplaceTable replace) {
        return flags(replace.properties(), Map.of(SWAP, true), replace.position())
                .test(SWAP);
    }

    static Result table(Statement.ReplaceTable replace, StatementContext context) {
        boolean swap = swaps(replace);
        Database database = context.names().databaseOf(replace.table());
        Table old = context.names().table(replace.table());
        Table other =
                context.names().table(replace.table().sibling(replace.other().text()));
        if (old.id() == other.id()) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "A table cannot replace itself",
                    replace.other().position(),
                    "Name another.");
        }
        context.catalog().commit(change -> {
            if (swap) {
                change.move(database, Map.of(old.name(), other, other.name(), old));
                return;
            }
            TableStatements.drop(change, database, old, replace.force());
            change.move(database, Map.of(old.name(), other));
        });
        return Result.ok();
    }

    static Result partitions(Statement.ReplacePartitions replace, StatementContext context) {
        Predicate<String> flags =
                flags(replace.properties(), Map.of(STRICT_RANGE, true, KEEP_NAMES, false), replace.position());
        Table table = context.names().table(replace.table());
        List<Partition> old = named(table, replace.old(), false);
        List<Partition> fresh = named(table, replace.temporary(), true);
        if (flags.test(STRICT_RANGE) && !PartitionExchange.coverAlike(definitions(old), definitions(fresh))) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "The temporary partitions do not cover the same values as those that they replace",
                    replace.position(),
                    "Give them the same bounds, or add PROPERTIES (\"strict_range\" = \"false\").");
        }
        PartitionPlan plan = AlterTableStatement.plan(replace.table(), table, context);
        Stream.concat(old.stream(), fresh.stream()).forEach(partition -> plan.drop(partition.definition()));
        boolean renames = !flags.test(KEEP_NAMES) && old.size() == fresh.size();
        List<PartitionDefinition> promoted = IntStream.range(0, fresh.size())
                .mapToObj(i -> fresh.get(i)
                        .definition()
                        .promoted((renames ? old : fresh).get(i).name()))
                .toList();
        promoted.forEach(partition -> plan.restore(partition, replace.position()));
        List<Partition> kept = new ArrayList<>(table.regularPartitions());
        kept.removeIf(partition -> old.stream().anyMatch(gone -> gone.id() == partition.id()));
        kept.addAll(fresh);
        context.writer().repartition(table, kept, List.of(), change -> {
            AlterTableStatement.drop(change, table, old, replace.force());
            change.exchangePartitions(table, fresh, promoted);
        });
        return Result.ok();
    }

    /** In the order given, which pairs old names with new rows. */
    private static List<Partition> named(Table table, List<Identifier> names, boolean temporary) {
        Map<Long, Partition> found = new LinkedHashMap<>();
        for (Identifier name : names) {
            Partition partition = table.partition(name.text())
                    .filter(candidate -> candidate.definition().isTemporary() == temporary)
                    .orElseThrow(() -> Namespace.unknownPartition(table, name));
            found.put(partition.id(), partition);
        }
        return List.copyOf(found.values());
    }

    private static List<PartitionDefinition> definitions(List<Partition> partitions) {
        return partitions.stream().map(Partition::definition).toList();
    }

    private static Predicate<String> flags(
            Map<String, String> given, Map<String, Boolean> defaults, Position position) {
        Map<String, Boolean> flags = new HashMap<>(defaults);
        given.forEach((name, value) -> {
            if (!defaults.containsKey(name)) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Unknown properties: '" + name + "'",
                        position,
                        Spelling.suggest(name, defaults.keySet(), "Remove it."));
            }
            if (!(Conversions.cast(value, DataType.STRING, DataType.BOOLEAN, ZoneOffset.UTC) instanceof Boolean flag)) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "'" + name + "' cannot be '" + value + "'",
                        position,
                        "Give true or false.");
            }
            flags.put(name, flag);
        });
        return name -> flags.getOrDefault(name, false);
    }
}

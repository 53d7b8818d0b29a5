package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Recycled;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.TimeTravel;
import dev.tarn.schema.NameRules;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.Word;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** RECOVER, the recycle bin's listing and purging, and ROLLBACK TABLE. */
final class RecoveryStatements {
    private static final Map<String, Recycled.Kind> ID_COLUMNS = Map.of(
            "dbid", Recycled.Kind.DATABASE, "tableid", Recycled.Kind.TABLE, "partitionid", Recycled.Kind.PARTITION);

    private RecoveryStatements() {}

    /** Grants go by name, so the old name and the new one both count. */
    static void checkRecover(Statement.Recover recover, Access access) {
        switch (recover.kind()) {
            case DATABASE -> {
                Stream.of(recover.name(), renamed(recover)).forEach(name -> {
                    access.database(Privilege.ALTER, name);
                    access.database(Privilege.CREATE, name);
                });
                access.moveDatabase(recover.name(), renamed(recover));
            }
            case TABLE -> {
                Stream.of(recover.name(), renamed(recover)).forEach(name -> {
                    access.table(Privilege.ALTER, name);
                    access.table(Privilege.CREATE, name);
                });
                access.moveTable(recover.name(), renamed(recover));
            }
            case PARTITION -> access.table(Privilege.ALTER, recover.owner());
        }
    }

    static Result recover(Statement.Recover recover, StatementContext context) {
        Word name = new Word(recover.newName(), recover.name().position());
        switch (recover.kind()) {
            case DATABASE -> {
                NameRules.checkDatabase(name);
                Recycled database = find(recover, 0, context);
                context.catalog().commit(change -> change.recycleBin().recoverDatabase(database, name.text()));
            }
            case TABLE -> {
                NameRules.checkTable(name);
                Database database = context.names().databaseOf(recover.name());
                Recycled table = find(recover, database.id(), context);
                context.catalog().commit(change -> change.recycleBin().recoverTable(table, database, name.text()));
            }
            case PARTITION -> recoverPartition(recover, name, context);
        }
        return Result.ok();
    }

    private static void recoverPartition(Statement.Recover recover, Word name, StatementContext context) {

        Table table = context.names().table(recover.owner());
        Recycled dropped = find(recover, table.id(), context);
        PartitionDefinition definition = context.catalog().recoverable(dropped, table, name.text());
        AlterTableStatement.plan(recover.owner(), table, context).restore(definition, name.position());
        context.writer()
                .repartition(
                        table,
                        table.regularPartitions(),
                        List.of(definition),
                        change -> change.recycleBin().recoverPartition(dropped, table, definition));
    }

    static Result show(Statement.ShowRecycleBin show, StatementContext context) {
        Map<Recycled.Kind, String> types = Map.of(
                Recycled.Kind.DATABASE, "Database", Recycled.Kind.TABLE, "Table", Recycled.Kind.PARTITION, "Partition");
        return new Listing<Recycled>()
                .text("Type", item -> types.getOrDefault(item.kind(), ""))
                .text("Name", Recycled::name)
                .column("DbId", DataType.BIGINT, item -> idOf(item, Recycled.Kind.DATABASE))
                .column("TableId", DataType.BIGINT, item -> idOf(item, Recycled.Kind.TABLE))
                .column("PartitionId", DataType.BIGINT, item -> idOf(item, Recycled.Kind.PARTITION))
                .time("DropTime", Recycled::dropped, context.now().getZone())
                .show(context.catalog().recycled(), show.filter(), context);
    }

    static Result purge(Statement.PurgeRecycled purge, StatementContext context) {
        Recycled.Kind kind = ID_COLUMNS.get(Names.fold(purge.idColumn()));
        Recycled item = context.catalog().recycled().stream()
                .filter(found -> found.kind() == kind && found.id() == purge.id())
                .findFirst()
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "Nothing in the recycle bin has '" + purge.idColumn() + "' = " + purge.id(),
                        purge.position(),
                        "Give a DbId, TableId or PartitionId from SHOW CATALOG RECYCLE BIN."));
        context.catalog().commit(change -> change.recycleBin().purge(item));
        return Result.ok();
    }

    /** The rollback is a write of its own, so it can be rolled back in turn. */
    static Result rollback(Statement.RollbackTable rollback, StatementContext context) {
        Table table = context.names().table(rollback.table());
        return context.writer().readThenWrite(table, snapshot -> {
            Table older = TimeTravel.tableAt(
                    snapshot.find(table).orElseThrow(),
                    rollback.version(),
                    snapshot,
                    context.now().getZone());
            context.writer().restore(older);
            return Result.ok();
        });
    }

    private static Recycled find(Statement.Recover recover, long parentId, StatementContext context) {
        List<Recycled> candidates = context.catalog().recycled().stream()
                .filter(item -> item.kind().name().equals(recover.kind().name()) && item.parentId() == parentId)
                .toList();
        String name = recover.name().last();
        return candidates.stream()
                .filter(item -> Names.same(item.name(), name) && (recover.id() == null || recover.id() == item.id()))
                .findFirst()
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "No " + Names.fold(recover.kind().name()) + " '" + name + "' can be recovered here",
                        recover.name().position(),
                        "Only what was dropped within a day, and without FORCE, is kept. SHOW CATALOG RECYCLE BIN lists it."
                                + " ROLLBACK TABLE undoes TRUNCATE and INSERT OVERWRITE."));
    }

    private static @Nullable Long idOf(Recycled item, Recycled.Kind level) {
        if (item.kind() == level) {
            return item.id();
        }
        boolean isParent =
                level == (item.kind() == Recycled.Kind.PARTITION ? Recycled.Kind.TABLE : Recycled.Kind.DATABASE);
        return isParent ? Long.valueOf(item.parentId()) : null;
    }

    private static Name renamed(Statement.Recover recover) {
        return recover.name().sibling(recover.newName());
    }
}

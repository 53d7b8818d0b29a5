package dev.tarn.session.statements;

import static dev.tarn.session.statements.TableTranslation.word;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.NameRules;
import dev.tarn.schema.RollupRules;
import dev.tarn.schema.Word;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;

/** Renames tables, partitions and databases. Grants go by name, so a rename needs the rights on the new name too. */
final class RenameStatements {
    private RenameStatements() {}

    static void checkTable(Statement.RenameTable rename, Access access) {
        access.table(Privilege.ALTER, rename.table());
        if (rename.partition() == null) {
            Name target = rename.table().sibling(rename.newName().text());
            access.table(Privilege.ALTER, target);
            access.table(Privilege.CREATE, target);
            access.moveTable(rename.table(), target);
        }
    }

    static void checkDatabase(Statement.RenameDatabase rename, Access access) {
        Name target = rename.database().sibling(rename.newName().text());
        access.database(Privilege.ALTER, rename.database());
        access.database(Privilege.ALTER, target);
        access.database(Privilege.CREATE, target);
        access.moveDatabase(rename.database(), target);
    }

    static Result table(Statement.RenameTable rename, StatementContext context) {
        Table table = context.names().table(rename.table());
        Word name = word(rename.newName());
        Identifier old = rename.partition();
        if (old != null) {
            return partition(table, old, name, context);
        }
        NameRules.checkTable(name);
        new RollupRules(table.name(), table.definition()).checkFree(name);
        Database database = context.names().databaseOf(rename.table());
        context.catalog().commit(change -> change.alterations().rename(database, table, name.text()));
        return Result.ok();
    }

    static Result database(Statement.RenameDatabase rename, StatementContext context) {
        Database database = context.names().database(rename.database());
        NameRules.checkDatabase(word(rename.newName()));
        context.catalog()
                .commit(change ->
                        change.alterations().rename(database, rename.newName().text()));
        return Result.ok();
    }

    private static Result partition(Table table, Identifier old, Word name, StatementContext context) {
        Partition partition = table.partition(old.text()).orElseThrow(() -> Namespace.unknownPartition(table, old));
        NameRules.checkPartition(name);
        if (!table.definition().partitioning().isPartitioned()) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "Table " + table + " is not partitioned",
                    old.position(),
                    "Rename the table.");
        }
        if (table.partition(name.text())
                .filter(other -> other.id() != partition.id())
                .isPresent()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Partition name " + name + " is already used",
                    name.position(),
                    "Choose another.");
        }
        context.catalog().commit(change -> change.alterations().rename(table, partition, name.text()));
        return Result.ok();
    }
}

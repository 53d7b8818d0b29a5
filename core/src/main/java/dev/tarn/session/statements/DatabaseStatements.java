package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.schema.NameRules;
import dev.tarn.schema.Word;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** CREATE DATABASE, DROP DATABASE, SHOW DATABASES and SHOW TABLES. */
final class DatabaseStatements {
    private DatabaseStatements() {}

    static Result create(Statement.CreateDatabase create, StatementContext context) {
        String name = context.names().databaseName(create.name());
        NameRules.checkDatabase(new Word(name, create.name().position()));
        if (!create.properties().isEmpty()) {
            throw TarnException.unsupported(
                    "PROPERTIES on a database", create.position(), "State them on each table instead.");
        }
        context.catalog().commit(change -> {
            if (!create.ifNotExists() || !change.hasDatabase(name)) {
                change.createDatabase(name, Map.of());
            }
        });
        return Result.ok();
    }

    static Result drop(Statement.DropDatabase drop, StatementContext context) {
        String name = context.names().databaseName(drop.name());
        if (!drop.ifExists() || context.snapshot().database(name).isPresent()) {
            Database database = context.names().database(drop.name());
            context.catalog().commit(change -> {
                if (drop.force()) {
                    change.dropDatabase(database);
                } else {
                    change.recycleBin().addDatabase(database);
                }
            });
            context.catalog().hive().deleteDropped();
        }
        return Result.ok();
    }

    static Result showDatabases(Statement.ShowDatabases show, StatementContext context) {
        Identifier catalog = show.catalog();
        if (catalog != null) {
            // Only the internal catalog has databases, and it always has this one.
            context.names().database(new Name(catalog.position(), List.of(catalog.text(), Database.DEFAULT)));
        }
        return new Listing<String>()
                .text("Database", name -> name)
                .show(Schemas.databaseNames(context), show.filter(), context);
    }

    static Result showCreate(Statement.ShowCreateDatabase show, StatementContext context) {
        return new Listing<String>()
                .text("Database", name -> name)
                .text("Create Database", name -> "CREATE DATABASE " + Names.quote(name))
                .show(List.of(Schemas.databaseName(show.database(), context)));
    }

    static Result showTables(Statement.ShowTables show, StatementContext context) {
        String name = Schemas.databaseName(show.database(), context);
        Optional<Database> stored = context.snapshot().database(name);
        List<Database.Entry> entries = stored.map(context.names()::entries)
                .orElseGet(() -> SystemTables.names(name, context).stream()
                        .map(table -> new Database.Entry(table, true, false))
                        .toList());
        Listing<Database.Entry> listing = new Listing<Database.Entry>().text("Tables_in_" + name, Database.Entry::name);
        if (show.full()) {
            String viewType = stored.isPresent() ? "VIEW" : "SYSTEM VIEW";
            listing.text("Table_type", entry -> entry.isView() ? viewType : "BASE TABLE")
                    .text("Storage_format", entry -> entry.isView() || entry.isForeign() ? "NONE" : "PARQUET")
                    .fixed("NONE", "Inverted_index_storage_format");
        }
        return listing.show(entries, show.filter(), context);
    }

    static Result showTableStatus(Statement.ShowTableStatus show, StatementContext context) {
        String name = Schemas.databaseName(show.database(), context);
        String like = show.filter().like();
        Predicate<String> wanted = like == null ? table -> true : new LikeMatcher(like);
        return new SchemaTables(() -> Schemas.tables(name, wanted, context), context)
                .tableStatus()
                .show(show.filter(), context);
    }
}

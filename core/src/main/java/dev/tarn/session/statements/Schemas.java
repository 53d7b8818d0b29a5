package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.query.bind.NameFilter;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The databases and tables that a user may browse: the stored ones that they see, and the system's. */
final class Schemas {
    private Schemas() {}

    /** In order of name. */
    static List<String> databaseNames(StatementContext context) {
        return Stream.concat(context.names().databases().stream().map(Database::name), Namespace.SYSTEM.stream())
                .sorted(Comparator.comparing(Names::fold))
                .toList();
    }

    /** The name as it was created. Without one, the current database is meant. */
    static String databaseName(@Nullable Name stated, StatementContext context) {
        Name name = stated != null
                ? stated
                : new Name(new Position(1, 1), List.of(context.session().database()));
        String folded = Names.fold(context.names().databaseName(name));
        return context.names().isSystem(folded)
                ? folded
                : context.names().database(name).name();
    }

    static Described describe(Name name, StatementContext context) {
        if (context.names().lakeName(name).isPresent()) {
            context.access().table(Privilege.SELECT, name);
            return Described.outside(
                    name.parts().get(0),
                    name.last(),
                    context.iceberg().require(name).fields());
        }
        return context.names()
                .systemDatabaseOf(name)
                .map(database -> system(database, name.last(), context))
                .or(() -> context.foreign()
                        .find(name)
                        .map(table ->
                                Described.of(context.names().databaseOf(name).name(), table, context)))
                .orElseGet(() -> Described.of(
                        context.names().relation(name),
                        context.access().rights(),
                        context.variable(SystemVariable.SHOW_HIDDEN_COLUMNS)));
    }

    /** Only the tables whose names are wanted are loaded. */
    static List<Described> tables(String databaseName, Predicate<String> wanted, StatementContext context) {
        if (context.names().isSystem(databaseName)) {
            return SystemTables.names(databaseName, context).stream()
                    .filter(wanted)
                    .map(name -> system(databaseName, name, context))
                    .toList();
        }
        Database database = context.snapshot().database(databaseName).orElseThrow();
        return context.names().entries(database).stream()
                .filter(entry -> wanted.test(entry.name()))
                .flatMap(entry -> entry.isForeign()
                        ? context
                                .foreign()
                                .find(databaseName, entry.name())
                                .map(table -> Described.of(databaseName, table, context))
                                .stream()
                        : database
                                .relation(entry.name())
                                .map(relation ->
                                        Described.of(relation, context.access().rights(), false))
                                .stream())
                .toList();
    }

    static List<Described> tables(NameFilter filter, StatementContext context) {
        return databaseNames(context).stream()
                .filter(filter.on("TABLE_SCHEMA"))
                .flatMap(database -> tables(database, filter.on("TABLE_NAME"), context).stream())
                .toList();
    }

    private static Described system(String database, String name, StatementContext context) {
        SystemTable<?> table = SystemTables.named(database, name, NameFilter.NONE, context);
        return Described.outside(database, Names.fold(name), table.listing().fields());
    }
}

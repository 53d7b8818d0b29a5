package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.query.function.Functions;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** CREATE ALIAS FUNCTION, DROP FUNCTION, and the listings of functions. */
final class FunctionStatements {
    private record Line(String name, String signature, String kind, String properties) {}

    private FunctionStatements() {}

    /** A function's body runs with the rights of whoever calls it, so only an administrator may change one. */
    static void mayChange(Statement statement, Access access) {
        access.global(Privilege.ADMIN);
        access.requireWritable();
    }

    static Result create(Statement.CreateFunction create, StatementContext context) {
        HiveName name = name(create.function(), context);
        if (Functions.isBuiltIn(name.name())) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "'" + name.name() + "' is a built-in function",
                    create.function().name().position(),
                    "Choose another name.");
        }
        context.planner().checkAlias(create, name.database().name());
        new AliasFunctions(context.catalog()).change(name, context.foreign().owner(), overloads -> {
            if (overloads.stream().noneMatch(other -> matches(create.function(), other))) {
                overloads.add(create);
            } else if (!create.ifNotExists()) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        "The function " + AliasFunctions.signature(create.function()) + " already exists",
                        "Drop it first.");
            }
        });
        return Result.ok();
    }

    static Result drop(Statement.DropFunction drop, StatementContext context) {
        new AliasFunctions(context.catalog())
                .change(name(drop.function(), context), context.foreign().owner(), overloads -> {
                    if (!overloads.removeIf(overload -> matches(drop.function(), overload)) && !drop.ifExists()) {
                        throw unknown(drop.function());
                    }
                });
        return Result.ok();
    }

    static Result showCreate(Statement.ShowCreateFunction show, StatementContext context) {
        List<Statement.CreateFunction> overloads = new AliasFunctions(context.catalog())
                .find(name(show.function(), context)).stream()
                        .filter(overload -> matches(show.function(), overload))
                        .toList();
        if (overloads.isEmpty()) {
            throw unknown(show.function());
        }
        return new Listing<Statement.CreateFunction>()
                .text("Function Signature", overload -> AliasFunctions.signature(overload.function()))
                .text("Create Function", AliasFunctions::sql)
                .show(overloads);
    }

    static Result show(Statement.ShowFunctions show, StatementContext context) {
        String database = show.global() ? Database.DEFAULT : Schemas.databaseName(show.database(), context);
        Stream<Line> all = show.builtIn()
                ? Functions.usages().entries().stream()
                        .map(usage -> new Line(usage.getKey(), usage.getValue(), "Builtin", ""))
                : new AliasFunctions(context.catalog())
                        .list(database).stream()
                                .filter(overload -> overload.function().global() == show.global())
                                .map(overload -> new Line(
                                        Names.fold(overload.function().name().last()),
                                        AliasFunctions.signature(overload.function()),
                                        "Alias",
                                        overload.text()));
        // LIKE tests the name, even where the first column holds more.
        ShowFilter filter = show.filter();
        Predicate<String> wanted = filter.like() == null ? name -> true : new LikeMatcher(filter.like());
        List<Line> lines = all.filter(line -> wanted.test(line.name())).toList();
        ShowFilter rest = new ShowFilter(null, filter.where(), filter.orderBy(), filter.limit());
        if (!show.full()) {
            return new Listing<String>()
                    .text("Function Name", name -> name)
                    .show(lines.stream().map(Line::name).distinct().toList(), rest, context);
        }
        return new Listing<Line>()
                .text("Signature", Line::signature)
                .fixed(null, "Return Type")
                .text("Function Type", Line::kind)
                .fixed(null, "Intermediate Type")
                .text("Properties", Line::properties)
                .show(lines, rest, context);
    }

    private static HiveName name(Statement.FunctionName function, StatementContext context) {
        Name name = function.name();
        if (function.global() && name.parts().size() > 1) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "A global function belongs to no database",
                    name.position(),
                    "Write only its name.");
        }
        return HiveName.of(
                function.global()
                        ? Database.DEFAULT
                        : context.names().databaseOf(name).name(),
                name.last());
    }

    /** Lengths and digits do not tell overloads apart, and a name without types means them all. */
    private static boolean matches(Statement.FunctionName wanted, Statement.CreateFunction overload) {
        return wanted.global() == overload.function().global()
                && (wanted.types() == null || kinds(wanted).equals(kinds(overload.function())));
    }

    private static List<DataType.Kind> kinds(Statement.FunctionName function) {
        return Objects.requireNonNull(function.types()).stream()
                .map(type -> type.isText() ? DataType.Kind.STRING : type.kind())
                .toList();
    }

    private static TarnException unknown(Statement.FunctionName function) {
        return new TarnException(
                ErrorCode.UNKNOWN_FUNCTION,
                "There is no alias function " + AliasFunctions.signature(function),
                function.name().position(),
                "SHOW FULL FUNCTIONS lists them.");
    }
}

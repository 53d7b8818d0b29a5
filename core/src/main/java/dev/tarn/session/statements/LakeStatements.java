package dev.tarn.session.statements;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.lake.ExportDefaults;
import dev.tarn.lake.ExportQuery;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Names;
import java.util.List;
import java.util.function.BiFunction;

/** CREATE TABLE … AS and DROP TABLE in a catalog of files. Doris tables share both statements; the name decides. */
final class LakeStatements {
    private LakeStatements() {}

    static BiFunction<Statement.CreateTableAs, StatementContext, Result> createAsOr(
            BiFunction<Statement.CreateTableAs, StatementContext, Result> dorisTable) {
        return (create, context) ->
                meansLake(create, context) ? createAs(create, context) : dorisTable.apply(create, context);
    }

    static BiFunction<Statement.DropTable, StatementContext, Result> dropOr(
            BiFunction<Statement.DropTable, StatementContext, Result> dorisTable) {
        return (drop, context) -> {
            if (context.names().lakeName(drop.name()).isEmpty()) {
                return dorisTable.apply(drop, context);
            }
            context.lake()
                    .drop(catalog(drop.name(), context), path(drop.name()), drop.ifExists(), context.lakeContext());
            return Result.ok();
        };
    }

    /** A name that starts with nothing known is a misspelt catalog if the statement has Dremio's clauses. */
    private static boolean meansLake(Statement.CreateTableAs create, StatementContext context) {
        List<String> parts = create.name().parts();
        return context.names().lakeName(create.name()).isPresent()
                || (parts.size() > 1
                        && !create.lake().written().isEmpty()
                        && !Names.same(parts.get(0), Namespace.INTERNAL)
                        && context.snapshot().database(parts.get(0)).isEmpty());
    }

    private static Result createAs(Statement.CreateTableAs create, StatementContext context) {
        return Result.of(context.lake()
                .create(
                        catalog(create.name(), context),
                        path(create.name()),
                        create,
                        () -> query(create, context),
                        new ExportDefaults(
                                context.variable(SystemVariable.DEFAULT_CTAS_FORMAT),
                                context.variable(SystemVariable.CTAS_MAX_FILE_BYTES),
                                context.variable(SystemVariable.CTAS_PARQUET_COMPRESSION)),
                        context.lakeContext()));
    }

    private static ExportQuery query(Statement.CreateTableAs create, StatementContext context) {
        WrittenQuery query = WrittenQuery.of(create.query(), context);
        return new ExportQuery(query.rows(), query.spark());
    }

    private static LakeCatalog catalog(Name name, StatementContext context) {
        return context.lake().requireCatalog(context.snapshot(), name.parts().get(0));
    }

    private static List<String> path(Name name) {
        return name.parts().subList(1, name.parts().size());
    }
}

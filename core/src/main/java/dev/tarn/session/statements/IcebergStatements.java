package dev.tarn.session.statements;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statements about an Iceberg table as a whole. Where Doris tables share one, the name decides. */
final class IcebergStatements {
    private static final List<Field> STATUS =
            List.of(new Field("ok", DataType.BOOLEAN), new Field("summary", DataType.VARCHAR));

    private IcebergStatements() {}

    static <S extends Statement> BiFunction<S, StatementContext, Result> byName(
            Function<S, Name> table,
            BiFunction<S, StatementContext, Result> iceberg,
            BiFunction<S, StatementContext, Result> doris) {
        return (statement, context) -> {
            if (context.names().lakeName(table.apply(statement)).isPresent()
                    || context.foreign().isIceberg(table.apply(statement))) {
                return iceberg.apply(statement, context);
            }
            Relation.Version branch = branch(statement);
            if (branch != null) {
                throw TarnException.unsupported(
                        "Writing to a version of one of Tarn's own tables",
                        branch.position(),
                        "Only Iceberg tables have branches.");
            }
            return doris.apply(statement, context);
        };
    }

    private static Relation.@Nullable Version branch(Statement statement) {
        if (statement instanceof Statement.RowChange change) {
            return change.target().table().version();
        }
        if (statement instanceof Statement.CopyInto copy) {
            return copy.branch();
        }
        return statement instanceof Statement.Insert insert ? insert.branch() : null;
    }

    static Result create(Statement.CreateTable create, StatementContext context) {
        Optional<Namespace.LakeName> name = context.names().lakeName(create.name());
        if (name.isEmpty() && ExternalTableStatement.takes(create.clauses())) {
            return ExternalTableStatement.run(create, context);
        }
        if (name.isEmpty()) {
            if (!create.lake().written().isEmpty()) {
                throw TarnException.unsupported(
                        "Dremio's " + create.lake().written().get(0) + " outside a catalog of files",
                        create.position(),
                        "A table of the warehouse takes PARTITION BY RANGE (…) (…) or LIST (…) (…), and DISTRIBUTED BY HASH (…).");
            }
            return TableStatements.create(create, context);
        }
        LakeCatalog catalog =
                context.lake().requireCatalog(context.snapshot(), name.get().catalog());
        context.lake().createIceberg(catalog, name.get().path(), create, context.lakeContext());
        return Result.ok();
    }

    static Result changeReference(Statement.ChangeReference change, StatementContext context) {
        return Result.of(
                STATUS,
                List.of(List.of(true, context.iceberg().writable(change.table()).change(change))));
    }

    static Result showReferences(Statement.ShowReferences show, StatementContext context) {
        return Result.of(context.iceberg().require(show.table()).references(show.tags()));
    }

    static Result rollback(Statement.RollbackTable rollback, StatementContext context) {
        context.iceberg().writable(rollback.table()).rollback(rollback.version());
        return Result.ok();
    }

    static Result vacuum(Statement.Vacuum vacuum, StatementContext context) {
        return Result.of(context.iceberg().writable(vacuum.table()).vacuum(vacuum));
    }

    static Result optimize(Statement.Optimize optimize, StatementContext context) {
        IcebergChanges.refuseNamedPartitions(optimize.partitions());
        return rewrite(new Statement.Rewrite(optimize.position(), optimize.table(), false, null, Map.of()), context);
    }

    static Result rewrite(Statement.Rewrite rewrite, StatementContext statement) {
        return IcebergChanges.onNewest(statement, context -> {
            IcebergTable table = context.iceberg().writable(rewrite.table());
            Statement.Target target = new Statement.Target(
                    new Relation.Table(rewrite.position(), rewrite.table(), List.of(), List.of(), null, null),
                    List.of());
            RowSource chosen = rewrite.partitions() == null
                    ? null
                    : IcebergChanges.addresses(target, List.of(), null, rewrite.partitions(), context);
            return Result.of(table.optimize(rewrite, chosen));
        });
    }
}

package dev.tarn.session.statements;

import static dev.tarn.query.bind.Namespace.INTERNAL;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Securable;
import dev.tarn.lake.FileCatalog;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** CREATE CATALOG, DROP CATALOG and SHOW CATALOGS. */
final class CatalogStatements {
    private static final List<Field> LISTING = List.of(
            new Field("CatalogId", DataType.BIGINT),
            new Field("CatalogName", DataType.VARCHAR),
            new Field("Type", DataType.VARCHAR),
            new Field("IsCurrent", DataType.VARCHAR),
            new Field("CreateTime", DataType.DATETIME),
            new Field("LastUpdateTime", DataType.DATETIME),
            new Field("Comment", DataType.VARCHAR),
            new Field("ErrorMsg", DataType.VARCHAR),
            new Field("Path", DataType.VARCHAR),
            new Field("ReadOnly", DataType.VARCHAR),
            new Field("DefaultCtasFormat", DataType.VARCHAR));

    private CatalogStatements() {}

    static Result create(Statement.CreateCatalog create, StatementContext context) {
        String name = create.name().text();
        if (!name.matches("\\p{L}[\\p{L}\\p{N}_-]{0,63}") || Names.same(name, INTERNAL)) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "Incorrect catalog name '" + name + "'",
                    create.name().position(),
                    "Use up to 64 letters, digits, '_' and '-', starting with a letter. 'internal' is taken.");
        }
        LakeCatalog catalog = FileCatalog.define(
                name, create.comment(), create.properties(), context.now().toInstant());
        context.catalog().commit(change -> {
            if (!create.ifNotExists() || !change.hasLakeCatalog(name)) {
                change.createLakeCatalog(catalog);
            }
        });
        return Result.ok();
    }

    static Result drop(Statement.DropCatalog drop, StatementContext context) {
        Identifier name = drop.name();
        if (Names.same(name.text(), INTERNAL) || Names.same(name.text(), LakeCatalog.BUILT_IN)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "The catalog '" + name + "' is built in, and cannot be dropped",
                    name.position(),
                    "Drop its tables instead.");
        }
        if (!drop.ifExists() || context.snapshot().lakeCatalog(name.text()).isPresent()) {
            LakeCatalog catalog = context.lake().requireCatalog(context.snapshot(), name.text());
            context.catalog().commit(change -> change.dropLakeCatalog(catalog));
        }
        return Result.ok();
    }

    static Result show(Statement.ShowCatalogs show, StatementContext context) {
        List<List<?>> rows = new ArrayList<>();
        rows.add(Arrays.asList(0L, INTERNAL, INTERNAL, "Yes", null, null, "Doris tables", null, null, "No", null));
        for (LakeCatalog stored : context.lake().catalogs(context.snapshot())) {
            if (context.access().rights().sees(Securable.catalog(stored.name()))) {
                rows.add(FileCatalog.describe(stored, context.now().getZone()));
            }
        }
        return Listings.filter(LISTING, rows, show.filter(), 1, context);
    }
}

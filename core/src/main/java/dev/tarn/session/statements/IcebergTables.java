package dev.tarn.session.statements;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.FileCatalog;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.lake.iceberg.IcebergFolder;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.query.bind.Environment;
import dev.tarn.query.bind.Namespace;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Iceberg tables of one statement. Each is opened once, so all its mentions see the same snapshots. */
final class IcebergTables implements Environment.IcebergReader {
    private final StatementContext context;
    private final Map<String, Optional<IcebergTable>> opened = new HashMap<>();

    IcebergTables(StatementContext context) {
        this.context = context;
    }

    @Override
    public Optional<TableSource> read(Namespace.LakeName name, Relation.@Nullable Version version) {
        return find(name).map(table -> source(table, version));
    }

    TableSource source(IcebergTable table, Relation.@Nullable Version version) {
        return table.source(version, context.hiddenColumns() == Environment.HiddenColumns.ADDRESSED);
    }

    /** One of the metastore. */
    IcebergTable open(ForeignTable table) {
        return opened.computeIfAbsent(
                        "/" + table,
                        key -> Optional.of(IcebergTable.open(context.foreign()
                                .lake()
                                .icebergOperations(
                                        table.name(), context.foreign().owner()))))
                .orElseThrow();
    }

    @Override
    public RowSource inspect(Name table, String function) {
        return require(table).inspect(function);
    }

    IcebergTable require(Name name) {
        return context.names()
                .lakeName(name)
                .flatMap(this::find)
                .or(() -> context.foreign()
                        .find(name)
                        .filter(table -> table.kind() == ForeignTable.Kind.ICEBERG)
                        .map(this::open))
                .orElseThrow(() -> new TarnException(
                        ErrorCode.UNKNOWN_TABLE,
                        "There is no Iceberg table '" + name + "', and this needs one",
                        name.position(),
                        "CREATE TABLE catalog.name STORE AS (type => 'iceberg') AS … makes one."));
    }

    /** The same, for a statement that changes it. */
    IcebergTable writable(Name name) {
        if (context.session().transaction() != null) {
            throw TarnException.unsupported(
                    "Writing an Iceberg table inside a transaction", name.position(), "COMMIT first.");
        }
        context.names()
                .lakeName(name)
                .ifPresent(path -> FileCatalog.of(catalog(path)).requireWritable("change"));
        context.foreign().find(name).ifPresent(context.foreign().lake()::requireWritable);
        return require(name);
    }

    private Optional<IcebergTable> find(Namespace.LakeName name) {
        IcebergFolder folder = context.lake().icebergFolder(catalog(name), name.path(), context.lakeContext());
        return opened.computeIfAbsent(
                Names.fold(name.catalog()) + "/" + folder.key(),
                key -> folder.state() == IcebergFolder.State.OTHER
                        ? Optional.empty()
                        : Optional.of(IcebergTable.open(folder)));
    }

    private LakeCatalog catalog(Namespace.LakeName name) {
        return context.lake().requireCatalog(context.snapshot(), name.catalog());
    }
}

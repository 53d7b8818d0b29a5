package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.HiveTables;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.lake.iceberg.MetastoreOperations;
import dev.tarn.schema.NameRules;
import dev.tarn.schema.Word;
import dev.tarn.session.access.Access;
import dev.tarn.storage.Keys;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RetryableValidationException;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.UpdateRequirement;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;

/** A table's name in the Iceberg REST catalog. Tarn's own tables can only be loaded; ordinary ones live in the metastore. */
public final class RestTable {
    /** What a write of rows changes. Anything else alters the table. */
    private static final Set<Class<?>> WRITES_ROWS = Set.of(
            MetadataUpdate.AddSnapshot.class,
            MetadataUpdate.SetSnapshotRef.class,
            MetadataUpdate.SetStatistics.class,
            MetadataUpdate.SetPartitionStatistics.class);

    private final Name name;
    private final HiveName hiveName;
    private final StatementContext context;
    private final Access access;
    private final HiveTables tables;
    private final RestLocations locations;

    public RestTable(TableIdentifier table, StatementContext context) {
        this.name = RestNamespaces.nameOf(table.namespace(), table.name());
        this.hiveName = HiveName.of(table.namespace().level(0), table.name());
        this.context = context;
        this.access = context.access();
        this.tables = context.catalog().hive().tables();
        this.locations = new RestLocations(context);
        // The metastore trims names, and privileges must be checked on the name that it uses.
        if (!hiveName.toString().equals(Names.fold(table.toString()))) {
            throw missing();
        }
    }

    public void requireExists() {
        access.rights().requireSight(context.names().securable(name));
        if (!isOwn()) {
            ordinary();
        }
    }

    /** The files hold every column, so a grant on some of them is not enough. */
    public TableMetadata load() {
        access.table(Privilege.SELECT, name);
        return isOwn() ? IcebergViewMaker.metadataOf(name, context) : current(operations());
    }

    /** A staged table comes to be with its first {@link #commit}. */
    public TableMetadata create(CreateTableRequest request) {
        requireCreatable();
        TableMetadata metadata = TableMetadata.newTableMetadata(
                request.schema(),
                Objects.requireNonNullElse(request.spec(), PartitionSpec.unpartitioned()),
                Objects.requireNonNullElse(request.writeOrder(), SortOrder.unsorted()),
                request.location() == null ? context.foreign().lake().unusedLocation(hiveName) : request.location(),
                request.properties());
        if (request.stageCreate()) {
            locations.requireUsable(hiveName, metadata.location());
            return metadata;
        }
        return createFrom(metadata);
    }

    public TableMetadata register(String metadataLocation) {
        requireCreatable();
        // Whoever registers a table can read the rows that are there already.
        String folder = ExternalTableStatement.permitted(Keys.parent(Keys.parent(metadataLocation)), context);
        locations.requireUsable(hiveName, folder);
        MetastoreOperations operations = operationsIn(folder);
        operations.register(metadataLocation);
        return operations.current();
    }

    public TableMetadata commit(UpdateTableRequest request) {
        if (request.requirements().stream().anyMatch(UpdateRequirement.AssertTableDoesNotExist.class::isInstance)) {
            requireCreatable();
            return createFrom(updated(emptyFor(request), request));
        }
        // The reply is the whole of the metadata.
        access.table(Privilege.SELECT, name);
        request.updates()
                .forEach(update ->
                        access.table(WRITES_ROWS.contains(update.getClass()) ? Privilege.LOAD : Privilege.ALTER, name));
        TableOperations operations = operations();
        TableMetadata base = current(operations);
        request.requirements().forEach(requirement -> requirement.validate(base));
        TableMetadata updated = updated(TableMetadata.buildFrom(base), request);
        if (!updated.changes().isEmpty()) {
            operations.commit(base, updated);
        }
        return operations.current();
    }

    public void renameTo(TableIdentifier destination) {
        RestTable target = new RestTable(destination, context);
        access.table(Privilege.ALTER, name);
        access.table(Privilege.ALTER, target.name);
        access.moveTable(name, target.name);
        target.requireCreatable();
        ordinary();
        tables.alter(hiveName, table -> table.withName(target.hiveName), new HiveTables.Alter(false, false, Map.of()));
    }

    public void drop(boolean purge) {
        access.table(Privilege.DROP, name);
        TableOperations purged = purge ? operations() : null;
        TableMetadata last = purged == null ? null : current(purged);
        ForeignTable table = new ForeignTable(ordinary());
        if (purge) {
            context.foreign().lake().requireWritable(table);
        }
        tables.drop(hiveName, false);
        if (purged != null) {
            // It deletes only within the table's folder.
            CatalogUtil.dropTableData(purged.io(), last);
        }
    }

    private void requireCreatable() {
        access.table(Privilege.CREATE, name);
        Database database = context.names().databaseOf(name);
        NameRules.checkTable(new Word(name.last(), name.position()));
        if (database.relation(name.last()).isPresent() || database.isForeign(name.last())) {
            throw new TarnException(ErrorCode.TABLE_EXISTS, "Table " + hiveName + " already exists", "");
        }
    }

    private TableMetadata createFrom(TableMetadata metadata) {
        locations.requireUsable(hiveName, metadata.location());
        TableOperations operations = operationsIn(metadata.location());
        operations.commit(null, metadata);
        return operations.current();
    }

    private static TableMetadata.Builder emptyFor(UpdateTableRequest request) {
        return request.updates().stream()
                .filter(MetadataUpdate.UpgradeFormatVersion.class::isInstance)
                .map(update ->
                        TableMetadata.buildFromEmpty(((MetadataUpdate.UpgradeFormatVersion) update).formatVersion()))
                .findFirst()
                .orElseGet(TableMetadata::buildFromEmpty);
    }

    private TableMetadata updated(TableMetadata.Builder builder, UpdateTableRequest request) {
        try {
            request.updates().forEach(update -> update.applyTo(builder));
        } catch (RetryableValidationException stale) {
            throw new CommitFailedException(stale, "%s", stale.getMessage());
        }
        TableMetadata metadata = builder.build();
        for (MetadataUpdate update : request.updates()) {
            if (update instanceof MetadataUpdate.AddSnapshot added) {
                locations.requireWithin(
                        metadata.location(), String.valueOf(added.snapshot().manifestListLocation()));
            }
        }
        return metadata;
    }

    private boolean isOwn() {
        return context.names().find(name).orElse(null) instanceof dev.tarn.catalog.Table;
    }

    private HiveTable ordinary() {
        if (isOwn()) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "The table " + hiveName + " is Tarn's own, which other engines can only read",
                    "Change it in Tarn's SQL, or by Stream Load.");
        }
        return tables.find(hiveName).filter(HiveTable::isIceberg).orElseThrow(this::missing);
    }

    private TableMetadata current(TableOperations operations) {
        return Optional.ofNullable(operations.current()).orElseThrow(this::missing);
    }

    private TableOperations operations() {
        return operationsIn(String.valueOf(ordinary().storage().location()));
    }

    private MetastoreOperations operationsIn(String location) {
        return context.foreign()
                .lake()
                .icebergOperations(hiveName, context.foreign().owner(), location, true);
    }

    private TarnException missing() {
        return new TarnException(ErrorCode.UNKNOWN_TABLE, "There is no Iceberg table " + hiveName, "");
    }
}

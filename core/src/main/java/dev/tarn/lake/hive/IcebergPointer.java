package dev.tarn.lake.hive;

import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.HiveTables;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.lake.iceberg.IcebergView;
import dev.tarn.lake.iceberg.MetastoreOperations;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** An Iceberg table's row in the metastore, as Iceberg's Hive catalog keeps it. */
record IcebergPointer(Hive hive, HiveName name, Owner owner, boolean external, Folder folder)
        implements MetastoreOperations.Pointer {
    /** What other writers repeat of the metadata, which a commit makes stale. */
    private static final Pattern REPEATED = Pattern.compile(
            "current-.*|snapshot-count|default-(partition-spec|sort-order)|numRows|numFiles|totalSize|comment");

    @Override
    public Optional<String> get() {
        return hive.tables().find(name).map(table -> {
            String location = table.parameters().get(HiveTable.METADATA_LOCATION);
            if (!table.isIceberg() || location == null) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT, name + " is no Iceberg table with a metadata_location", "");
            }
            return location;
        });
    }

    @Override
    public void requireWritable() {
        folder.requireWritable(name);
    }

    @Override
    public boolean swap(@Nullable String expected, String location, TableMetadata metadata) {
        try {
            if (expected == null) {
                StorageDescriptor storage = Encodings.unreadable(List.of(), metadata.location());
                hive.tables()
                        .create(moved(
                                new HiveTable(
                                        name,
                                        storage,
                                        List.of(),
                                        external ? Map.of(HiveTable.EXTERNAL_PARAMETER, "TRUE") : Map.of(),
                                        owner),
                                location,
                                metadata));
            } else {
                // A writer that uses locks does not compare, so both are needed.
                hive.locks()
                        .holding(
                                name,
                                () -> hive.tables()
                                        .alter(
                                                name,
                                                old -> moved(old, location, metadata),
                                                HiveTables.Alter.expecting(HiveTable.METADATA_LOCATION, expected)));
            }
            return true;
        } catch (TarnException failure) {
            if (failure.code() == ErrorCode.CONFLICT || failure.code() == ErrorCode.TABLE_EXISTS) {
                return false;
            }
            throw failure;
        }
    }

    private static HiveTable moved(HiveTable table, String location, TableMetadata metadata) {
        Map<String, String> parameters = new HashMap<>(Maps.filterKeys(
                table.parameters(), key -> !REPEATED.matcher(key).matches()));
        parameters.put(HiveTable.TABLE_TYPE, HiveTable.ICEBERG);
        parameters.put("uuid", metadata.uuid());
        Optional.ofNullable(parameters.put(HiveTable.METADATA_LOCATION, location))
                .ifPresent(previous -> parameters.put("previous_metadata_location", previous));
        Optional.ofNullable(metadata.properties().get(ForeignTable.COMMENT))
                .ifPresent(comment -> parameters.put(ForeignTable.COMMENT, comment));
        List<HiveColumn> columns = metadata.schema().columns().stream()
                .map(column -> new HiveColumn(column.name(), IcebergView.hiveType(column.type()), column.doc()))
                .toList();
        return table.withParameters(parameters).withStorage(table.storage().withColumns(columns));
    }
}

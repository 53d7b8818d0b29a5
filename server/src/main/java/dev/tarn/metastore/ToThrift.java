package dev.tarn.metastore;

import com.google.common.collect.Lists;
import dev.tarn.catalog.hive.HiveCatalog;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveDatabase;
import dev.tarn.catalog.hive.HiveFunction;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.SerDe;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SerdeType;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.Table;

/** The catalog's records as Hive's structs, which are only written out and so may share their parts. */
final class ToThrift {
    // The write ids that Hive gives to what is outside its transactions.
    private static final long TABLE_WRITE_ID = 0;
    private static final long PARTITION_WRITE_ID = -1;

    private ToThrift() {}

    static Catalog catalog(HiveCatalog catalog) {
        Catalog struct = new Catalog(catalog.name(), catalog.location());
        struct.setDescription(catalog.description());
        struct.setCreateTime((int) catalog.createTime());
        return struct;
    }

    static Database database(HiveDatabase database) {
        Database struct = new Database(
                database.name().name(), database.description(), database.location(), database.parameters());
        struct.setCatalogName(database.name().catalog());
        struct.setManagedLocationUri(database.managedLocation());
        struct.setOwnerName(database.owner().name());
        struct.setOwnerType(Given.type(database.owner()));
        struct.setCreateTime((int) database.createTime());
        struct.setType(DatabaseType.NATIVE);
        return struct;
    }

    static Table table(HiveTable table) {
        Table struct = new Table(
                table.name().name(),
                table.name().database().name(),
                table.owner().name(),
                (int) table.times().created(),
                (int) table.times().lastAccess(),
                (int) table.times().retention(),
                storage(
                        table.storage(),
                        columns(table.storage().columns()),
                        serde(table.storage().serde())),
                columns(table.partitionKeys()),
                table.parameters(),
                table.view().original(),
                table.view().expanded(),
                table.type());
        struct.setId(table.id());
        struct.setWriteId(TABLE_WRITE_ID);
        struct.setCatName(table.name().database().catalog());
        struct.setOwnerType(Objects.requireNonNullElse(Given.type(table.owner()), PrincipalType.USER));
        struct.setRewriteEnabled(table.view().rewriteEnabled());
        return struct;
    }

    static Partition partition(HiveName table, HivePartition partition) {
        return partitions(table, List.of(partition)).get(0);
    }

    /** Each is made as it is read, so sending a long list starts at once. Copy the list before changing one. */
    static List<Partition> partitions(HiveName table, List<HivePartition> partitions) {
        IdentityHashMap<List<HiveColumn>, List<FieldSchema>> columns = new IdentityHashMap<>();
        IdentityHashMap<SerDe, SerDeInfo> serdes = new IdentityHashMap<>();
        return Lists.transform(partitions, partition -> {
            var storage = partition.storage();
            Partition struct = new Partition(
                    partition.values(),
                    table.database().name(),
                    table.name(),
                    (int) partition.createTime(),
                    (int) partition.lastAccessTime(),
                    storage == null
                            ? null
                            : storage(
                                    storage,
                                    columns.computeIfAbsent(storage.columns(), ToThrift::columns),
                                    serdes.computeIfAbsent(storage.serde(), ToThrift::serde)),
                    partition.parameters());
            struct.setCatName(table.database().catalog());
            struct.setWriteId(PARTITION_WRITE_ID);
            return struct;
        });
    }

    static Function function(HiveFunction function) {
        Function struct = new Function(
                function.name().name(),
                function.name().database().name(),
                function.definition(),
                function.owner().name(),
                Given.type(function.owner()),
                (int) function.createTime(),
                FunctionType.JAVA,
                function.resources().stream()
                        .map(resource -> new ResourceUri(ResourceType.findByValue(resource.type()), resource.uri()))
                        .toList());
        struct.setCatName(function.name().database().catalog());
        return struct;
    }

    static List<FieldSchema> columns(List<HiveColumn> columns) {
        return columns.stream()
                .map(column -> new FieldSchema(column.name(), column.type(), column.comment()))
                .toList();
    }

    private static org.apache.hadoop.hive.metastore.api.StorageDescriptor storage(
            dev.tarn.catalog.hive.StorageDescriptor storage, List<FieldSchema> columns, SerDeInfo serde) {
        var details = storage.details();
        var struct = new org.apache.hadoop.hive.metastore.api.StorageDescriptor(
                columns,
                storage.location(),
                storage.inputFormat(),
                storage.outputFormat(),
                storage.compressed(),
                storage.buckets(),
                serde,
                details.bucketColumns(),
                Lists.transform(details.sortColumns(), sort -> new Order(sort.column(), sort.order())),
                details.parameters());
        struct.setSkewedInfo(
                new SkewedInfo(details.skewedColumns(), details.skewedValues(), details.skewedLocations()));
        struct.setStoredAsSubDirectories(storage.subdirectories());
        return struct;
    }

    private static SerDeInfo serde(SerDe serde) {
        SerDeInfo struct = new SerDeInfo(serde.name(), serde.library(), serde.parameters());
        struct.setDescription(serde.description());
        struct.setSerializerClass(serde.serializer());
        struct.setDeserializerClass(serde.deserializer());
        struct.setSerdeType(serde.type() == null ? null : SerdeType.findByValue(serde.type()));
        return struct;
    }
}

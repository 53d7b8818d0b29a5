package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveCatalog;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveDatabase;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveFunction;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.SerDe;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.catalog.hive.StorageDescriptor.Details;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.Table;

/** Hive's structs as the catalog's records. */
final class FromThrift {
    private FromThrift() {}

    static HiveCatalog catalog(Catalog catalog) {
        return new HiveCatalog(
                Given.required(catalog.getName(), "catalog name"),
                catalog.getDescription(),
                Strings.nullToEmpty(catalog.getLocationUri()),
                catalog.getCreateTime());
    }

    static HiveDatabase database(Database database) {
        if (database.getType() == DatabaseType.REMOTE) {
            throw TarnException.unsupported("A REMOTE database", null, "");
        }
        return new HiveDatabase(
                new DatabaseName(
                        Given.catalog(database.getCatalogName()), Given.required(database.getName(), "database name")),
                database.getDescription(),
                database.getLocationUri(),
                database.getManagedLocationUri(),
                Given.owner(database.getOwnerName(), database.getOwnerType()),
                Given.map(database.getParameters()),
                database.getCreateTime());
    }

    static HiveTable table(Table table) {
        Given.required(Given.required(table.getSd(), "storage descriptor").getCols(), "list of columns");
        String plainType = table.isSetViewOriginalText() ? HiveTable.VIEW : HiveTable.MANAGED;
        return new HiveTable(
                0,
                Given.name(table.getCatName(), table.getDbName(), table.getTableName()),
                table.isSetTableType() ? table.getTableType() : plainType,
                storage(table.getSd()),
                columns(Given.list(table.getPartitionKeys())),
                Given.map(table.getParameters()),
                Given.owner(table.getOwner(), table.getOwnerType()),
                new HiveTable.Times(table.getCreateTime(), table.getLastAccessTime(), table.getRetention()),
                new HiveTable.ViewText(
                        table.getViewOriginalText(), table.getViewExpandedText(), table.isRewriteEnabled()));
    }

    static HivePartition partition(Partition partition) {
        return new HivePartition(
                Given.required(partition.getValues(), "list of the partition's values"),
                partition.isSetSd() ? storage(partition.getSd()) : null,
                Given.map(partition.getParameters()),
                partition.getCreateTime(),
                partition.getLastAccessTime());
    }

    static HiveFunction function(Function function) {
        HiveName name = Given.name(function.getCatName(), function.getDbName(), function.getFunctionName());
        if (!function.isSetClassName()) {
            throw HiveException.invalid("The function " + name + " has no class", "");
        }
        Given.required(function.getFunctionType(), "function's type");
        return new HiveFunction(
                name,
                function.getClassName(),
                Given.list(function.getResourceUris()).stream()
                        .map(resource -> new HiveFunction.Resource(
                                Given.required(resource.getResourceType(), "resource's type")
                                        .getValue(),
                                resource.getUri()))
                        .toList(),
                Given.owner(function.getOwnerName(), Given.required(function.getOwnerType(), "owner's type")),
                function.getCreateTime());
    }

    private static StorageDescriptor storage(org.apache.hadoop.hive.metastore.api.StorageDescriptor storage) {
        SkewedInfo skew = storage.isSetSkewedInfo() ? storage.getSkewedInfo() : new SkewedInfo();
        Details details = new Details(
                Given.map(storage.getParameters()),
                Given.list(storage.getBucketCols()),
                Given.list(storage.getSortCols()).stream()
                        .map(sort -> new StorageDescriptor.Order(
                                Given.required(sort.getCol(), "sort column"), sort.getOrder()))
                        .toList(),
                Given.list(skew.getSkewedColNames()),
                Given.list(skew.getSkewedColValues()),
                Given.map(skew.getSkewedColValueLocationMaps()));
        return new StorageDescriptor(
                columns(Given.list(storage.getCols())),
                storage.getLocation(),
                storage.getInputFormat(),
                storage.getOutputFormat(),
                serde(Given.required(storage.getSerdeInfo(), "SerDe")),
                storage.isCompressed(),
                storage.getNumBuckets(),
                storage.isStoredAsSubDirectories(),
                details);
    }

    private static SerDe serde(SerDeInfo serde) {
        return new SerDe(
                serde.getName(),
                serde.getSerializationLib(),
                Given.map(serde.getParameters()),
                serde.getDescription(),
                serde.getSerializerClass(),
                serde.getDeserializerClass(),
                serde.isSetSerdeType() ? serde.getSerdeType().getValue() : null);
    }

    private static List<HiveColumn> columns(List<FieldSchema> fields) {
        List<HiveColumn> columns = new ArrayList<>(fields.size());
        for (FieldSchema field : fields) {
            columns.add(new HiveColumn(
                    Given.required(field.getName(), "column's name"),
                    Given.required(field.getType(), "column's type"),
                    field.getComment()));
        }
        return columns;
    }
}

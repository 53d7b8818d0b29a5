package dev.tarn.metastore;

import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.Selection;
import dev.tarn.types.TarnException;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.DropPartitionRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsResult;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_by_name_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_by_name_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partitions_req_args;
import org.jspecify.annotations.Nullable;

/** The calls that drop partitions. */
final class PartitionDrops {
    private final Hive hive;
    private final HivePartitions partitions;

    PartitionDrops(Hive hive) {
        this.hive = hive;
        this.partitions = hive.partitions();
    }

    void register(Calls calls) {
        calls.on(
                drop_partition_args.class,
                given -> drop(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        given.getPart_vals(),
                        null,
                        given.isDeleteData()));
        calls.on(
                drop_partition_with_environment_context_args.class,
                given -> drop(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        given.getPart_vals(),
                        null,
                        given.isDeleteData()));
        calls.on(
                drop_partition_by_name_args.class,
                given -> drop(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        null,
                        given.getPart_name(),
                        given.isDeleteData()));
        calls.on(
                drop_partition_by_name_with_environment_context_args.class,
                given -> drop(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        null,
                        given.getPart_name(),
                        given.isDeleteData()));
        calls.on(drop_partition_req_args.class, given -> {
            DropPartitionRequest request = given.getDropPartitionReq();
            return drop(
                    Given.name(request.getCatName(), request.getDbName(), request.getTblName()),
                    request.getPartVals(),
                    request.getPartName(),
                    request.isDeleteData());
        });
        calls.on(drop_partitions_req_args.class, given -> drop(given.getReq()));
    }

    private boolean drop(
            HiveName table, @Nullable List<String> values, @Nullable String partitionName, boolean deleteData) {
        partitions.drop(table, PartitionNameCalls.valuesOf(hive.tables(), table, values, partitionName), deleteData);
        return true;
    }

    private DropPartitionsResult drop(DropPartitionsRequest request) {
        if (!request.getParts().isSetNames()) {
            throw TarnException.unsupported(
                    "Dropping partitions by a serialized Hive expression", null, "Drop them by name.");
        }
        HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
        List<HivePartition> dropped = partitions.drop(
                table,
                new Selection.Named(request.getParts().getNames()),
                request.isDeleteData(),
                request.isIfExists());
        DropPartitionsResult result = new DropPartitionsResult();
        if (request.isNeedResult()) {
            result.setPartitions(PartitionReads.trim(
                    ToThrift.partitions(table, dropped), request.isSkipColumnSchemaForPartition(), null, null));
        }
        return result;
    }
}

package dev.tarn.metastore;

import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveException.Kind;
import dev.tarn.catalog.hive.HiveGrant;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.HiveTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AddPartitionsResult;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsResponse;
import org.apache.hadoop.hive.metastore.api.AppendPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.RenamePartitionRequest;
import org.apache.hadoop.hive.metastore.api.RenamePartitionResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partition_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partitions_pspec_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partitions_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partition_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partitions_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partitions_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_by_name_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_by_name_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.rename_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.rename_partition_req_args;
import org.jspecify.annotations.Nullable;

/** The calls that add, alter and rename partitions. */
final class PartitionWrites {
    private final Hive hive;
    private final HivePartitions partitions;

    PartitionWrites(Hive hive) {
        this.hive = hive;
        this.partitions = hive.partitions();
    }

    void register(Calls calls) {
        registerAdd(calls);
        registerAppend(calls);
        registerAlter(calls);
    }

    private void registerAdd(Calls calls) {
        calls.on(add_partition_args.class, given -> add(given.getNew_part()));
        calls.on(add_partition_with_environment_context_args.class, given -> add(given.getNew_part()));
        calls.on(
                add_partitions_args.class, given -> addAll(Given.required(given.getNew_parts(), "list of partitions")));
        calls.on(
                add_partitions_pspec_args.class,
                given -> addAll(Given.list(given.getNew_parts()).stream()
                        .flatMap(spec -> PartitionSpecs.unpack(spec).stream())
                        .toList()));
        calls.on(add_partitions_req_args.class, given -> add(given.getRequest()));
    }

    private void registerAppend(Calls calls) {
        calls.on(
                append_partition_args.class,
                given -> append(Given.name(given.getDb_name(), given.getTbl_name()), given.getPart_vals(), null));
        calls.on(
                append_partition_with_environment_context_args.class,
                given -> append(Given.name(given.getDb_name(), given.getTbl_name()), given.getPart_vals(), null));
        calls.on(
                append_partition_by_name_args.class,
                given -> append(Given.name(given.getDb_name(), given.getTbl_name()), null, given.getPart_name()));
        calls.on(
                append_partition_by_name_with_environment_context_args.class,
                given -> append(Given.name(given.getDb_name(), given.getTbl_name()), null, given.getPart_name()));
        calls.on(append_partition_req_args.class, given -> {
            AppendPartitionsRequest request = given.getAppendPartitionsReq();
            return append(
                    Given.name(request.getCatalogName(), request.getDbName(), request.getTableName()),
                    request.getPartVals(),
                    request.getName());
        });
    }

    private void registerAlter(Calls calls) {
        calls.run(
                alter_partition_args.class,
                given -> alter(Given.name(given.getDb_name(), given.getTbl_name()), one(given.getNew_part()), null));
        calls.run(
                alter_partition_with_environment_context_args.class,
                given -> alter(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        one(given.getNew_part()),
                        given.getEnvironment_context()));
        calls.run(
                alter_partitions_args.class,
                given -> alter(Given.name(given.getDb_name(), given.getTbl_name()), given.getNew_parts(), null));
        calls.run(
                alter_partitions_with_environment_context_args.class,
                given -> alter(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        given.getNew_parts(),
                        given.getEnvironment_context()));
        calls.on(alter_partitions_req_args.class, given -> {
            AlterPartitionsRequest request = given.getReq();
            if (request.isSkipColumnSchemaForPartition()) {
                giveColumns(request.getPartitions(), request.getPartitionColSchema());
            }
            alter(
                    Given.name(request.getCatName(), request.getDbName(), request.getTableName()),
                    request.getPartitions(),
                    request.getEnvironmentContext());
            return new AlterPartitionsResponse();
        });
        calls.run(
                rename_partition_args.class,
                given -> rename(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        given.getPart_vals(),
                        given.getNew_part()));
        calls.on(rename_partition_req_args.class, given -> {
            RenamePartitionRequest request = given.getReq();
            rename(
                    Given.name(request.getCatName(), request.getDbName(), request.getTableName()),
                    request.getPartVals(),
                    request.getNewPart());
            return new RenamePartitionResponse();
        });
    }

    private Partition add(@Nullable Partition given) {
        HiveName table = tableOf(Given.required(given, "partition"));
        return ToThrift.partition(table, add(table, one(given), false).get(0));
    }

    private int addAll(List<Partition> given) {
        return given.isEmpty() ? 0 : add(tableOf(given.get(0)), given, false).size();
    }

    private AddPartitionsResult add(AddPartitionsRequest request) {
        AddPartitionsResult result = new AddPartitionsResult();
        if (request.getParts().isEmpty()) {
            return result;
        }
        HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
        if (request.isSkipColumnSchemaForPartition()) {
            result.setPartitionColSchema(
                    request.getPartitionColSchemaSize() > 0
                            ? request.getPartitionColSchema()
                            : ToThrift.columns(Given.ifMissing(
                                            Kind.INVALID_OBJECT,
                                            () -> hive.tables().get(table))
                                    .storage()
                                    .columns()));
            giveColumns(request.getParts(), result.getPartitionColSchema());
        }
        List<HivePartition> added = add(table, request.getParts(), request.isIfNotExists());
        if (request.isNeedResult()) {
            result.setPartitions(PartitionReads.trim(
                    ToThrift.partitions(table, added), request.isSkipColumnSchemaForPartition(), null, null));
        }
        return result;
    }

    private List<HivePartition> add(HiveName table, List<Partition> given, boolean ifNotExists) {
        given.forEach(partition -> partition.setCreateTime(0));
        if (!given.stream().allMatch(Partition::isSetSd)
                && hive.tables().find(table).filter(found -> !found.isView()).isPresent()) {
            throw HiveException.other("A partition of " + table + " has no storage descriptor", "");
        }
        List<HivePartition> added = partitions.add(table, read(table, given, Kind.INVALID_OBJECT), ifNotExists);
        Set<List<String>> isNew = added.stream().map(HivePartition::values).collect(Collectors.toSet());
        List<Partition> fresh = given.stream()
                .filter(partition -> isNew.contains(partition.getValues()))
                .toList();
        fresh.stream()
                .filter(Partition::isSetPrivileges)
                .forEach(partition -> new PrivilegeCalls(hive)
                        .grantAll(
                                new HiveGrant.Target(table.database(), table.name(), partition.getValues(), null),
                                partition.getPrivileges()));
        StatisticsCalls.store(
                hive,
                fresh.stream()
                        .filter(Partition::isSetColStats)
                        .map(Partition::getColStats)
                        .toList(),
                null,
                false);
        return added;
    }

    private Partition append(HiveName name, @Nullable List<String> values, @Nullable String partitionName) {
        List<String> stated = Given.ifMissing(
                Kind.INVALID_OBJECT, () -> PartitionNameCalls.valuesOf(hive.tables(), name, values, partitionName));
        if (hive.tables().find(name).filter(HiveTable::isView).isPresent()) {
            throw HiveException.other("A partition cannot be appended to the view " + name, "");
        }
        return ToThrift.partition(
                name,
                partitions.add(name, List.of(HivePartition.of(stated)), false).get(0));
    }

    private void alter(HiveName table, @Nullable List<Partition> given, @Nullable EnvironmentContext context) {
        partitions.alter(
                table,
                read(table, Given.required(given, "list of partitions"), Kind.INVALID_OPERATION),
                Given.measures(context));
    }

    private void rename(HiveName table, @Nullable List<String> values, @Nullable Partition given) {
        if (values == null || values.isEmpty()) {
            alter(table, one(given), null);
        } else {
            partitions.rename(
                    table,
                    values,
                    read(table, one(given), Kind.INVALID_OPERATION).get(0));
        }
    }

    /** @param ifMissing what a missing table is reported as */
    private List<HivePartition> read(HiveName table, List<Partition> given, Kind ifMissing) {
        Given.ifMissing(ifMissing, () -> hive.tables().idForChange(table));
        for (Partition partition : given) {
            HiveName stated = Given.name(table.database().catalog(), partition.getDbName(), partition.getTableName());
            if (!stated.equals(table)) {
                throw HiveException.other("A partition of " + stated + " does not belong to the table " + table, "");
            }
        }
        return given.stream().map(FromThrift::partition).toList();
    }

    private static HiveName tableOf(Partition partition) {
        return Given.name(partition.getCatName(), partition.getDbName(), partition.getTableName());
    }

    private static List<Partition> one(@Nullable Partition given) {
        return List.of(Given.required(given, "partition"));
    }

    private static void giveColumns(List<Partition> given, @Nullable List<FieldSchema> columns) {
        given.stream()
                .filter(Partition::isSetSd)
                .forEach(partition -> partition.getSd().setCols(columns));
    }
}

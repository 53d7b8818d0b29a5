package dev.tarn.metastore;

import dev.tarn.catalog.hive.HiveTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionListComposingSpec;
import org.apache.hadoop.hive.metastore.api.PartitionSpec;
import org.apache.hadoop.hive.metastore.api.PartitionSpecWithSharedSD;
import org.apache.hadoop.hive.metastore.api.PartitionWithoutSD;

/** Hive's packed form of a list of partitions. */
final class PartitionSpecs {
    private PartitionSpecs() {}

    static List<PartitionSpec> of(HiveTable table, List<Partition> partitions) {
        PartitionSpec spec = new PartitionSpec(
                table.name().database().name(),
                table.name().name(),
                table.storage().location());
        spec.setCatName(table.name().database().catalog());
        spec.setPartitionList(new PartitionListComposingSpec(partitions));
        return List.of(spec);
    }

    static List<Partition> unpack(PartitionSpec spec) {
        if (spec.isSetPartitionList()) {
            return Given.required(spec.getPartitionList().getPartitions(), "list of partitions");
        }
        PartitionSpecWithSharedSD shared = Given.required(spec.getSharedSDPartitionSpec(), "list of partitions");
        List<Partition> partitions = new ArrayList<>();
        for (PartitionWithoutSD packed : Given.list(shared.getPartitions())) {
            var storage = Given.required(shared.getSd(), "storage descriptor").deepCopy();
            storage.setLocation(
                    storage.isSetLocation() && packed.isSetRelativePath()
                            ? storage.getLocation() + packed.getRelativePath()
                            : null);
            Partition partition = new Partition(
                    packed.getValues(),
                    spec.getDbName(),
                    spec.getTableName(),
                    packed.getCreateTime(),
                    packed.getLastAccessTime(),
                    storage,
                    packed.getParameters());
            partition.setCatName(spec.getCatName());
            partition.setPrivileges(packed.getPrivileges());
            partitions.add(partition);
        }
        return partitions;
    }
}

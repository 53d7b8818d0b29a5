package dev.tarn.catalog.hive;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a {@link HiveTable}.
 *
 * @param values one for each key; {@link PartitionNames#NULL} stands for NULL
 * @param storage a view's partitions have none; otherwise null asks for the table's, in the default location
 */
public record HivePartition(
        List<String> values,
        @Nullable StorageDescriptor storage,
        Map<String, String> parameters,
        long createTime,
        long lastAccessTime) {
    public HivePartition {
        values = List.copyOf(values);
        parameters = Map.copyOf(parameters);
    }

    public static HivePartition of(List<String> values) {
        return new HivePartition(values, null, Map.of(), 0, 0);
    }

    public @Nullable String location() {
        return storage == null ? null : storage.location();
    }

    public HivePartition withStorage(@Nullable StorageDescriptor other) {
        return new HivePartition(values, other, parameters, createTime, lastAccessTime);
    }

    public HivePartition withParameters(Map<String, String> others) {
        return new HivePartition(values, storage, others, createTime, lastAccessTime);
    }
}

package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.PartitionNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.CurrentNotificationEventId;
import org.apache.hadoop.hive.metastore.api.FireEventResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.fire_listener_event_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.flushCache_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.getMetaConf_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_config_value_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_current_notificationEventId_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_metastore_db_uuid_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.set_ugi_args;
import org.jspecify.annotations.Nullable;

/** What clients ask as they connect. */
final class SessionCalls {
    private SessionCalls() {}

    static void register(Calls calls, String warehouseId, MetastoreSettings settings) {
        Map<String, String> values = Map.of(
                "metastore.default.partition.name",
                PartitionNames.NULL,
                "hive.exec.default.partition.name",
                PartitionNames.NULL,
                "metastore.limit.partition.request",
                Integer.toString(settings.maxPartitions()),
                // Spark asks, to learn whether a filter that fails is its own fault.
                "metastore.try.direct.sql",
                "true");
        // Nothing proves the name, so it counts for nothing.
        calls.on(
                set_ugi_args.class,
                given -> Stream.concat(
                                Given.list(given.getGroup_names()).stream(), Stream.ofNullable(given.getUser_name()))
                        .toList());
        calls.on(
                get_config_value_args.class,
                given -> values.getOrDefault(key(given.getName()), Strings.nullToEmpty(given.getDefaultValue())));
        calls.on(
                getMetaConf_args.class,
                given -> Given.required(values.get(key(given.getKey())), "setting " + given.getKey()));
        calls.on(get_metastore_db_uuid_args.class, given -> warehouseId);
        // Tarn keeps no log of events, and its caches are never stale.
        calls.on(get_current_notificationEventId_args.class, given -> new CurrentNotificationEventId(0));
        calls.on(fire_listener_event_args.class, given -> new FireEventResponse(List.of()));
        calls.run(flushCache_args.class, given -> {});
    }

    private static String key(@Nullable String name) {
        return Strings.nullToEmpty(name).replace("hive.metastore.", "metastore.");
    }
}

package dev.tarn.catalog.hive;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view of Hive's kind, which includes the Iceberg tables of other engines.
 *
 * @param id 0 until it is stored
 * @param type as in Hive, the parameter EXTERNAL decides between MANAGED and EXTERNAL
 */
public record HiveTable(
        long id,
        HiveName name,
        String type,
        StorageDescriptor storage,
        List<HiveColumn> partitionKeys,
        Map<String, String> parameters,
        Owner owner,
        Times times,
        ViewText view) {
    public static final String MANAGED = "MANAGED_TABLE";
    public static final String EXTERNAL = "EXTERNAL_TABLE";
    public static final String VIEW = "VIRTUAL_VIEW";
    public static final String MATERIALIZED_VIEW = "MATERIALIZED_VIEW";
    public static final String TABLE_TYPE = "table_type";
    public static final String ICEBERG = "ICEBERG";
    public static final String METADATA_LOCATION = "metadata_location";
    public static final String EXTERNAL_PARAMETER = "EXTERNAL";

    public record Times(long created, long lastAccess, long retention) {
        public static final Times NONE = new Times(0, 0, 0);
    }

    public record ViewText(
            @Nullable String original, @Nullable String expanded, boolean rewriteEnabled) {
        public static final ViewText NONE = new ViewText(null, null, false);
    }

    public HiveTable {
        partitionKeys = List.copyOf(partitionKeys);
        parameters = Map.copyOf(parameters);
        if (type.equals(MANAGED) || type.equals(EXTERNAL)) {
            type = Boolean.parseBoolean(parameters.get(EXTERNAL_PARAMETER)) ? EXTERNAL : MANAGED;
        }
    }

    /** A table to create. It is external if the parameters say EXTERNAL = TRUE. */
    public HiveTable(
            HiveName name,
            StorageDescriptor storage,
            List<HiveColumn> partitionKeys,
            Map<String, String> parameters,
            Owner owner) {
        this(0, name, MANAGED, storage, partitionKeys, parameters, owner, Times.NONE, ViewText.NONE);
    }

    public boolean isView() {
        return type.equals(VIEW);
    }

    /** Whether its files go when it does. */
    public boolean isManaged() {
        return isManaged(type, parameters);
    }

    static boolean isManaged(String type, Map<String, String> parameters) {
        return !type.equals(VIEW) && !Boolean.parseBoolean(parameters.get(EXTERNAL_PARAMETER));
    }

    public boolean isIceberg() {
        return ICEBERG.equalsIgnoreCase(parameters.get(TABLE_TYPE));
    }

    public HiveTable withName(HiveName other) {
        return new HiveTable(id, other, type, storage, partitionKeys, parameters, owner, times, view);
    }

    public HiveTable withStorage(StorageDescriptor other) {
        return new HiveTable(id, name, type, other, partitionKeys, parameters, owner, times, view);
    }

    public HiveTable withParameters(Map<String, String> others) {
        return new HiveTable(id, name, type, storage, partitionKeys, others, owner, times, view);
    }

    HiveTable stored(long storedId, long created) {
        Times kept = new Times(created, times.lastAccess(), times.retention());
        return new HiveTable(storedId, name, type, storage, partitionKeys, parameters, owner, kept, view);
    }
}

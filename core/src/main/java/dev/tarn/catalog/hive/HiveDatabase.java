package dev.tarn.catalog.hive;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A database as Hive describes it. Here and in the other records, times are in seconds, and a creation time of 0 asks
 * for the present.
 *
 * @param location null asks for a directory in the catalog's
 * @param managedLocation where managed tables go, if not there
 */
public record HiveDatabase(
        DatabaseName name,
        @Nullable String description,
        @Nullable String location,
        @Nullable String managedLocation,
        Owner owner,
        Map<String, String> parameters,
        long createTime) {
    public HiveDatabase {
        parameters = Map.copyOf(parameters);
    }

    public static HiveDatabase named(DatabaseName name) {
        return new HiveDatabase(name, null, null, null, Owner.NOBODY, Map.of(), 0);
    }
}

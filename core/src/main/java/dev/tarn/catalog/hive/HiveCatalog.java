package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import org.jspecify.annotations.Nullable;

/** A set of databases. SQL sees only the main one. */
public record HiveCatalog(String name, @Nullable String description, String location, long createTime) {
    public static final String MAIN = "hive";

    public HiveCatalog {
        name = Names.fold(name.trim());
    }
}

package dev.tarn.catalog.hive;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param definition the name of a Java class, or an alias function's SQL */
public record HiveFunction(HiveName name, String definition, List<Resource> resources, Owner owner, long createTime) {
    /** @param type Hive's number: 1 is a jar, 2 a file, 3 an archive */
    public record Resource(int type, @Nullable String uri) {}

    public HiveFunction {
        resources = List.copyOf(resources);
    }
}

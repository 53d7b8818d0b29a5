package dev.tarn.catalog;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A named place of files outside the warehouse. The id is 0 until it is stored. */
public record LakeCatalog(long id, String name, Map<String, String> properties) {
    /** The catalog that every warehouse has. It is not stored, but nothing else may take its name. */
    public static final String BUILT_IN = "files";

    public LakeCatalog {
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public LakeCatalog(String name, Map<String, String> properties) {
        this(0, name, properties);
    }

    /** The properties may hold secrets. */
    @Override
    public String toString() {
        return name;
    }
}

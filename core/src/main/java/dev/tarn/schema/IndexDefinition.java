package dev.tarn.schema;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A secondary index on one column. */
public record IndexDefinition(String name, int columnId, Kind kind, Map<String, String> properties, String comment)
        implements Serializable {
    public enum Kind {
        BITMAP,
        INVERTED,
        NGRAM_BF
    }

    public IndexDefinition {
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }
}

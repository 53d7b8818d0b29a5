package dev.tarn.catalog.hive;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The class that turns a file's records into rows, with its options. */
public record SerDe(
        @Nullable String name,
        @Nullable String library,
        Map<String, String> parameters,
        @Nullable String description,
        @Nullable String serializer,
        @Nullable String deserializer,
        @Nullable Integer type) {
    public SerDe {
        parameters = Map.copyOf(parameters);
    }

    public SerDe(@Nullable String library, Map<String, String> parameters) {
        this(null, library, parameters, null, null, null, null);
    }
}

package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import org.jspecify.annotations.Nullable;

/** @param type in Hive's words, as it was given */
public record HiveColumn(String name, String type, @Nullable String comment) {
    public HiveColumn {
        name = Names.fold(name);
    }

    public HiveColumn(String name, String type) {
        this(name, type, null);
    }
}

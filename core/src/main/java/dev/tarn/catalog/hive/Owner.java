package dev.tarn.catalog.hive;

import org.jspecify.annotations.Nullable;

/** @param type USER, ROLE or GROUP */
public record Owner(@Nullable String name, @Nullable String type) {
    public static final Owner NOBODY = new Owner(null, null);

    public static Owner user(String name) {
        return new Owner(name, "USER");
    }
}

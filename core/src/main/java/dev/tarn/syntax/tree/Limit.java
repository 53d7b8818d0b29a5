package dev.tarn.syntax.tree;

import org.jspecify.annotations.Nullable;

/** LIMIT, OFFSET and FETCH FIRST. Without a count, every row after the offset is kept. */
public record Limit(@Nullable Long count, long offset) {
    public static final Limit NONE = new Limit(null, 0);
}

package dev.tarn.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A column's values in one file: the number of NULLs, and bounds that hold for all the rest. A bound has the column's
 * type, and occurs in the file if it is an exact number or a time; null means that there is no bound on that side.
 */
public record ColumnBounds(@Nullable Object least, @Nullable Object greatest, long nulls) {}

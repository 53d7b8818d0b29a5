package dev.tarn.syntax.tree;

import dev.tarn.types.Position;

/** Unless the text says otherwise, NULL sorts as the lowest value. */
public record SortItem(Position position, Expression expression, boolean descending, boolean nullsFirst) {}

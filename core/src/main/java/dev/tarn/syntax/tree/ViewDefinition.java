package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;

/** A view's query with its source. Parsing {@code text} under {@code mode} gives the same query again. */
public record ViewDefinition(List<Column> columns, String comment, Query query, String text, SqlMode mode) {
    public record Column(Position position, String name, String comment) {}
}

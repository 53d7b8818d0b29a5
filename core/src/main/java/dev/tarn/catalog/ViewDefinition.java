package dev.tarn.catalog;

import dev.tarn.schema.Column;
import java.util.List;

/** A view's query, with the current database and {@code sql_mode} under which its text is to be read. */
public record ViewDefinition(
        String text, String currentDatabase, String sqlMode, List<Column> columns, String comment) {
    public ViewDefinition {
        columns = List.copyOf(columns);
    }

    public ViewDefinition withComment(String other) {
        return new ViewDefinition(text, currentDatabase, sqlMode, columns, other);
    }
}

package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;

/** A dotted name, such as {@code database.table} or {@code catalog.folder.file}. It has at least one part. */
public record Name(Position position, List<String> parts) {
    public String last() {
        return parts.get(parts.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}

package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.List;

/** A dotted name, such as {@code database.table} or {@code catalog.folder.file}. It has at least one part. */
public record Name(Position position, List<String> parts) {
    public String last() {
        return parts.get(parts.size() - 1);
    }

    /** The same name with another last part. */
    public Name sibling(String other) {
        List<String> changed = new ArrayList<>(parts);
        changed.set(parts.size() - 1, other);
        return new Name(position, changed);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}

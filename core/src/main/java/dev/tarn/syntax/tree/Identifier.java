package dev.tarn.syntax.tree;

import dev.tarn.types.Position;

/**
 * A name of one part.
 *
 * @param temporary whether it follows TEMPORARY PARTITION
 */
public record Identifier(Position position, String text, boolean temporary) {
    public Identifier(Position position, String text) {
        this(position, text, false);
    }

    @Override
    public String toString() {
        return text;
    }
}

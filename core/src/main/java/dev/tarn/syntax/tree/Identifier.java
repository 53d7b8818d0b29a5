package dev.tarn.syntax.tree;

import dev.tarn.types.Position;

/** A name of one part. */
public record Identifier(Position position, String text) {
    @Override
    public String toString() {
        return text;
    }
}

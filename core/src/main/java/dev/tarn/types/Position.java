package dev.tarn.types;

/** A place in the user's SQL text. Both numbers count from 1. */
public record Position(int line, int column) {
    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}

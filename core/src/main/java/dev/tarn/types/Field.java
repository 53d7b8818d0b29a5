package dev.tarn.types;

/** A column of a result or a file, or a member of a nested type. */
public record Field(String name, DataType type, boolean nullable) {
    public Field(String name, DataType type) {
        this(name, type, true);
    }
}

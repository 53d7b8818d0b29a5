package dev.tarn.types;

import java.io.Serializable;

/** A column of a result or a file, or a member of a nested type. */
public record Field(String name, DataType type, boolean nullable) implements Serializable {
    public Field(String name, DataType type) {
        this(name, type, true);
    }
}

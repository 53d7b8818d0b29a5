package dev.tarn.schema;

/** What becomes of rows with equal keys: all are kept, the last is kept, or they are merged. */
public enum KeyModel {
    DUPLICATE,
    UNIQUE,
    AGGREGATE
}

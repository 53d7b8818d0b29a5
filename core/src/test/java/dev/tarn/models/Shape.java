package dev.tarn.models;

/** The kinds of table that the model test runs on. Each has the keys p and k, and the values a, b, c and s. */
enum Shape {
    DUPLICATE("DUPLICATE", ""),
    MERGE_ON_WRITE("UNIQUE", ""),
    MERGE_ON_WRITE_WITH_SEQUENCE("UNIQUE", ", 'function_column.sequence_col' = 's'"),
    MERGE_ON_READ("UNIQUE", ", 'enable_unique_key_merge_on_write' = 'false'"),
    MERGE_ON_READ_WITH_SEQUENCE(
            "UNIQUE", ", 'enable_unique_key_merge_on_write' = 'false', 'function_column.sequence_col' = 's'"),
    AGGREGATE("AGGREGATE", "");

    final String keyModel;
    final String properties;

    Shape(String keyModel, String properties) {
        this.keyModel = keyModel;
        this.properties = properties;
    }

    boolean isUnique() {
        return keyModel.equals("UNIQUE");
    }

    boolean mergesOnWrite() {
        return this == MERGE_ON_WRITE || this == MERGE_ON_WRITE_WITH_SEQUENCE;
    }

    boolean hasSequence() {
        return properties.contains("sequence_col");
    }
}

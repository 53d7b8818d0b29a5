package dev.tarn.schema;

import java.util.List;

/** A table's key model and key columns. */
record KeyLayout(KeyModel model, List<Column> columns) {
    boolean contains(Column column) {
        return columns.contains(column);
    }

    /** Rows that merge must meet in one tablet, so in a table that merges only keys may decide where a row goes. */
    void checkPlacesRows(Column column, Word name, String role) {
        if (model != KeyModel.DUPLICATE && !contains(column)) {
            throw name.invalid(
                    role + " column " + name + " is not key column",
                    "In a table with " + model + " KEY, use key columns or add this one to the key.");
        }
    }

    /** The stored parts of an aggregated value say nothing about the merged value. */
    void checkIndexable(Column column, Word name) {
        if (model == KeyModel.AGGREGATE && !contains(column)) {
            throw name.invalid(
                    "Column " + name + " is aggregated, so it cannot have an index or a bloom filter",
                    "In an AGGREGATE table, use key columns.");
        }
    }
}

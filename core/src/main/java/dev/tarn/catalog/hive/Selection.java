package dev.tarn.catalog.hive;

import java.util.List;

/** Which of a table's partitions are meant. */
public sealed interface Selection {
    Selection ALL = new Filter("");

    /** Those of the names that exist. */
    record Named(List<String> names) implements Selection {}

    /** Values for the first keys, where an empty one matches any. */
    record Partial(List<String> values) implements Selection {}

    /** In Hive's language of filters, such as {@code day >= "2024-01-01" and hour = 3}. An empty one selects all. */
    record Filter(String text) implements Selection {}
}

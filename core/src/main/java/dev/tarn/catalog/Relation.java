package dev.tarn.catalog;

/** A table or a view. Its names are as they were typed. */
public sealed interface Relation permits Table, View {
    long id();

    String database();

    String name();

    /** The catalog version of the last change to its definition or its list of partitions. */
    long definedVersion();

    default String qualifiedName() {
        return database() + "." + name();
    }
}

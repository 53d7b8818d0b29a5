package dev.tarn.catalog;

/** A stored query. */
public record View(long id, String database, String name, long definedVersion, ViewDefinition definition)
        implements Relation {}

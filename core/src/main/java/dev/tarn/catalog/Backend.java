package dev.tarn.catalog;

/** A place for replicas. A relative location lies in the data directory. */
public record Backend(long id, String location, String tag, String medium) {}

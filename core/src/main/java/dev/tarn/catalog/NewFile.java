package dev.tarn.catalog;

import java.nio.file.Path;

/** A finished file in a {@link Staging} folder, at its local path. */
public record NewFile(Partition partition, Path path, FileStatistics statistics) {}

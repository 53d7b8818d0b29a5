package dev.tarn.catalog;

import dev.tarn.storage.StoredFile;

/** A Parquet file of one partition, visible from the catalog version {@code fromVersion} on. */
public record DataFile(long id, long fromVersion, int schemaVersion, StoredFile stored, FileStatistics statistics) {
    public long rows() {
        return statistics.rows();
    }
}

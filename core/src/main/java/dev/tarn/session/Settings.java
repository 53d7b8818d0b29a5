package dev.tarn.session;

import dev.tarn.catalog.CatalogUrl;
import org.jspecify.annotations.Nullable;

/**
 * Where a warehouse's catalog is, and how much of the machine the warehouse may use.
 *
 * @param memoryLimit the bytes that queries and loads may hold outside the Java heap before they spill to disk; 0 means
 *     four fifths of the machine's memory
 * @param runningQueries how many statements may run at once
 * @param waitingQueries how many more may wait for their turn before one is refused
 * @param catalog null for SQLite, in the data directory
 */
public record Settings(
        long memoryLimit,
        int threads,
        int runningQueries,
        int waitingQueries,
        @Nullable CatalogUrl catalog) {
    public Settings {
        if (memoryLimit < 0 || threads < 1) {
            throw new IllegalArgumentException("The memory limit must be 0 or more, and the threads 1 or more");
        }
        if (runningQueries < 1 || waitingQueries < 0) {
            throw new IllegalArgumentException("The running queries must be 1 or more, and the waiting ones 0 or more");
        }
    }

    public static Settings defaults() {
        int processors = Runtime.getRuntime().availableProcessors();
        return new Settings(0, processors, Math.max(8, 2 * processors), 1000, null);
    }

    public Settings withMemoryLimit(long bytes) {
        return new Settings(bytes, threads, runningQueries, waitingQueries, catalog);
    }

    public Settings withThreads(int count) {
        return new Settings(memoryLimit, count, runningQueries, waitingQueries, catalog);
    }

    public Settings withQueryQueue(int running, int waiting) {
        return new Settings(memoryLimit, threads, running, waiting, catalog);
    }

    /** Keeps the catalog in PostgreSQL, at a URL such as {@code jdbc:postgresql://host/database?user=tarn}. */
    public Settings withCatalog(String jdbcUrl) {
        return new Settings(memoryLimit, threads, runningQueries, waitingQueries, CatalogUrl.parse(jdbcUrl));
    }
}

package dev.tarn.session;

/**
 * How much of the machine a warehouse may use.
 *
 * @param memoryLimit the bytes that queries and loads may hold outside the Java heap before they spill to disk; 0 means
 *     four fifths of the machine's memory
 */
public record Settings(long memoryLimit, int threads) {
    public Settings {
        if (memoryLimit < 0 || threads < 1) {
            throw new IllegalArgumentException("The memory limit must be 0 or more, and the threads 1 or more");
        }
    }

    public static Settings defaults() {
        return new Settings(0, Runtime.getRuntime().availableProcessors());
    }

    public Settings withMemoryLimit(long bytes) {
        return new Settings(bytes, threads);
    }

    public Settings withThreads(int count) {
        return new Settings(memoryLimit, count);
    }
}

package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Path;

/** A finished file: its path within a backend, its length, and the CRC32C of its bytes. */
public record StoredFile(String path, long bytes, long checksum) {
    /** Reads a local file that is to be stored under this path. */
    public static StoredFile measure(Path local, String path) throws IOException {
        return Checksums.measure(local, path);
    }
}

package dev.tarn.storage;

/** A finished file: its path within a backend, its length, and the CRC32C of its bytes. */
public record StoredFile(String path, long bytes, long checksum) {}

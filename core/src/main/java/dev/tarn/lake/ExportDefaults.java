package dev.tarn.lake;

/** The session's settings for a CTAS. The size and the compression are Parquet's. */
public record ExportDefaults(String format, long maxFileBytes, String compression) {}

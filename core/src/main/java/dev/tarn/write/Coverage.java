package dev.tarn.write;

/** What becomes of the columns that a write does not fill. */
public enum Coverage {
    /** They get their defaults. */
    WHOLE_ROWS,
    /** They keep their values, and get their defaults in the row of a new key. */
    PARTIAL,
    /** They keep their values, and a new key fails the write. */
    PARTIAL_OF_KNOWN_KEYS
}

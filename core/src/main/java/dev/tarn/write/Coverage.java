package dev.tarn.write;

/** What becomes of the columns that a write does not fill. */
public enum Coverage {
    /** They get their defaults. */
    WHOLE_ROWS,
    /** They keep their values, and get their defaults in the row of a new key. */
    PARTIAL,
    /** They keep their values, and a new key fails the write. */
    PARTIAL_OF_KNOWN_KEYS,
    /** As {@link #PARTIAL}, and each row says which columns it fills. */
    FLEXIBLE,
    FLEXIBLE_OF_KNOWN_KEYS;

    public static Coverage partial(boolean flexible, boolean ofKnownKeys) {
        if (flexible) {
            return ofKnownKeys ? FLEXIBLE_OF_KNOWN_KEYS : FLEXIBLE;
        }
        return ofKnownKeys ? PARTIAL_OF_KNOWN_KEYS : PARTIAL;
    }

    public boolean isPartial() {
        return this != WHOLE_ROWS;
    }

    public boolean isFlexible() {
        return this == FLEXIBLE || this == FLEXIBLE_OF_KNOWN_KEYS;
    }

    boolean refusesNewKeys() {
        return this == PARTIAL_OF_KNOWN_KEYS || this == FLEXIBLE_OF_KNOWN_KEYS;
    }
}

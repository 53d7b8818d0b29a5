package dev.tarn.query.function;

import java.time.Instant;

/** What differs between two runs of one statement on the same data. A plan that has asked for it serves only once. */
public final class Occasion {
    private final Instant now;
    private final long connectionId;
    private boolean used;

    public Occasion(Instant now, long connectionId) {
        this.now = now;
        this.connectionId = connectionId;
    }

    Instant now() {
        use();
        return now;
    }

    long connectionId() {
        use();
        return connectionId;
    }

    /** For whatever else the catalog's version does not fix, such as a variable or a file of the lake. */
    public void use() {
        used = true;
    }

    public boolean isUsed() {
        return used;
    }
}

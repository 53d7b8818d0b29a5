package dev.tarn.catalog;

import java.time.Instant;

/** A write in progress, with the catalog version that it makes. */
record Transaction(Sql sql, long version, Instant time, NewPlacements placements) {
    Transaction(Sql sql, long version, Instant time) {
        this(sql, version, time, new NewPlacements());
    }

    long seconds() {
        return time.getEpochSecond();
    }
}

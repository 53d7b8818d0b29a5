package dev.tarn.query.function;

import java.time.Instant;
import java.time.ZoneId;

/** What functions know of their statement. It is fixed at the start, so {@code now()} is the same in every row. */
public record CallContext(Instant now, ZoneId zone, String database, String user, long connectionId) {}

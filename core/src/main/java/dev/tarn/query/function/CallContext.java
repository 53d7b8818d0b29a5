package dev.tarn.query.function;

import java.time.Instant;
import java.time.ZoneId;

/** What functions know of their statement. It is fixed at the start, so {@code now()} is the same in every row. The user is the account, and the client is its name at the address that logged in. */
public record CallContext(
        Occasion occasion, ZoneId zone, String database, String user, String client, CallSettings settings) {
    public CallContext(Instant now, ZoneId zone, String database, String user, String client, long connectionId) {
        this(new Occasion(now, connectionId), zone, database, user, client, CallSettings.DEFAULT);
    }

    Instant now() {
        return occasion.now();
    }

    long connectionId() {
        return occasion.connectionId();
    }
}

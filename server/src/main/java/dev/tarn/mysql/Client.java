package dev.tarn.mysql;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.variables.SystemVariable;
import java.io.IOException;
import java.time.Duration;

/** A client that has logged in: its session, its wire, and the limits that its variables set. */
record Client(Session session, Link link, Packets packets, Replies replies, int capabilities) {
    private static final int IN_TRANSACTION = 1;
    private static final int AUTOCOMMIT = 1 << 1;
    private static final int MORE_RESULTS = 1 << 3;
    private static final int NO_BACKSLASH_ESCAPES = 1 << 9;

    /** Drivers decide by these flags whether to send COMMIT, and how to escape text. */
    int status() {
        return (session.inTransaction() ? IN_TRANSACTION : 0)
                | (session.variable(SystemVariable.AUTOCOMMIT) ? AUTOCOMMIT : 0)
                | (session.sqlMode().noBackslashEscapes() ? NO_BACKSLASH_ESCAPES : 0);
    }

    long packetLimit() {
        return session.variable(SystemVariable.MAX_ALLOWED_PACKET);
    }

    Duration seconds(SystemVariable<Long> timeout) {
        return Duration.ofSeconds(session.variable(timeout));
    }

    /** The last status is taken once the result has closed, when the statement's hints no longer hold. */
    void send(Result result, boolean binary, boolean more) throws IOException {
        replies.result(result, binary, () -> status() | (more ? MORE_RESULTS : 0));
    }

    void ok() throws IOException {
        replies.ok(0, status());
    }
}

package dev.tarn.faults;

import java.util.List;
import java.util.function.Consumer;

/** Changes a part of the warehouse that no other touches, and so knows exactly what state that part must be in. */
interface Actor<S> {
    /** Something to send, and the state that it leaves if it takes effect. */
    record Step<S>(Kind kind, Consumer<Link> send, S after) {}

    enum Kind {
        SMALL_INSERT,
        LARGE_INSERT,
        UPSERT,
        UPDATE,
        DELETE,
        STREAM_LOAD,
        FIRST_PHASE,
        SECOND_PHASE,
        TRANSACTION,
        COMPACTION,
        SCHEMA_CHANGE,
        CREATE_OR_DROP,
        QUERY
    }

    S first();

    Step<S> next(S state);

    /** What the server shows of this actor's part, to compare with {@link #expected} of the same state. */
    List<String> observe(Link link, S state);

    List<String> expected(S state);
}

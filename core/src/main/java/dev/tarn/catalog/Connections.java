package dev.tarn.catalog;

import java.sql.SQLException;

/** Where a transaction gets its connection. */
interface Connections extends AutoCloseable {
    Sql borrow() throws SQLException;

    /** Refuses a write by a thread that relies on locks which went with an earlier connection. */
    default void requireLocks() {}

    /** @param ended whether the transaction was committed or rolled back; if not, the work failed */
    void release(Sql sql, boolean ended);

    @Override
    void close();
}

package dev.tarn.catalog;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** Connections that are made on demand, and kept for the next transaction. */
final class ConnectionPool implements Connections {
    private static final int MOST_IDLE = 8;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final Dialect dialect;
    private final Deque<Sql> idle = new ConcurrentLinkedDeque<>();
    private final Semaphore places = new Semaphore(MOST_IDLE, true);
    private final Set<Sql> placed = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    ConnectionPool(Dialect dialect) {
        this.dialect = dialect;
    }

    /** A server has few connections to give. The wait for one ends, since a thread that holds one may need another. */
    @Override
    public Sql borrow() throws SQLException {
        boolean hasPlace = dialect.isRemote() && Uninterruptibles.tryAcquireUninterruptibly(places, LONGEST_WAIT);
        Sql sql = idle.poll();
        try {
            sql = sql != null ? sql : dialect.connect();
            return sql;
        } finally {
            if (hasPlace && sql != null) {
                placed.add(sql);
            } else if (hasPlace) {
                places.release();
            }
        }
    }

    @Override
    public void release(Sql sql, boolean ended) {
        boolean hadPlace = placed.remove(sql);
        if ((ended || sql.recover()) && idle.size() < MOST_IDLE) {
            idle.push(sql);
        } else {
            keepOneOpen();
            sql.close();
        }
        if (hadPlace) {
            places.release();
        }
        // What ended one connection to a server has most likely ended them all.
        if (closed || (dialect.isRemote() && sql.isBroken())) {
            closeIdle();
        }
    }

    @Override
    public void close() {
        closed = true;
        closeIdle();
    }

    /** SQLite deletes its log's index with the last connection, and on a full disk could not make it again to read. */
    private void keepOneOpen() {
        if (dialect.isRemote() || !idle.isEmpty() || closed) {
            return;
        }
        Sql spare = null;
        try {
            spare = dialect.connect();
            dialect.hasTable(spare, "TARN_WAREHOUSE");
            spare.rollback();
            idle.push(spare);
        } catch (SQLException | Sql.Failure unreadable) {
            Optional.ofNullable(spare).ifPresent(Sql::close);
        }
    }

    private void closeIdle() {
        for (Sql sql = idle.poll(); sql != null; sql = idle.poll()) {
            sql.close();
        }
    }
}

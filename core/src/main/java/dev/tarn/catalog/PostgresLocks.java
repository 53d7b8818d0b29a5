package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Locks as PostgreSQL's advisory locks. They belong to one connection and end with it. Every write transaction runs on
 * that same connection, so one that commits has held to its end all the locks that were not lost before it began.
 */
final class PostgresLocks extends Locks implements Connections {
    private final Postgres database;
    private final long salt;
    private final PostgresPins pins;
    private final ReentrantLock inUse = new ReentrantLock(true);
    private final Map<Long, Lock> locks = new HashMap<>();
    private final Queue<Lock> released = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Sql session;
    private boolean closed;

    private static final class Lock {
        final long position;
        final boolean shared;
        final Sql session;
        final Thread taker = Thread.currentThread();
        int holders = 1;

        Lock(long position, boolean shared, Sql session) {
            this.position = position;
            this.shared = shared;
            this.session = session;
        }
    }

    private PostgresLocks(Postgres database, Sql session, long salt) {
        this.database = database;
        this.session = session;
        this.salt = salt;
        this.pins = new PostgresPins(database, salt);
    }

    /** Advisory locks are shared by a whole database, so each schema's are mixed with a hash of its name. */
    static PostgresLocks open(Postgres database) {
        try {
            Sql sql = database.connectWriter();
            try {
                return new PostgresLocks(database, sql, sql.alone(PostgresLocks::salt));
            } catch (RuntimeException failure) {
                sql.close();
                throw failure instanceof Sql.Failure failed ? database.explain(failed.reason) : failure;
            }
        } catch (SQLException failure) {
            throw database.explain(failure);
        }
    }

    @Override
    Held pin(long version) {
        return pins.pin(version);
    }

    @Override
    boolean isPinnedBelow(long version) {
        return pins.isPinnedBelow(version);
    }

    @Override
    Optional<Held> tryLock(long position, boolean shared) {
        return Metastore.call(database, this, sql -> sql.alone(same -> tryLock(sql, position, shared)));
    }

    @Override
    synchronized boolean isLost(long position) {
        Lock lock = locks.get(position);
        return lock != null && lock.session != session;
    }

    @Override
    public synchronized void requireLocks() {
        for (Lock lock : locks.values()) {
            if (lock.session != session && lock.taker == Thread.currentThread() && isTurnOrLease(lock.position)) {
                throw lost();
            }
        }
    }

    @Override
    public Sql borrow() throws SQLException {
        inUse.lock();
        Sql sql = null;
        try {
            if (closed) {
                throw Metastore.closed();
            }
            sql = session != null ? session : database.connectWriter();
            session = sql;
            return sql;
        } finally {
            if (sql == null) {
                inUse.unlock();
            }
        }
    }

    @Override
    public void release(Sql sql, boolean ended) {
        if (!ended && inUse.getHoldCount() == 1 && !sql.recover()) {
            disconnect();
        }
        inUse.unlock();
        unlockIfIdle();
    }

    @Override
    public void close() {
        pins.close();
        inUse.lock();
        try {
            closed = true;
            disconnect();
        } finally {
            inUse.unlock();
        }
    }

    @Override
    public String toString() {
        return database.toString();
    }

    private Optional<Held> tryLock(Sql sql, long position, boolean shared) {
        unlockReleased(sql);
        synchronized (this) {
            Lock own = locks.get(position);
            if (own != null && !(shared && own.shared)) {
                return Optional.empty();
            }
            if (own != null && own.session == sql) {
                own.holders++;
                return Optional.of(held(own));
            }
        }
        String call = shared ? "pg_try_advisory_lock_shared" : "pg_try_advisory_lock";
        if (!sql.exists("SELECT 1 WHERE " + call + "(?)", position ^ salt)) {
            return Optional.empty();
        }
        Lock lock = new Lock(position, shared, sql);
        synchronized (this) {
            locks.put(position, lock);
        }
        return Optional.of(held(lock));
    }

    private Held held(Lock lock) {
        return new Held(lock.position, () -> {
            synchronized (this) {
                if (--lock.holders == 0) {
                    locks.remove(lock.position, lock);
                    released.add(lock);
                }
            }
            unlockIfIdle();
        });
    }

    /** Giving up a lock never waits: if the connection is in use, its user does this afterwards. */
    private void unlockIfIdle() {
        while (!released.isEmpty() && !inUse.isHeldByCurrentThread() && inUse.tryLock()) {
            try {
                Sql sql = session;
                if (sql == null) {
                    released.clear();
                } else {
                    sql.alone(this::unlockReleased);
                }
            } catch (Sql.Failure failure) {
                disconnect();
            } finally {
                inUse.unlock();
            }
        }
    }

    private Sql unlockReleased(Sql sql) {
        for (Lock lock = released.poll(); lock != null; lock = released.poll()) {
            if (lock.session == sql) {
                String call = lock.shared ? "pg_advisory_unlock_shared" : "pg_advisory_unlock";
                sql.exists("SELECT 1 WHERE " + call + "(?)", lock.position ^ salt);
            }
        }
        return sql;
    }

    private void disconnect() {
        Optional.ofNullable(session).ifPresent(Sql::close);
        session = null;
    }

    private static long salt(Sql sql) {
        if (!sql.exists(
                "SELECT 1 WHERE current_schema() IS NOT NULL AND current_setting('server_encoding') = 'UTF8'")) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The catalog's database is not in UTF-8, or has no schema that its user may use",
                    "Create the database with ENCODING 'UTF8', and any schema that currentSchema names.");
        }
        return sql.number("SELECT hashtextextended(current_schema(), 0)");
    }
}

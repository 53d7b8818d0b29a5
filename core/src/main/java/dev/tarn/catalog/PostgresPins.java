package dev.tarn.catalog;

import com.google.common.collect.SortedMultiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A process's pins as one shared advisory lock, at or below the oldest of them. A timer moves it up, gives it up, and
 * takes it again after a lost connection, so a statement seldom pays a round trip for its pin.
 */
final class PostgresPins implements Connections {
    private static final long TICK_MILLIS = 250;
    private static final long NONE = Long.MAX_VALUE;

    private final Postgres database;
    private final long salt;
    private final SortedMultiset<Long> pins = TreeMultiset.create();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("tarn-pins")
            .build());
    private @Nullable Sql session;
    private long locked = NONE;
    private boolean closed;

    @SuppressWarnings("FutureReturnValueIgnored") // A tick handles its own failure.
    PostgresPins(Postgres database, long salt) {
        this.database = database;
        this.salt = salt;
        timer.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    synchronized Locks.Held pin(long version) {
        if (version < locked) {
            move(Math.min(version, oldest()));
        }
        pins.add(version);
        return new Locks.Held(version, () -> unpin(version));
    }

    synchronized boolean isPinnedBelow(long version) {
        return oldest() < version
                || Metastore.call(database, this, sql -> sql.alone(same -> sql.exists("""
                SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND pid <> pg_backend_pid()
                    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                    AND (((classid::bigint << 32) | objid::bigint) # ?) BETWEEN 0 AND ?
                """, salt, version - 1)));
    }

    @Override
    public synchronized Sql borrow() throws SQLException {
        if (closed) {
            throw Metastore.closed();
        }
        if (session == null) {
            session = database.connect();
        }
        return session;
    }

    @Override
    public synchronized void release(Sql sql, boolean ended) {
        if (!ended) {
            sql.close();
            session = null;
            locked = NONE;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.shutdown();
        if (session != null) {
            release(session, false);
        }
    }

    private synchronized void unpin(long version) {
        pins.remove(version);
    }

    private long oldest() {
        return pins.isEmpty() ? NONE : pins.elementSet().first();
    }

    private synchronized void tick() {
        try {
            if (locked != NONE || !pins.isEmpty()) {
                move(oldest());
            }
        } catch (TarnException serverIsDown) {
            // Statements report that, and the next tick tries again.
        }
    }

    /** The new lock comes before the old one goes. Moving to the same version tests the connection. */
    private void move(long version) {
        locked = Metastore.call(
                database,
                this,
                sql -> sql.alone(same -> {
                    if (version != NONE) {
                        sql.exists("SELECT 1 FROM pg_advisory_lock_shared(?)", version ^ salt);
                    }
                    if (locked != NONE) {
                        sql.exists("SELECT 1 FROM pg_advisory_unlock_shared(?)", locked ^ salt);
                    }
                    return version;
                }));
    }
}

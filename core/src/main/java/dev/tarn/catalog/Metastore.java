package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/** The one transaction wrapper. Readers run side by side, each on one state of the catalog; writers take turns. */
public final class Metastore implements AutoCloseable {
    private static final int MOST_IDLE_CONNECTIONS = 8;

    /** The work of a write transaction, which is given the catalog version that it makes. */
    public interface Writer<T> {
        T write(Sql sql, long version);
    }

    private final SqliteFile database;
    private final Deque<Sql> idle = new ConcurrentLinkedDeque<>();
    // SQLite's own lock is polled, so this process's writers queue here instead.
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile boolean inDoubt;
    private volatile boolean closed;

    Metastore(SqliteFile database) {
        this.database = database;
    }

    public <T> T read(Function<Sql, T> work) {
        return transaction(work, false);
    }

    /** Returns once the work is durable. COMMIT_UNKNOWN means that it may be; any other failure, that it is not. */
    public <T> T write(Writer<T> work) {
        turn.lock();
        try {
            return transaction(sql -> work.write(sql, nextVersion(sql)), true);
        } finally {
            turn.unlock();
        }
    }

    void update(Consumer<Sql> work) {
        write((sql, version) -> {
            work.accept(sql);
            return version;
        });
    }

    /**
     * Whether every earlier commit's outcome is final. One whose outcome was unknown may look undone now and come
     * back when the log is recovered, until a later commit takes its place there.
     */
    boolean settle() {
        if (inDoubt) {
            try {
                update(sql -> {});
            } catch (TarnException stillFailing) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() {
        closed = true;
        for (Sql sql = idle.poll(); sql != null; sql = idle.poll()) {
            sql.close();
        }
    }

    // As the first statement, it takes the write lock before anything is read.
    private static long nextVersion(Sql sql) {
        return sql.number("UPDATE `TARN_WAREHOUSE` SET `VERSION` = `VERSION` + 1 RETURNING `VERSION`");
    }

    private <T> T transaction(Function<Sql, T> work, boolean writes) {
        Sql sql = borrow();
        boolean ended = false;
        try {
            T result = work.apply(sql);
            if (writes) {
                commit(sql);
            } else {
                sql.rollback();
            }
            ended = true;
            return result;
        } catch (Sql.Failure failure) {
            throw database.explain(failure.reason);
        } catch (SQLException failure) {
            throw database.explain(failure);
        } finally {
            release(sql, ended);
        }
    }

    private void commit(Sql sql) throws SQLException {
        try {
            sql.commit();
            inDoubt = false;
        } catch (SQLException failure) {
            if (database.isRefusal(failure)) {
                throw failure;
            }
            inDoubt = true;
            throw new TarnException(
                            ErrorCode.COMMIT_UNKNOWN,
                            "The catalog failed while committing, so the change may or may not have been made: "
                                    + failure.getMessage(),
                            "Check whether it was before you run the statement again.")
                    .because(failure);
        }
    }

    private Sql borrow() {
        if (closed) {
            throw new TarnException(ErrorCode.INVALID_STATEMENT, "The warehouse is closed", "Open it again.");
        }
        Sql sql = idle.poll();
        try {
            return sql != null ? sql : new Sql(database.connect());
        } catch (SQLException failure) {
            throw database.explain(failure);
        }
    }

    /** After a failure the connection is closed, which rolls back whatever state the driver was left in. */
    private void release(Sql sql, boolean reusable) {
        if (!reusable || idle.size() >= MOST_IDLE_CONNECTIONS) {
            sql.close();
            return;
        }
        idle.push(sql);
        if (closed) {
            close();
        }
    }
}

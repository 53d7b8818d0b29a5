package dev.tarn.catalog;

import com.google.common.base.Suppliers;
import dev.tarn.storage.StorageFormat;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one transaction wrapper. Readers run side by side, each on one state of the catalog; writers take turns. */
public final class Metastore implements AutoCloseable {
    /** The work of a write transaction, which is given the catalog version that it makes. */
    public interface Writer<T> {
        T write(Sql sql, long version);
    }

    /** Something beside the database that keeps its write transactions. */
    interface Witness {
        /** Does the work. The answer is called after the commit, and gives the work's result once that is kept. */
        <T> Supplier<T> watch(Sql sql, long version, Writer<T> work);

        /** Whether the catalog could come back without this version, so that what it retired must stay. */
        boolean lacks(long version);
    }

    private final Dialect dialect;
    private final Connections readers;
    private final Connections writers;
    // SQLite's own lock is polled, so this process's writers queue here instead.
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Queue<Runnable> afterDoubt = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Witness witness;
    private volatile boolean inDoubt;
    private volatile boolean closed;

    Metastore(Dialect dialect, Connections readers, Connections writers) {
        this.dialect = dialect;
        this.readers = readers;
        this.writers = writers;
    }

    public <T> T read(Function<Sql, T> work) {
        return run(readers, sql -> {
            T result = work.apply(sql);
            try {
                sql.rollback();
            } catch (SQLException failure) {
                throw new Sql.Failure(failure);
            }
            return result;
        });
    }

    /** The same for work that is one query, in one trip to a server instead of two. */
    public <T> T readOnce(Function<Sql, T> query) {
        return dialect.isRemote() ? run(readers, sql -> sql.alone(query)) : read(query);
    }

    /** Returns once the work is durable. COMMIT_UNKNOWN means that it may be; any other failure, that it is not. */
    public <T> T write(Writer<T> work) {
        Supplier<T> outcome;
        turn.lock();
        try {
            outcome = run(writers, sql -> {
                long version = nextVersion(sql);
                writers.requireLocks();
                Witness keeper = witness;
                Supplier<T> result = keeper == null
                        ? Suppliers.ofInstance(work.write(sql, version))
                        : keeper.watch(sql, version, work);
                commit(sql);
                return result;
            });
            for (Runnable action = afterDoubt.poll(); action != null; action = afterDoubt.poll()) {
                action.run();
            }
        } finally {
            turn.unlock();
        }
        return outcome.get();
    }

    public void update(Consumer<Sql> work) {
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

    /** For a caller that could not {@link #settle}: the action runs after the next commit, and must not fail. */
    void onceSettled(Runnable action) {
        afterDoubt.add(action);
    }

    @Override
    public void close() {
        closed = true;
        readers.close();
        writers.close();
    }

    void addWitness(Witness only) {
        witness = only;
    }

    /** Whether a lost catalog could come back as it was before this version. */
    boolean mayReturnBelow(long version) {
        Witness keeper = witness;
        return keeper != null && keeper.lacks(version);
    }

    /** Each snapshot and each write asks too, since a newer Tarn may upgrade the warehouse while this one runs. */
    void requireKnown(long format) {
        StorageFormat.requireKnown(format, () -> "The warehouse of the catalog " + dialect);
    }

    Dialect dialect() {
        return dialect;
    }

    /** Lends the work a connection, and a new one if that turns out to be dead before the work has learnt anything. */
    static <T> T call(Dialect dialect, Connections connections, Function<Sql, T> work) {
        for (boolean last = false; ; last = true) {
            Sql sql;
            try {
                sql = connections.borrow();
            } catch (SQLException failure) {
                throw dialect.explain(failure);
            }
            boolean ended = false;
            try {
                T result = work.apply(sql);
                ended = true;
                return result;
            } catch (Sql.Failure failure) {
                if (last || sql.hasBegun() || !dialect.isDisconnection(failure.reason)) {
                    throw dialect.explain(failure.reason);
                }
            } finally {
                connections.release(sql, ended);
            }
        }
    }

    static TarnException closed() {
        return new TarnException(ErrorCode.INVALID_STATEMENT, "The warehouse is closed", "Open it again.");
    }

    // As the first statement, it takes the write lock before anything is read.
    private long nextVersion(Sql sql) {
        return sql.list("UPDATE `TARN_WAREHOUSE` SET `VERSION` = `VERSION` + 1 RETURNING `VERSION`, `FORMAT`", row -> {
                    requireKnown(row.getLong(2));
                    return row.getLong(1);
                })
                .get(0);
    }

    private <T> T run(Connections connections, Function<Sql, T> work) {
        if (closed) {
            throw closed();
        }
        return call(dialect, connections, work);
    }

    private void commit(Sql sql) {
        sql.sendHeldRows();
        try {
            sql.commit();
            inDoubt = false;
        } catch (SQLException failure) {
            if (dialect.isRefusal(failure)) {
                throw new Sql.Failure(failure);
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
}

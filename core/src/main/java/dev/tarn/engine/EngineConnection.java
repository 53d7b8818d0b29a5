package dev.tarn.engine;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * Runs the engine's SQL, one statement at a time: starting one ends the rows of the one before. Only {@link #cancel}
 * and {@link #progress} may be called from another thread.
 */
public final class EngineConnection implements AutoCloseable {
    interface Work<T> {
        T run() throws SQLException;
    }

    private final Engine engine;
    private final AtomicInteger busy = new AtomicInteger();
    private final RecentStatements recent = new RecentStatements();
    private final Inputs inputs = new Inputs();
    private volatile @Nullable DuckDBConnection connection;
    private volatile boolean cancelled;
    private volatile Supplier<TarnException> cancellation = EngineErrors::cancelled;
    private final List<Runnable> cancelListeners = new CopyOnWriteArrayList<>();
    private volatile boolean progressWanted;
    private final Callbacks statementCallbacks;
    private boolean progressTracked;

    EngineConnection(Engine engine) {
        this.engine = engine;
        this.statementCallbacks = new Callbacks(engine.callbacks(), this);
    }

    /** Streams the rows of a SELECT whose columns have the engine types of these fields. */
    public Rows query(String sql, List<Field> fields) {
        List<Inputs.Watched> files = inputs.of(sql);
        return Inputs.explained(
                files,
                () -> run(() -> new ChunkRows(
                        this,
                        connection().prepare(transferable(sql, fields)),
                        fields,
                        files,
                        DuckDBPreparedStatement::close)));
    }

    /** The same for SQL that may well come again, which is then not parsed again. */
    public Rows queryRepeatable(String sql, List<Field> fields) {
        // A callback's number is in the SQL, and is never used twice.
        if (!statementCallbacks.isEmpty()) {
            return query(sql, fields);
        }
        String whole = transferable(sql, fields);
        List<Inputs.Watched> files = inputs.of(sql);
        return Inputs.explained(
                files,
                () -> run(() -> new ChunkRows(
                        this, recent.take(whole, connection()), fields, files, idle -> recent.keep(whole, idle))));
    }

    /** Runs any statement, and gives all its rows as the driver's objects: for COPY, DESCRIBE and the like. */
    public List<List<@Nullable Object>> execute(String sql) {
        List<Inputs.Watched> files = inputs.of(sql);
        List<List<@Nullable Object>> rows = Inputs.explained(
                files,
                () -> run(() -> {
                    try (Statement statement = connection().createStatement()) {
                        return statement.execute(sql)
                                ? DriverValues.rows(statement.getResultSet())
                                : List.<List<@Nullable Object>>of();
                    }
                }));
        files.forEach(Inputs.Watched::check);
        return rows;
    }

    /** The SQL that calls the function on these arguments. */
    public String call(JavaFunction function, List<String> arguments) {
        StringJoiner call = new StringJoiner(", ", run(() -> engine.register(function)) + "(", ")");
        for (int i = 0; i < arguments.size(); i++) {
            call.add(Transfer.out(arguments.get(i), function.parameters().get(i)));
        }
        return Transfer.in(call.toString(), function.result());
    }

    /** The bytes that all of the engine's work may hold together. */
    public long memoryLimit() {
        List<List<@Nullable Object>> limit = execute("SELECT parse_formatted_bytes(current_setting('memory_limit'))");
        return ((Number) Objects.requireNonNull(limit.get(0).get(0))).longValue();
    }

    public Headroom headroom() {
        return engine.headroom();
    }

    public Callbacks callbacks() {
        return new Callbacks(engine.callbacks(), this);
    }

    /** Callbacks that nobody needs to close: they last until {@link #resume} begins the next statement. */
    public Callbacks statementCallbacks() {
        return statementCallbacks;
    }

    /** They too are released when the next statement begins, if not before. */
    public Inputs inputs() {
        return inputs;
    }

    /** Stops the running work, and refuses more until {@link #resume}. */
    public void cancel() {
        cancel(EngineErrors::cancelled);
    }

    /** The same, and the work fails with this. */
    public void cancel(Supplier<TarnException> reason) {
        cancellation = reason;
        cancelled = true;
        cancelListeners.forEach(Runnable::run);
        interruptUntilIdle();
    }

    /** Stops work that the statement does elsewhere. The action must not wait, and may be run more than once. */
    public void whenCancelled(Runnable stop) {
        cancelListeners.add(stop);
        if (cancelled) {
            stop.run();
        }
    }

    // The engine forgets an interrupt that comes just before a query starts.
    private synchronized void interruptUntilIdle() {
        if (!cancelled || busy.get() == 0) {
            return;
        }
        CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::interruptUntilIdle);
        DuckDBConnection running = connection;
        try {
            if (running != null) {
                DriverInternals.interrupt(running);
            }
        } catch (SQLException alreadyClosed) {
            // Nothing is left to stop.
        }
    }

    /** Gives up the callbacks and the files of the work so far. A background job must call it after each piece. */
    public synchronized void endWork() {
        statementCallbacks.close();
        inputs.release();
    }

    public synchronized void resume() {
        endWork();
        cancelListeners.clear();
        cancelled = false;
    }

    public void checkNotCancelled() {
        if (cancelled) {
            throw cancellation.get();
        }
    }

    /** How much of the running work is done, from 0 to 1. The engine measures it only after the first call. */
    public OptionalDouble progress() {
        progressWanted = true;
        DuckDBConnection running = connection;
        try {
            double percent = running == null ? -1 : DriverInternals.percentDone(running);
            return percent < 0 ? OptionalDouble.empty() : OptionalDouble.of(percent / 100);
        } catch (SQLException alreadyClosed) {
            return OptionalDouble.empty();
        }
    }

    /** The same for an onlooker, who does not start the measuring. */
    public OptionalDouble measuredProgress() {
        return progressWanted ? progress() : OptionalDouble.empty();
    }

    <T> T run(Work<T> work) {
        busy.incrementAndGet();
        try {
            checkNotCancelled();
            return runEvenIfCancelled(work);
        } finally {
            busy.decrementAndGet();
        }
    }

    <T> T runEvenIfCancelled(Work<T> work) {
        return LargeStack.call(() -> {
            try {
                return work.run();
            } catch (SQLException failure) {
                TarnException known = EngineErrors.translate(failure);
                throw cancelled && known.code() == ErrorCode.CANCELLED ? cancellation.get() : known;
            }
        });
    }

    private DuckDBConnection connection() throws SQLException {
        DuckDBConnection open = connection;
        if (open == null) {
            open = engine.open();
            connection = open;
        }
        engine.keepHouse();
        if (progressWanted && !progressTracked) {
            try (Statement statement = open.createStatement()) {
                statement.execute(
                        "SET enable_progress_bar_print = false; SET progress_bar_time = 0; SET enable_progress_bar = true");
            }
            progressTracked = true;
        }
        return open;
    }

    private static String transferable(String sql, List<Field> fields) {
        if (fields.stream().noneMatch(field -> Transfer.changes(field.type()))) {
            return sql;
        }
        StringJoiner values = new StringJoiner(", ");
        StringJoiner names = new StringJoiner(", ");
        for (int i = 0; i < fields.size(); i++) {
            values.add(Transfer.out("r" + i, fields.get(i).type()));
            names.add("r" + i);
        }
        return "SELECT " + values + " FROM (" + sql + ") AS result(" + names + ")";
    }

    @Override
    public void close() {
        endWork();
        DuckDBConnection open = connection;
        if (open != null) {
            runEvenIfCancelled(() -> {
                open.close();
                return true;
            });
        }
    }
}

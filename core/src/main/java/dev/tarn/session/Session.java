package dev.tarn.session;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.LargeStack;
import dev.tarn.lake.Lake;
import dev.tarn.session.statements.Handlers;
import dev.tarn.session.statements.SessionState;
import dev.tarn.session.statements.StatementContext;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.session.variables.Variables;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import dev.tarn.upkeep.CleanUp;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** One user's statements, run one at a time. Only {@link #cancel} and {@link #progress} are for other threads. */
public final class Session implements AutoCloseable {
    private static final int MOST_ATTEMPTS = 50;

    private final Catalog catalog;
    private final Lake lake;
    private final EngineConnection engine;
    private final CleanUp cleanUp;
    private final Consumer<Session> onClose;
    private final SessionState state;
    private Result open = Result.ok();
    private boolean closed;

    Session(long id, Catalog catalog, Lake lake, EngineConnection engine, CleanUp cleanUp, Consumer<Session> onClose) {
        this.catalog = catalog;
        this.lake = lake;
        this.engine = engine;
        this.cleanUp = cleanUp;
        this.onClose = onClose;
        try (Snapshot snapshot = catalog.snapshot()) {
            this.state = new SessionState(id, new Variables(snapshot.variables()));
        }
    }

    /**
     * Runs one statement, and closes the result of the one before.
     *
     * @throws TarnException if it fails; so may {@link Result#next}
     */
    public Result execute(String sql) {
        return execute(sql, new Position(1, 1));
    }

    /** The same for a statement that starts at this place in a script, from which its errors then count. */
    public synchronized Result execute(String sql, Position start) {
        if (closed) {
            throw new IllegalStateException("The session is closed");
        }
        open.close();
        engine.resume();
        open = LargeStack.call(() -> run(SqlParser.parse(sql, sqlMode(), start)));
        return open;
    }

    /** How this session reads quotes and backslashes, which whoever splits a script for it must know. */
    public SqlMode sqlMode() {
        return SqlMode.of(state.variables().get(SystemVariable.SQL_MODE));
    }

    /** Stops the running statement, which then fails and leaves nothing behind. */
    public void cancel() {
        engine.cancel();
    }

    /** How much of the running statement is done, from 0 to 1. Measuring starts with the statement after the first call. */
    public OptionalDouble progress() {
        return engine.progress();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        onClose.accept(this);
        try (engine) {
            open.close();
        }
    }

    private Result run(Statement statement) {
        Handlers.Entry handler = Handlers.of(statement);
        boolean garbage = handler.effect() != Handlers.Effect.READS;
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    Result result = attempt(handler, statement);
                    garbage = handler.effect() == Handlers.Effect.RETIRES;
                    return result;
                } catch (StaleSnapshotException stale) {
                    if (attempt == MOST_ATTEMPTS) {
                        throw stale.toConflict();
                    }
                }
            }
        } finally {
            if (garbage) {
                cleanUp.tidy();
            }
        }
    }

    private Result attempt(Handlers.Entry handler, Statement statement) {
        Snapshot snapshot = catalog.snapshot();
        boolean streaming = false;
        try {
            Result result = handler.run(statement, new StatementContext(catalog, lake, snapshot, engine, state));
            streaming = result.hasRows() && handler.effect() == Handlers.Effect.READS;
            if (streaming) {
                result.onClose(snapshot::close);
            }
            return result;
        } finally {
            if (!streaming) {
                snapshot.close();
            }
        }
    }
}

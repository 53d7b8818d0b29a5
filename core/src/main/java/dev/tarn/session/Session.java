package dev.tarn.session;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.LargeStack;
import dev.tarn.lake.Lake;
import dev.tarn.query.Shortcuts;
import dev.tarn.session.access.Access;
import dev.tarn.session.process.Activity;
import dev.tarn.session.process.Execution;
import dev.tarn.session.spark.SparkModule;
import dev.tarn.session.statements.ClientFiles;
import dev.tarn.session.statements.Handlers;
import dev.tarn.session.statements.LoadStatements;
import dev.tarn.session.statements.SessionState;
import dev.tarn.session.statements.StatementContext;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.session.variables.Variables;
import dev.tarn.syntax.Hints;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.CleanUp;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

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
    private boolean listed = true;
    private boolean closed;

    Session(
            Activity activity,
            Catalog catalog,
            Lake lake,
            EngineConnection engine,
            CleanUp cleanUp,
            Shortcuts shortcuts,
            SparkModule spark,
            Consumer<Session> onClose) {
        this.catalog = catalog;
        this.lake = lake;
        this.engine = engine;
        this.cleanUp = cleanUp;
        this.onClose = onClose;
        try (Snapshot snapshot = catalog.snapshot()) {
            this.state = new SessionState(activity, new Variables(snapshot.variables()), shortcuts, spark);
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
    public Result execute(String sql, Position start) {
        return begin(sql, () -> run(state.shortcuts().trees().parse(sql, sqlMode(), start), sql));
    }

    /** The same for a statement that is parsed already. The process list shows the text. */
    public Result execute(Statement statement, String text) {
        return begin(text, () -> run(statement, text));
    }

    /** The same with another handler for SELECT. */
    Result execute(String sql, Position start, BiFunction<Statement.Select, StatementContext, Result> select) {
        return begin(sql, () -> {
            Statement statement = state.shortcuts().trees().parse(sql, sqlMode(), start);
            Handlers.Entry usual = Handlers.of(statement);
            return run(
                    statement,
                    sql,
                    statement instanceof Statement.Select query
                            ? new Handlers.Entry(
                                    usual.effect(), usual.rule(), (same, context) -> select.apply(query, context))
                            : usual);
        });
    }

    /** Keeps the work's statements out of the query history. */
    synchronized <T> T unlisted(Supplier<T> work) {
        listed = false;
        try {
            return work.get();
        } finally {
            listed = true;
        }
    }

    Execution execution() {
        return state.activity().execution();
    }

    /** Checks a statement with {@code ?} markers. It may close the open result, as running a statement does. */
    public Prepared prepare(String sql) {
        return new Prepared(this, state, sql);
    }

    /** Does work that has no SQL, such as a Stream Load, as a statement under this rule. It is for Tarn's own protocols. */
    public Result perform(
            String description,
            Handlers.Effect effect,
            Consumer<Access> rule,
            Function<StatementContext, Result> work) {
        return begin(
                description,
                () -> run(effect, false, context -> {
                    rule.accept(context.access());
                    return work.apply(context);
                }));
    }

    /** The same for work that gives a value instead of rows. */
    <T> T compute(
            String description, Handlers.Effect effect, Consumer<Access> rule, Function<StatementContext, T> work) {
        AtomicReference<T> answer = new AtomicReference<>();
        perform(description, effect, rule, context -> {
            answer.set(work.apply(context));
            return Result.ok();
        });
        return Objects.requireNonNull(answer.get());
    }

    /** The number that {@code connection_id()} gives and KILL takes. */
    public long id() {
        return state.id();
    }

    /** The user's name, without a host. */
    public String user() {
        return state.login().account().name();
    }

    /** As it was at login. */
    String passwordHash() {
        return state.login().account().passwordHash();
    }

    /** The current database. */
    public String database() {
        return state.database();
    }

    /** Does what USE does. The name is not quoted, and may start with {@code internal.}. */
    public void use(String database) {
        Position start = new Position(1, 1);
        execute(new Statement.Use(start, new Name(start, List.of(database.split("\\.", 2)))), "USE " + database);
    }

    public <T> T variable(SystemVariable<T> variable) {
        return state.variables().get(variable);
    }

    /** Whether BEGIN has opened a transaction that has not ended. */
    public boolean inTransaction() {
        return state.transaction() != null;
    }

    /** Makes the session as it was at login, but for its current database. */
    public synchronized void reset() {
        open.close();
        state.endTransaction();
        try (Snapshot snapshot = catalog.snapshot()) {
            state.variables().reset(snapshot.variables());
        }
    }

    /** Says how KILL CONNECTION ends the client's connection. It is called on another thread, after {@link #cancel}. */
    public void onKill(Runnable closeConnection) {
        state.activity().onKill(closeConnection);
    }

    /** Says how LOAD DATA LOCAL gets its file. */
    public synchronized void onLocalFile(ClientFiles files) {
        state.clientFiles(files);
    }

    private synchronized Result begin(String text, Supplier<Result> work) {
        if (closed) {
            throw new IllegalStateException("The session is closed");
        }
        open.close();
        state.activity().begin(text, listed);
        open = Result.ok();
        try {
            open = LargeStack.call(work);
            return open;
        } catch (RuntimeException failure) {
            execution().fail(failure);
            throw failure;
        } catch (OutOfMemoryError full) {
            TarnException failure = TarnException.outOfHeap().because(full);
            execution().fail(failure);
            throw failure;
        } finally {
            state.activity().endTurn();
            if (open.hasRows()) {
                open.onClose(this::end);
            } else {
                end();
            }
        }
    }

    private void end() {
        open.reportTo(execution());
        engine.inputs().release();
        state.variables().hint(List.of());
        state.activity().end();
    }

    /** How this session reads quotes and backslashes, which whoever splits a script for it must know. */
    public SqlMode sqlMode() {
        return SqlMode.of(state.variables().get(SystemVariable.SQL_MODE));
    }

    /** Stops the running statement, which then fails and leaves nothing behind. */
    public void cancel() {
        state.activity().cancel();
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
        state.activity().close();
        try (engine) {
            state.endTransaction();
            open.close();
        }
    }

    private Result run(Statement statement, String text) {
        return run(statement, text, Handlers.of(statement));
    }

    private Result run(Statement statement, String text, Handlers.Entry handler) {
        LoadStatements.target(statement).ifPresent(table -> execution().loadsInto(table.toString()));
        state.variables().hint(Hints.settings(text, sqlMode()));
        return run(
                handler.effect(),
                Admission.queues(statement, handler.effect()),
                context -> handler.run(statement, context));
    }

    private Result run(Handlers.Effect effect, boolean queues, Function<StatementContext, Result> work) {
        Admission.limitTime(state.activity(), effect, state.variables());
        if (variable(SystemVariable.TRACK_PROGRESS)) {
            engine.progress();
        }
        if (queues) {
            state.activity().waitForTurn();
        }
        boolean garbage = effect != Handlers.Effect.READS;
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    Result result = attempt(effect, work);
                    garbage = effect == Handlers.Effect.RETIRES;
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

    private Result attempt(Handlers.Effect effect, Function<StatementContext, Result> work) {
        Snapshot snapshot = catalog.snapshot();
        StatementContext context = null;
        boolean streaming = false;
        try {
            context = new StatementContext(catalog, lake, snapshot, engine, state);
            Result result = work.apply(context);
            streaming = result.hasRows() && effect == Handlers.Effect.READS;
            if (streaming) {
                result.onClose(snapshot::close);
                result.onClose(context::release);
            }
            return result;
        } catch (TarnException failure) {
            if (context != null && context.discardsHotCopyFor(failure)) {
                throw new StaleSnapshotException("a hot copy");
            }
            throw failure;
        } finally {
            if (!streaming) {
                if (context != null) {
                    context.release();
                }
                snapshot.close();
            }
        }
    }
}

package dev.tarn.session.process;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.Database;
import dev.tarn.engine.EngineConnection;
import dev.tarn.session.access.Login;
import dev.tarn.syntax.Secrets;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What one session is doing, as other threads may see it and stop it. */
public final class Activity {
    private static final int LONGEST_TEXT = 4096;

    public enum State {
        IDLE,
        QUEUED,
        RUNNING,
        SENDING
    }

    /** A line of the process list. The text is that of the statement, without its secrets; an idle session has none. */
    public record Report(
            long id,
            Login login,
            Instant opened,
            String database,
            State state,
            Instant since,
            @Nullable String text,
            OptionalDouble progress) {}

    private final long id;
    private final Login login;
    private final EngineConnection engine;
    private final Processes processes;
    private final Instant opened = Instant.now();
    private volatile String database = Database.DEFAULT;
    private volatile Runnable disconnect = () -> {};
    private State state = State.IDLE;
    private Instant since = opened;
    private @Nullable String text;
    private @Nullable Execution execution;
    private long ended;
    private boolean killed;
    private @Nullable Future<?> timeout;
    private @Nullable CountDownLatch ticket;

    Activity(long id, Login login, EngineConnection engine, Processes processes) {
        this.id = id;
        this.login = login;
        this.engine = engine;
        this.processes = processes;
    }

    public long id() {
        return id;
    }

    public Login login() {
        return login;
    }

    public Processes processes() {
        return processes;
    }

    public String database() {
        return database;
    }

    public void use(String name) {
        database = name;
    }

    public void onKill(Runnable closeConnection) {
        disconnect = closeConnection;
    }

    /** @param listed whether it enters the history */
    public synchronized void begin(String statement, boolean listed) {
        if (killed) {
            throw new TarnException(ErrorCode.CANCELLED, "The connection was killed", "Connect again.");
        }
        engine.resume();
        text = statement.length() > LONGEST_TEXT ? statement.substring(0, LONGEST_TEXT) : statement;
        execution = new Execution(processes.nextStatement(), id, login, database, text);
        if (listed) {
            processes.history().begin(execution);
        }
        state = State.RUNNING;
        since = Instant.now();
    }

    /** The statement that runs, or else the last one. */
    public synchronized Execution execution() {
        return Objects.requireNonNull(execution);
    }

    /** Stops the statement after this long, queued, running or sending. Zero means never. */
    public synchronized void limit(Duration time, String variable) {
        clearLimit();
        long statement = ended;
        if (!time.isZero()) {
            timeout = processes.after(time, () -> expire(statement, variable));
        }
    }

    /** Returns when the statement may use the engine, which it then may until {@link #endTurn}. */
    public void waitForTurn() {
        CountDownLatch turn;
        synchronized (this) {
            engine.checkNotCancelled();
            if (ticket != null) {
                return;
            }
            turn = processes.queue().enter();
            ticket = turn;
            state = State.QUEUED;
            execution().enter(Execution.State.QUEUED);
        }
        Uninterruptibles.awaitUninterruptibly(turn);
        synchronized (this) {
            state = State.RUNNING;
            execution().enter(Execution.State.RUNNING);
            engine.checkNotCancelled();
        }
    }

    public synchronized void endTurn() {
        if (ticket != null) {
            processes.queue().leave(ticket);
            ticket = null;
        }
        state = State.SENDING;
        execution().enter(Execution.State.SENDING);
    }

    public synchronized void end() {
        endTurn();
        clearLimit();
        execution().enter(Execution.State.FINISHED);
        processes.history().end(execution());
        ended++;
        text = null;
        state = State.IDLE;
        since = Instant.now();
    }

    public synchronized void cancel() {
        engine.cancel();
        endWait();
    }

    /** The same, if the statement with this number is the one that runs. */
    public synchronized void cancel(long statement) {
        if (state != State.IDLE && execution().id() == statement) {
            cancel();
        }
    }

    /** Stops the statement, refuses all later ones, and has the protocol close the connection. */
    public void kill() {
        synchronized (this) {
            killed = true;
            cancel();
        }
        close();
        disconnect.run();
    }

    public void close() {
        processes.remove(this);
    }

    public synchronized Report report() {
        return new Report(
                id,
                login,
                opened,
                database,
                state,
                since,
                text == null ? null : Secrets.mask(text),
                state == State.RUNNING ? engine.measuredProgress() : OptionalDouble.empty());
    }

    private synchronized void expire(long statement, String variable) {
        if (statement == ended) {
            engine.cancel(() -> new TarnException(
                    ErrorCode.TIMED_OUT,
                    "Query timeout: the statement was stopped when it reached its " + variable,
                    "Raise it with SET " + variable + " = …."));
            endWait();
        }
    }

    private void endWait() {
        if (ticket != null) {
            ticket.countDown();
        }
    }

    private void clearLimit() {
        if (timeout != null) {
            timeout.cancel(false);
            timeout = null;
        }
    }
}

package dev.tarn.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.syntax.tree.SqlMode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Owns a warehouse and one session. Ctrl-C or SIGTERM cancels the running statement, and lets it tidy up. */
final class InterruptibleSession implements Destination {
    private static final int CANCEL_ATTEMPTS = 100;
    private static final int CANCEL_WAIT_MILLIS = 50;

    private final Warehouse warehouse;
    private final Session session;
    // Fair, so that no further statement starts once the hook waits.
    private final Lock running = new ReentrantLock(true);
    private final Thread hook = new Thread(this::stop, "tarn-stop");
    private volatile boolean stopping;

    InterruptibleSession(Warehouse warehouse) {
        this.warehouse = warehouse;
        this.session = warehouse.session();
        Runtime.getRuntime().addShutdownHook(hook);
    }

    Session session() {
        return session;
    }

    @Override
    public SqlMode sqlMode() {
        return session.sqlMode();
    }

    @Override
    public Result execute(ScriptSplitter.Piece statement, Terminal terminal) {
        return ProgressBar.execute(session, statement, terminal);
    }

    @Override
    public void cancel() {
        session.cancel();
    }

    @Override
    public String database() {
        return session.database();
    }

    @Override
    public boolean inTransaction() {
        return session.inTransaction();
    }

    @Override
    public List<List<String>> list(String sql) {
        try (Session second = warehouse.session()) {
            return Destination.texts(second.execute(sql));
        }
    }

    @Override
    public boolean run(Work work) throws IOException {
        running.lock();
        try {
            return !stopping && work.run();
        } finally {
            running.unlock();
        }
    }

    /** Gives up in the end, because a statement that waits for its reader never notices. */
    private void stop() {
        stopping = true;
        for (int attempt = 0; attempt < CANCEL_ATTEMPTS; attempt++) {
            session.cancel();
            if (Uninterruptibles.tryLockUninterruptibly(running, CANCEL_WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
                warehouse.close();
                return;
            }
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException hookIsRunning) {
            return;
        }
        warehouse.close();
    }
}

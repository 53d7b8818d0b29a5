package dev.tarn.console;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.session.Session;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** One browser tab's login: the editor's session, which keeps its variables and its transaction, and the running jobs. */
final class Desk {
    private static final int MOST_JOBS = 4;

    /** A page that was reloaded takes a moment to be missed by its job. */
    private static final Duration EDITOR_WAIT = Duration.ofSeconds(2);

    /** @param pass logs the user in again for each request, until the password changes */
    record Login(Shelf.Owner owner, String address, String pass) {}

    private final Login login;
    private final Session editor;
    private final Semaphore editorFree = new Semaphore(1);
    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private volatile Instant used;
    private volatile boolean killed;

    Desk(Login login, Session editor, Instant now) {
        this.login = login;
        this.editor = editor;
        this.used = now;
        // Closing the session here could wait for the KILL statement itself.
        editor.onKill(() -> killed = true);
        // The engine measures progress only once it has been asked for it.
        editor.progress();
    }

    Login login() {
        return login;
    }

    Shelf.Owner owner() {
        return login.owner();
    }

    Session editor() {
        return editor;
    }

    Instant used() {
        return used;
    }

    void touch(Instant now) {
        used = now;
    }

    boolean isKilled() {
        return killed;
    }

    boolean isBusy() {
        return !jobs.isEmpty();
    }

    void takeEditor() {
        if (!Uninterruptibles.tryAcquireUninterruptibly(editorFree, EDITOR_WAIT)) {
            throw new TarnException(
                    ErrorCode.CONFLICT, "This session is running a statement", "Cancel it, or open another tab.");
        }
    }

    void releaseEditor() {
        editorFree.release();
    }

    synchronized void begin(String id, Job job) {
        if (jobs.size() >= MOST_JOBS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "This tab has " + MOST_JOBS + " jobs running", "Wait for one to end.");
        }
        jobs.put(id, job);
    }

    void end(String id) {
        jobs.remove(id);
    }

    void cancel(String job) {
        Optional.ofNullable(jobs.get(job)).ifPresent(Job::cancel);
    }

    void cancelAll() {
        jobs.values().forEach(Job::cancel);
    }

    void close() {
        cancelAll();
        editor.close();
    }
}

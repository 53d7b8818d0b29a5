package dev.tarn.session.process;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import dev.tarn.session.access.Login;
import dev.tarn.syntax.Secrets;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a statement. Its session fills it in as it goes, and other threads read {@link #report}. */
public final class Execution {
    private static final int LONGEST_ERROR = 2048;
    private static final int MOST_PROFILE_LINES = 500;

    public enum State {
        QUEUED,
        RUNNING,
        SENDING,
        FINISHED,
        FAILED,
        CANCELLED
    }

    /** What every run has from its start. The text is without its secrets. */
    public record Subject(
            long id, long connection, Login login, String database, Instant started, Supplier<String> text) {}

    /**
     * @param target the table that it loads, if it is a load
     * @param profile the lines that EXPLAIN ANALYZE would give, if this run was measured
     */
    public record Report(
            Subject subject,
            State state,
            Duration queued,
            Duration running,
            Duration sending,
            long rows,
            long rejected,
            @Nullable String target,
            @Nullable String label,
            @Nullable String error,
            @Nullable String profile) {}

    private final Subject subject;
    private final Map<State, Long> nanos = new EnumMap<>(State.class);
    private State state = State.RUNNING;
    private long since = System.nanoTime();
    private long rows = -1;
    private long rejected;
    private @Nullable String target;
    private @Nullable String label;
    private @Nullable String error;
    private @Nullable String profile;

    Execution(long id, long connection, Login login, String database, String text) {
        // Masking takes as long as parsing, so it is left for whoever looks.
        subject = new Subject(
                id, connection, login, database, Instant.now(), Suppliers.memoize(() -> Secrets.mask(text)));
    }

    public long id() {
        return subject.id();
    }

    public synchronized void loadsInto(String table) {
        target = table;
    }

    public synchronized void label(String name) {
        label = name.isEmpty() ? null : Ascii.truncate(name, LONGEST_ERROR, "…");
    }

    /** The first count stands, so a handler can state one that its result does not show. */
    public synchronized void count(long done, long refused) {
        if (rows < 0) {
            rows = done;
            rejected = refused;
        }
    }

    public synchronized void profile(List<String> lines) {
        profile = String.join("\n", lines.subList(0, Math.min(lines.size(), MOST_PROFILE_LINES)));
    }

    public synchronized void fail(RuntimeException failure) {
        ErrorCode code = failure instanceof TarnException known ? known.code() : null;
        error = code == null
                ? "This is a fault in Tarn; its log has the cause."
                : Ascii.truncate(String.valueOf(failure.getMessage()), LONGEST_ERROR, "…");
        enter(code == ErrorCode.CANCELLED ? State.CANCELLED : State.FAILED);
    }

    /** A run that has ended stays as it is. */
    synchronized void enter(State next) {
        if (!hasEnded()) {
            long now = System.nanoTime();
            nanos.merge(state, now - since, Long::sum);
            since = now;
            state = next;
        }
    }

    synchronized boolean isLoad() {
        return target != null;
    }

    synchronized Report report() {
        enter(state);
        return new Report(
                subject,
                state,
                time(State.QUEUED),
                time(State.RUNNING),
                time(State.SENDING),
                Math.max(rows, 0),
                rejected,
                target,
                label,
                error,
                profile);
    }

    private boolean hasEnded() {
        return state.compareTo(State.FINISHED) >= 0;
    }

    private Duration time(State spentIn) {
        return Duration.ofNanos(nanos.getOrDefault(spentIn, 0L));
    }
}

package dev.tarn.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.syntax.ScriptSplitter.Piece;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Shows how far a slow statement has come, on a line that it clears afterwards. */
final class ProgressBar {
    private static final int CELLS = 40;
    private static final int FRAME_MILLIS = 100;
    private static final int QUIET_FRAMES = 2;
    private static final String CLEAR_LINE = "\r\033[K";
    // In a narrow window, each frame would otherwise leave a line behind.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final Supplier<OptionalDouble> progress;
    private final PrintWriter screen;
    private final CountDownLatch finished = new CountDownLatch(1);

    private ProgressBar(Supplier<OptionalDouble> progress, PrintWriter screen) {
        this.progress = progress;
        this.screen = screen;
    }

    /** Runs the statement, with a bar if someone watches standard error. */
    static Result execute(Session session, Piece statement, Terminal terminal) {
        return during(session, terminal, () -> session.execute(statement.text(), statement.start()));
    }

    /** The same for any work of the session. */
    static Result during(Session session, Terminal terminal, Supplier<Result> work) {
        if (!terminal.errWatched()) {
            return work.get();
        }
        // The engine measures only statements that start after progress was first asked for.
        session.progress();
        return during(session::progress, terminal.err(), work);
    }

    /** Does the work, asking now and then how much of it is done. */
    static Result during(Supplier<OptionalDouble> progress, PrintWriter screen, Supplier<Result> work) {
        return new ProgressBar(progress, screen).during(work);
    }

    static String bar(double done) {
        int filled = (int) (done * CELLS);
        return "█".repeat(filled) + "░".repeat(CELLS - filled) + " " + (int) (done * 100) + "%";
    }

    static String secondsSince(long startNanos) {
        return String.format(Locale.ROOT, "%.2f s", (System.nanoTime() - startNanos) / 1e9);
    }

    private Result during(Supplier<Result> work) {
        Thread painter = new Thread(this::paint, "tarn-progress");
        painter.setDaemon(true);
        painter.start();
        try {
            return work.get();
        } finally {
            finished.countDown();
            Uninterruptibles.joinUninterruptibly(painter);
        }
    }

    private void paint() {
        double done = 0;
        long start = System.nanoTime();
        int frames = 0;
        while (!Uninterruptibles.awaitUninterruptibly(finished, FRAME_MILLIS, TimeUnit.MILLISECONDS)) {
            if (++frames > QUIET_FRAMES) {
                // A statement may run as several steps of the engine; the bar never moves back.
                done = Math.min(0.99, Math.max(done, progress.get().orElse(0)));
                screen.append(CLEAR_LINE + WRAP_OFF + bar(done) + "  " + secondsSince(start) + WRAP_ON)
                        .flush();
            }
        }
        if (frames > QUIET_FRAMES) {
            screen.append(CLEAR_LINE).flush();
        }
    }
}

package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.http.Exchange;
import dev.tarn.session.Session;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Long work, whose reply is a line of JSON for each event: {@code job}, then any number of {@code progress} and
 * {@code step}, then {@code done} or {@code error}. It stops when it is cancelled, outgrows its disk or loses its page.
 */
final class Job {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Duration TICK = Duration.ofMillis(150);

    interface Work {
        /** Gives the content of {@code done}. */
        Map<String, ?> run(Job job) throws IOException;
    }

    private final Session session;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final AtomicReference<@Nullable TarnException> stop = new AtomicReference<>();
    private volatile Shelf.@Nullable Item growing;
    private OutputStream out = OutputStream.nullOutputStream();

    private Job(Session session) {
        this.session = session;
    }

    static void run(Call call, Session session, Work work) throws IOException {
        String id = Shelf.newSecret();
        Job job = new Job(session);
        call.desk().begin(id, job);
        try (OutputStream out = call.exchange().open(HttpStatus.OK_200, "application/x-ndjson")) {
            job.out = out;
            job.send("job", id);
            job.perform(work);
        } finally {
            call.desk().end(id);
        }
    }

    /** Names the item that the work now writes. */
    void watch(Shelf.Item item) {
        growing = item;
    }

    void step(Map<String, ?> step) {
        send("step", step);
    }

    void cancel() {
        stop(new TarnException(ErrorCode.CANCELLED, "The statement was cancelled", ""));
    }

    void checkNotStopped() {
        TarnException reason = stop.get();
        if (reason != null) {
            throw reason;
        }
    }

    private void perform(Work work) {
        session.progress();
        Thread watcher = new Thread(this::keepWatch, "tarn-console-job");
        watcher.start();
        Map.Entry<String, Map<String, ?>> last;
        try {
            last = Map.entry("done", work.run(this));
        } catch (TarnException failure) {
            TarnException reason = failure.code() == ErrorCode.CANCELLED ? stop.get() : null;
            last = Map.entry("error", Replies.error(reason == null ? failure : reason));
        } catch (IOException failure) {
            last = Map.entry("error", Replies.error(Disk.failure("write the file", failure)));
        } catch (RuntimeException fault) {
            LoggerFactory.getLogger(Job.class).error("A job of the console failed", fault);
            last = Map.entry("error", Map.of("message", "This is a fault in Tarn; its log has the cause."));
        } finally {
            finish();
            Uninterruptibles.joinUninterruptibly(watcher);
        }
        send(last.getKey(), last.getValue());
    }

    private void keepWatch() {
        while (!Uninterruptibles.awaitUninterruptibly(ended, TICK)) {
            try {
                // A session forgets a cancellation that comes between two statements, so it is repeated.
                checkNotStopped();
                Optional.ofNullable(growing).ifPresent(Shelf.Item::requireRoom);
            } catch (TarnException reason) {
                stop(reason);
            }
            send("progress", session.progress().orElse(0));
        }
    }

    /** Once the job has ended, the session's statement is another's. */
    private void stop(TarnException reason) {
        synchronized (ended) {
            if (ended.getCount() > 0) {
                stop.compareAndSet(null, reason);
                session.cancel();
            }
        }
    }

    private void finish() {
        synchronized (ended) {
            ended.countDown();
        }
    }

    private synchronized void send(String event, Object content) {
        StringWriter line = new StringWriter();
        try {
            try (JsonGenerator json = JSON.createGenerator(line)) {
                Exchange.write(Map.of(event, content), json);
            }
            out.write((line + "\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException gone) {
            cancel();
        }
    }
}

package dev.tarn.http;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.formats.BulkInput;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.thread.Invocable;

/** A request's body. Unlike the library's own stream, it notices a cancelled statement while it waits. */
public final class Body extends BulkInput {
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(100);
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(10);
    /** A streaming connector keeps its load open, and silent, until its next checkpoint. */
    private static final Duration LONGEST_SILENCE = Duration.ofHours(1);

    private final Content.Source source;
    private final Semaphore arrived = new Semaphore(0);
    private Content.Chunk chunk = Content.Chunk.EMPTY;
    private Runnable checkCancelled = () -> {};
    private boolean demanded;
    private long bytes;
    private long lastArrival = System.nanoTime();

    Body(Content.Source source) {
        this.source = source;
    }

    Body checking(Runnable check) {
        checkCancelled = check;
        return this;
    }

    long bytes() {
        return bytes;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!await(() -> System.nanoTime() - lastArrival < LONGEST_SILENCE.toNanos())) {
            return -1;
        }
        int count = chunk.get(target, offset, length);
        bytes += count;
        return count;
    }

    /** Most clients send all of a body before they read the reply, and would miss it if the connection closed. */
    void drain() {
        long start = System.nanoTime();
        BooleanSupplier patient = () -> System.nanoTime() - start < LONGEST_DRAIN.toNanos();
        checkCancelled = () -> {};
        try {
            while (patient.getAsBoolean() && await(patient)) {
                chunk.skip(chunk.remaining());
            }
        } catch (IOException gone) {
            // The reply is still tried, and the connection ends after it.
        }
    }

    void release() {
        chunk.release();
        chunk = Content.Chunk.EOF;
    }

    /** Says whether there are bytes at hand, or else the body has ended. */
    private boolean await(BooleanSupplier patient) throws IOException {
        while (!chunk.hasRemaining()) {
            if (Content.Chunk.isFailure(chunk, true)) {
                throw new IOException("the client stopped sending", chunk.getFailure());
            }
            if (chunk.isLast()) {
                return false;
            }
            if (demanded && !Uninterruptibles.tryAcquireUninterruptibly(arrived, CHECK_INTERVAL)) {
                checkCancelled.run();
                if (!patient.getAsBoolean()) {
                    throw new IOException("the client has sent nothing for too long");
                }
            } else {
                advance();
            }
        }
        return true;
    }

    private void advance() {
        chunk.release();
        Content.Chunk next = source.read();
        demanded = next == null;
        chunk = demanded ? Content.Chunk.EMPTY : next;
        if (demanded) {
            source.demand(Invocable.from(Invocable.InvocationType.NON_BLOCKING, arrived::release));
        } else if (chunk.hasRemaining()) {
            lastArrival = System.nanoTime();
        }
    }
}

package dev.tarn.session.process;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/**
 * Lets so many statements run at once, and so many wait in order of arrival. A query gives up its place once its first
 * rows are ready: its joins, groups and sorts are done by then, and a slow reader holds up nobody.
 */
public final class QueryQueue {
    private final int mostRunning;
    private final int mostWaiting;
    private final Set<CountDownLatch> waiting = new LinkedHashSet<>();
    private int running;
    private long admitted;
    private long refused;

    QueryQueue(int mostRunning, int mostWaiting) {
        this.mostRunning = mostRunning;
        this.mostWaiting = mostWaiting;
    }

    public synchronized int running() {
        return running;
    }

    public synchronized int waiting() {
        return waiting.size();
    }

    /** How many statements have had their turn. */
    public synchronized long admitted() {
        return admitted;
    }

    /** How many statements found the queue full. */
    public synchronized long refused() {
        return refused;
    }

    /** A ticket that opens at its turn. Opening it sooner ends the wait without a turn. */
    synchronized CountDownLatch enter() {
        if (running >= mostRunning && waiting.size() >= mostWaiting) {
            refused++;
            throw new TarnException(
                    ErrorCode.QUEUE_FULL,
                    "The query queue is full: " + running + " statements are running and " + waiting.size()
                            + " are waiting",
                    "Try again later. SHOW PROCESSLIST lists them.");
        }
        CountDownLatch ticket = new CountDownLatch(1);
        waiting.add(ticket);
        admit();
        return ticket;
    }

    /** Gives back a ticket, whether or not its turn came. */
    synchronized void leave(CountDownLatch ticket) {
        if (!waiting.remove(ticket)) {
            running--;
            admit();
        }
    }

    private void admit() {
        if (running < mostRunning && !waiting.isEmpty()) {
            CountDownLatch first = waiting.iterator().next();
            waiting.remove(first);
            running++;
            admitted++;
            first.countDown();
        }
    }
}

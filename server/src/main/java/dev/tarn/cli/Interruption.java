package dev.tarn.cli;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes Ctrl-C stop all of one input: the running statement, rows that are on their way, and later statements. */
final class Interruption {
    private static final int RETRY_MILLIS = 100;

    private final Destination destination;
    private boolean armed;
    private volatile boolean interrupted;

    Interruption(Destination destination) {
        this.destination = destination;
    }

    synchronized void arm() {
        armed = true;
    }

    /** Once this returns, no cancellation is under way that could hit a later statement. */
    synchronized void disarm() {
        armed = false;
        interrupted = false;
        notifyAll();
    }

    /** Cancels until the input has ended, since a statement that is only starting would miss a single try. */
    synchronized void interrupt() {
        interrupted = armed;
        try {
            while (interrupted) {
                destination.cancel();
                wait(RETRY_MILLIS);
            }
        } catch (RemoteServer.Failure unreachable) {
            // The statement's own connection reports a lost server.
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    void check() {
        if (interrupted) {
            throw new TarnException(ErrorCode.CANCELLED, "The statement was cancelled", "");
        }
    }

    /** The same rows, which fail after Ctrl-C. */
    Rows guard(Rows rows) {
        return new Rows() {
            @Override
            public List<Field> fields() {
                return rows.fields();
            }

            @Override
            public boolean next() {
                check();
                return rows.next();
            }

            @Override
            public @Nullable Object get(int column) {
                return rows.get(column);
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}

package dev.tarn.session;

import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.session.process.Execution;
import dev.tarn.types.CellSink;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement gives: rows, which stream until it is closed or its session runs another, or a count. */
public final class Result implements Rows {
    private final Rows rows;
    private final long affectedRows;
    private Runnable release = () -> {};
    private boolean closed;
    private boolean ended;
    private long rowsRead;
    private @Nullable RuntimeException failure;

    private Result(Rows rows, long affectedRows) {
        this.rows = rows;
        this.affectedRows = affectedRows;
    }

    public static Result ok() {
        return affected(0);
    }

    public static Result affected(long rows) {
        return new Result(Rows.of(List.of(), List.of()), rows);
    }

    public static Result of(Rows rows) {
        return new Result(rows, 0);
    }

    public static Result of(List<Field> fields, List<? extends List<?>> rows) {
        return of(Rows.of(fields, rows));
    }

    /** Whether the statement is one that returns rows, even if it found none. */
    public boolean hasRows() {
        return !fields().isEmpty();
    }

    public long affectedRows() {
        return affectedRows;
    }

    @Override
    public List<Field> fields() {
        return rows.fields();
    }

    @Override
    public synchronized boolean next() {
        if (closed && !ended && hasRows()) {
            throw new IllegalStateException("The result is closed, or its session has run another statement");
        }
        boolean found = false;
        try {
            found = !closed && rows.next();
            ended = !found;
            rowsRead += found ? 1 : 0;
            return found;
        } catch (StaleSnapshotException tooLateToRunAgain) {
            failure = tooLateToRunAgain.toConflict();
            throw failure;
        } catch (RuntimeException midway) {
            failure = midway;
            throw midway;
        } finally {
            if (!found) {
                close();
            }
        }
    }

    @Override
    public synchronized @Nullable Object get(int column) {
        return rows.get(column);
    }

    @Override
    public synchronized void send(CellSink sink) {
        rows.send(sink);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            try {
                rows.close();
            } finally {
                release.run();
            }
        }
    }

    synchronized void reportTo(Execution execution) {
        execution.count(hasRows() ? rowsRead : affectedRows, 0);
        if (failure != null) {
            execution.fail(failure);
        }
    }

    synchronized void onClose(Runnable action) {
        Runnable earlier = release;
        release = () -> {
            try {
                earlier.run();
            } finally {
                action.run();
            }
        };
    }
}

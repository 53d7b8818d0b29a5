package dev.tarn.session.statements;

import dev.tarn.catalog.LoadRecord;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a load did, filled in as it goes, so that a failed one has its counts too. */
public final class LoadReport {
    long transactionId = -1;
    String label = "";
    boolean twoPhase;
    long loadedRows;
    long filteredRows;
    long totalRows;
    long unselectedRows;
    String errorLog = "";
    String firstError = "";

    @Nullable
    LoadRecord rival;

    @Nullable
    TarnException failure;

    /** The parts of a load, in order. */
    public enum Step {
        BEGIN,
        RECEIVE,
        WRITE,
        COMMIT
    }

    private final Map<Step, Duration> times = new EnumMap<>(Step.class);
    private long mark = System.nanoTime();

    /** Counts the time since the last call for this step. */
    void finished(Step step) {
        long now = System.nanoTime();
        times.merge(step, Duration.ofNanos(now - mark), Duration::plus);
        mark = now;
    }

    public Duration time(Step step) {
        return times.getOrDefault(step, Duration.ZERO);
    }

    /** It is -1 if the load never began. */
    public long transactionId() {
        return transactionId;
    }

    public String label() {
        return label;
    }

    public boolean twoPhase() {
        return twoPhase;
    }

    public long totalRows() {
        return totalRows;
    }

    public long loadedRows() {
        return loadedRows;
    }

    public long filteredRows() {
        return filteredRows;
    }

    public long unselectedRows() {
        return unselectedRows;
    }

    /** The name of the log of rejected rows, or empty. */
    public String errorLog() {
        return errorLog;
    }

    public String firstError() {
        return firstError;
    }

    /** The state of the load that has the label, if this one was refused for that. */
    public Optional<LoadRecord.State> rivalState() {
        return Optional.ofNullable(rival).map(LoadRecord::state);
    }

    public Optional<TarnException> failure() {
        return Optional.ofNullable(failure);
    }
}

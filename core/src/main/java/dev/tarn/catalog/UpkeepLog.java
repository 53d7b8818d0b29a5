package dev.tarn.catalog;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Lists;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What this process's background jobs have done, and where they failed. It is kept in memory. */
public final class UpkeepLog {
    private static final int KEPT_PROBLEMS = 200;

    public enum Job {
        COMPACTION("Compaction"),
        CLEAN_UP("Clean-up"),
        DYNAMIC_PARTITIONS("Dynamic partitions"),
        REPLICAS("Replicas and scrub"),
        HOT_COPIES("Hot copies");

        private final String title;

        Job(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    public record Tally(
            Job job,
            long runs,
            @Nullable Instant lastRun,
            long failures,
            @Nullable Instant lastFailure) {}

    public record Problem(Job job, Instant time, String message) {}

    private final InstantSource clock;
    private final Map<Job, Tally> tallies = new EnumMap<>(Job.class);
    private final Queue<Problem> problems = EvictingQueue.create(KEPT_PROBLEMS);

    UpkeepLog(InstantSource clock) {
        this.clock = clock;
    }

    /** Counts a run, whatever comes of it. */
    public synchronized void ran(Job job) {
        Tally old = tally(job);
        tallies.put(job, new Tally(job, old.runs() + 1, clock.instant(), old.failures(), old.lastFailure()));
    }

    /** Logs a failure that a later run may get past. */
    public void failed(Job job, String message) {
        LoggerFactory.getLogger(UpkeepLog.class).warn(message);
        note(job, message);
    }

    /** Logs a failure that nothing expected. */
    public void broke(Job job, Throwable fault) {
        LoggerFactory.getLogger(UpkeepLog.class).error("Upkeep failed", fault);
        note(job, fault instanceof TarnException ? String.valueOf(fault.getMessage()) : fault.toString());
    }

    public synchronized List<Tally> tallies() {
        return Stream.of(Job.values()).map(this::tally).toList();
    }

    /** Newest first. */
    public synchronized List<Problem> problems() {
        return Lists.reverse(List.copyOf(problems));
    }

    private synchronized void note(Job job, String message) {
        Tally old = tally(job);
        Instant now = clock.instant();
        tallies.put(job, new Tally(job, old.runs(), old.lastRun(), old.failures() + 1, now));
        problems.add(new Problem(job, now, message));
    }

    private Tally tally(Job job) {
        return tallies.getOrDefault(job, new Tally(job, 0, null, 0, null));
    }
}

package dev.tarn.session.process;

import com.google.common.collect.EvictingQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** This process's running and recent statements. Loads are kept apart, so that neither kind crowds out the other. */
public final class History {
    private static final int KEPT = 1000;

    private final Set<Execution> running = new HashSet<>();
    private final Queue<Execution> loads = EvictingQueue.create(KEPT);
    private final Queue<Execution> others = EvictingQueue.create(KEPT);

    /** Newest first. */
    public List<Execution.Report> reports() {
        List<Execution> all = new ArrayList<>();
        synchronized (this) {
            List.of(running, loads, others).forEach(all::addAll);
        }
        all.sort(Comparator.comparingLong(Execution::id).reversed());
        return all.stream().map(Execution::report).toList();
    }

    synchronized void begin(Execution execution) {
        running.add(execution);
    }

    /** It ignores one that never began here. */
    synchronized void end(Execution execution) {
        if (running.remove(execution)) {
            (execution.isLoad() ? loads : others).add(execution);
        }
    }
}

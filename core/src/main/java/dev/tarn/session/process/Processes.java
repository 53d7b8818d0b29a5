package dev.tarn.session.process;

import dev.tarn.engine.EngineConnection;
import dev.tarn.session.access.Login;
import dev.tarn.types.Names;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The open sessions of one warehouse in this process. */
public final class Processes implements AutoCloseable {
    private final Map<Long, Activity> activities = new ConcurrentSkipListMap<>();
    private final Map<String, InetSocketAddress> listeners = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();
    private final AtomicLong statements = new AtomicLong();
    private final History history = new History();
    private final Instant started = Instant.now();
    private final QueryQueue queue;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(work, "tarn-timeouts");
        thread.setDaemon(true);
        return thread;
    });

    public Processes(int mostRunning, int mostWaiting) {
        this.queue = new QueryQueue(mostRunning, mostWaiting);
        timer.setRemoveOnCancelPolicy(true);
    }

    public long reserveId() {
        return lastId.incrementAndGet();
    }

    public Activity open(long id, Login login, EngineConnection engine) {
        Activity activity = new Activity(id, login, engine, this);
        activities.put(activity.id(), activity);
        return activity;
    }

    /** Oldest first. */
    public List<Activity> all() {
        return List.copyOf(activities.values());
    }

    public QueryQueue queue() {
        return queue;
    }

    public History history() {
        return history;
    }

    public Instant started() {
        return started;
    }

    /** How many sessions have been opened. */
    public long sessions() {
        return lastId.get();
    }

    /** How many statements have begun. */
    public long statements() {
        return statements.get();
    }

    public void listening(String protocol, InetSocketAddress address) {
        listeners.put(Names.fold(protocol), address);
    }

    public Optional<InetSocketAddress> listener(String protocol) {
        return Optional.ofNullable(listeners.get(Names.fold(protocol)));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    long nextStatement() {
        return statements.incrementAndGet();
    }

    void remove(Activity activity) {
        activities.remove(activity.id(), activity);
    }

    Future<?> after(Duration delay, Runnable action) {
        return timer.schedule(action, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
}

package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A place that holds copies of the warehouse's files, and what this process knows of its health. Nothing is written or
 * deleted there unless its marker names this warehouse and this place, so a disk that is not mounted is down, not empty.
 */
public final class Site {
    /** The file, at a site's root, that says whose the site is. */
    public static final String MARKER = "WAREHOUSE_ID";

    private static final String PROBE = OwnFiles.DATA + "/probe-";
    private static final Duration REMOTE_PROBE_PERIOD = Duration.ofSeconds(5);
    private static final Duration DISK_PROBE_LIMIT = Duration.ofSeconds(5);

    /**
     * A site as the catalog lists it.
     *
     * @param location an absolute path, or an S3 URL
     * @param connection the properties of an {@link S3Connection}
     * @param cold whether it is a resource, which takes only the files of a storage policy, and not a backend
     */
    public record Spec(long id, String location, Map<String, String> connection, boolean cold) {
        @Override
        public String toString() {
            return (cold ? "resource " : "backend ") + id + " (" + location + ")";
        }
    }

    /** What a marker says. */
    public record Owner(String warehouseId, long backendId) {
        private static final Pattern TEXT = Pattern.compile("(\\S+)\nbackend (\\d{1,18})\n");

        public static Optional<Owner> of(Store store) {
            try {
                return store.read(MARKER)
                        .map(bytes -> TEXT.matcher(new String(bytes, StandardCharsets.UTF_8)))
                        .filter(Matcher::matches)
                        .map(text -> new Owner(text.group(1), Long.parseLong(text.group(2))));
            } catch (IOException failure) {
                throw Disk.failure("read " + store.address(MARKER), failure);
            }
        }

        byte[] toBytes() {
            return (warehouseId + "\nbackend " + backendId + "\n").getBytes(StandardCharsets.UTF_8);
        }
    }

    /** Why the site is down, since when, and how many operations or probes have failed in a row. */
    public record Fault(String reason, Instant since, int count) {}

    /** Something that is done to a store. */
    public interface Operation {
        void on(Store store) throws IOException;
    }

    private final Spec spec;
    private final Store store;
    private final String warehouseId;
    private final Executor threads;
    private final AtomicBoolean probing = new AtomicBoolean();
    private final AtomicInteger overdue = new AtomicInteger();
    private volatile @Nullable Fault fault;
    private volatile Instant probed = Instant.EPOCH;

    Site(Spec spec, Store store, String warehouseId, Executor threads) {
        this.threads = threads;
        this.spec = spec;
        this.store = store;
        this.warehouseId = warehouseId;
    }

    /** Whether the path is that of a file which is written, and deleted at once, to see whether a site works. */
    public static boolean isProbe(String path) {
        return path.startsWith(PROBE);
    }

    public long id() {
        return spec.id();
    }

    /** For reading. Whatever writes or deletes goes through {@link #change}. */
    public Store store() {
        return store;
    }

    public boolean isRemote() {
        return S3Place.isUrl(spec.location());
    }

    Spec spec() {
        return spec;
    }

    /** As last seen, without asking the site. */
    public Optional<Fault> fault() {
        return Optional.ofNullable(fault);
    }

    /**
     * Whether the marker is in place. A site that has failed must also take a write before it counts again. A remote one
     * is waited for only the first time, since it can take long to fail: later it is asked in the background.
     */
    public boolean isAlive() {
        Instant last = probed;
        if (!isRemote() || last.equals(Instant.EPOCH)) {
            probe(fault != null);
        } else if (Instant.now().isAfter(last.plus(REMOTE_PROBE_PERIOD)) && probing.compareAndSet(false, true)) {
            threads.execute(() -> {
                probe(fault != null);
                probing.set(false);
            });
        }
        return fault == null;
    }

    /** Whether it is down in a way that makes each attempt wait for a time-out. */
    public boolean isSlowToFail() {
        return overdue.get() > 0 || (isRemote() && fault != null && !isAlive());
    }

    /** Asks the site afresh whether it can be written. */
    public boolean isWritable() {
        probe(true);
        return fault == null;
    }

    /** Runs the operation if the site is this warehouse's. A failure names the site, and marks it as down. */
    public void change(String action, Operation operation) {
        try {
            requireMarker();
            operation.on(store);
        } catch (IOException failure) {
            throw failed(action, Disk.failure(action, failure), Disk.describe(failure));
        } catch (TarnException failure) {
            throw failed(action, failure, failure.reason());
        }
    }

    /** Makes an unused site this warehouse's. */
    public void mark() {
        try {
            store.write(MARKER, marker());
            store.persist(List.of(MARKER));
        } catch (IOException failure) {
            throw Disk.failure("write " + store.address(MARKER), failure);
        }
        fault = null;
    }

    /** The id in the marker, if that is this warehouse's. */
    public Optional<Long> markedId() {
        return Owner.of(store)
                .filter(owner -> owner.warehouseId().equals(warehouseId))
                .map(Owner::backendId);
    }

    public void requireMarker() {
        try {
            byte[] expected = marker();
            Optional<byte[]> found = store.read(MARKER);
            if (found.isEmpty() || !Arrays.equals(found.get(), expected)) {
                throw new TarnException(
                        ErrorCode.DAMAGED,
                        found.isEmpty()
                                ? "The marker " + store.address(MARKER) + " is missing"
                                : "The files in " + store.address("") + " do not belong to this catalog: " + MARKER
                                        + " there does not hold its id, " + warehouseId + ", and backend " + id(),
                        "Mount the disk, or put back the catalog and the files that belong together. Nothing was deleted.");
            }
        } catch (IOException failure) {
            throw Disk.failure("read " + store.address(MARKER), failure);
        }
    }

    /** The site is down until the task has ended, and nobody else waits for it meanwhile. */
    TarnException gaveUpOn(String action, CompletableFuture<?> task) {
        overdue.incrementAndGet();
        CompletableFuture<?> unused = task.whenComplete((result, failure) -> overdue.decrementAndGet());
        return failed(
                action,
                new TarnException(ErrorCode.STORAGE, "Timed out", "Check its disk or server."),
                "it did not answer in time");
    }

    /** The failure to report without trying, if trying would only keep the caller waiting. */
    Optional<TarnException> refusal(String action) {
        return fault().filter(known -> isSlowToFail())
                .map(known ->
                        new TarnException(ErrorCode.STORAGE, describe(action, known.reason()), "See SHOW BACKENDS."));
    }

    /** Requests to S3 time out by themselves. A disk can hang for good, so another thread asks it. */
    private void probe(boolean writes) {
        if (overdue.get() > 0) {
            return;
        }
        if (isRemote()) {
            ask(writes);
            return;
        }
        CompletableFuture<Void> task = CompletableFuture.runAsync(() -> ask(writes), threads);
        boolean answered = task.thenApply(ended -> true)
                .completeOnTimeout(false, DISK_PROBE_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (!answered) {
            TarnException unused = gaveUpOn("answer", task);
        }
    }

    private void ask(boolean writes) {
        String path = PROBE + Long.toHexString(ThreadLocalRandom.current().nextLong());
        try {
            change("answer", target -> {
                if (writes) {
                    try {
                        target.write(path, new byte[1]);
                    } finally {
                        target.delete(List.of(path));
                    }
                    fault = null;
                }
            });
        } catch (TarnException noted) {
            // The fault is the answer.
        }
        probed = Instant.now();
    }

    private TarnException failed(String action, TarnException failure, String reason) {
        if (failure.code() == ErrorCode.CANCELLED) {
            return failure;
        }
        Fault before = fault;
        fault = before == null
                ? new Fault(reason, Instant.now(), 1)
                : new Fault(reason, before.since(), before.count() + 1);
        probed = Instant.now();
        if (before == null) {
            LoggerFactory.getLogger(Site.class).warn("The {} is down: {}", this, reason);
        }
        return new TarnException(failure.code(), describe(action, reason), failure.fix()).because(failure);
    }

    private String describe(String action, String reason) {
        return "The " + this + " cannot " + action + ": " + reason;
    }

    private byte[] marker() {
        return new Owner(warehouseId, id()).toBytes();
    }

    @Override
    public String toString() {
        return spec.toString();
    }
}

package dev.tarn.catalog;

import dev.tarn.schema.TableProperty;
import dev.tarn.storage.Site;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Keeps a SQLite catalog alive beyond its own disk. While the warehouse has backends other than the first, each write
 * transaction adds its statements to a table, and returns only once a {@link Mirror} holds them too. They are sent after
 * the commit, so a mirror never has one that was rolled back, and any process can send what a dead one did not.
 */
public final class Journal implements Metastore.Witness {
    static final String TABLE = "TARN_JOURNAL";

    private static final int ENTRIES_PER_COPY = 2_000;
    private static final Duration LIFE_OF_COPY = Duration.ofHours(1);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration WAIT_FOR_OTHER_DISKS = Duration.ofSeconds(1);

    private final Metastore metastore;
    private final Sites sites;
    private final DataDirectory directory;
    private final Map<Site, Mirror> mirrors = new HashMap<>();
    // Only the write transaction that has the turn uses these two.
    private boolean writesReplicas;
    private boolean compared;

    Journal(Metastore metastore, Sites sites, DataDirectory directory) {
        this.metastore = metastore;
        this.sites = sites;
        this.directory = directory;
    }

    /** The backends that hold the journal. The first shares the catalog's disk. */
    static List<Long> holders(Sql sql) {
        return sql.numbers(
                "SELECT `BACKEND_ID` FROM `TARN_BACKENDS` WHERE `BACKEND_ID` <> ? AND `RESOURCE_NAME` IS NULL AND NOT `LEAVING` ORDER BY 1",
                Backend.FIRST);
    }

    /**
     * Has the running transaction fail unless another backend takes it, if it writes rows that must survive the loss of
     * a disk. Other transactions go on alone when no other backend works, or nothing could put that right.
     */
    void noteWrite(Table table, Partition partition) {
        writesReplicas |= partition.definition().replicas().total() > 1
                && TableProperty.MIN_LOAD_REPLICAS.valueIn(table.definition().properties()) != 1;
    }

    @Override
    public <T> Supplier<T> watch(Sql sql, long version, Metastore.Writer<T> work) {
        writesReplicas = false;
        List<Long> before = holders(sql);
        T result = before.isEmpty() ? work.write(sql, version) : record(sql, version, work);
        List<Long> after = holders(sql);
        if (after.isEmpty()) {
            if (!before.isEmpty()) {
                sql.update("DELETE FROM `TARN_JOURNAL`");
            }
            return () -> result;
        }
        boolean needed = writesReplicas;
        if (needed && mirrors().stream().noneMatch(Mirror::seemsAlive)) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    "No backend can take the catalog's journal: " + faults(),
                    "Nothing was changed. Bring one back, or add one.");
        }
        return () -> {
            confirm(version, needed);
            return result;
        };
    }

    @Override
    public boolean lacks(long version) {
        List<Mirror> all = mirrors();
        if (all.isEmpty()) {
            return false;
        }
        boolean behind = !send(all, version) && all.stream().anyMatch(Mirror::seemsAlive);
        return behind || all.stream().anyMatch(Mirror::isAhead);
    }

    /** Replaces a long journal by a new copy of the catalog. Otherwise it only reads the catalog. */
    public void shorten() {
        if (!metastore.dialect().isRemote()
                && metastore.read(sql -> sql.number("SELECT count(*) FROM `TARN_JOURNAL`")) >= ENTRIES_PER_COPY) {
            long version = check(Instant.now());
            metastore.update(sql -> sql.update("DELETE FROM `TARN_JOURNAL` WHERE `VERSION` <= ?", version));
        }
    }

    /** Brings every mirror up to date, and gives a new copy to each whose own is old or damaged. */
    public void check() {
        check(Instant.now().minus(LIFE_OF_COPY));
    }

    /** Has the mirrors that missed a commit of this process try again, without waiting for them or for the next commit. */
    public void catchUp() {
        mirrors().forEach(Mirror::retry);
    }

    /** A slow mirror may still be catching up. */
    void close() {
        List<Mirror> all;
        synchronized (this) {
            all = List.copyOf(mirrors.values());
        }
        all.forEach(mirror -> mirror.awaitRest(LONGEST_WAIT));
    }

    private long check(Instant oldestCopy) {
        long version = metastore.read(sql -> sql.number("SELECT `VERSION` FROM `TARN_WAREHOUSE`"));
        List<Mirror> all = mirrors();
        all.forEach(mirror -> mirror.check(version, oldestCopy));
        all.forEach(mirror -> mirror.awaitRest(LONGEST_WAIT));
        return version;
    }

    private <T> T record(Sql sql, long version, Metastore.Writer<T> work) {
        List<Mirror> all = mirrors();
        if (!compared) {
            // A catalog that a mirror is ahead of must be found out before it makes a version of its own.
            send(all, version - 1);
            compared = true;
        }
        all.forEach(Mirror::requireNotAhead);
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        T result;
        try (Records.Writer statements = new Records.Writer(entry)) {
            result = sql.recording(
                    change -> {
                        if (!change.statement().contains(TABLE)) {
                            statements.add(change.flatten());
                        }
                    },
                    () -> work.write(sql, version));
        }
        sql.insert(TABLE, "VERSION, STATEMENTS", version, entry.toByteArray());
        return result;
    }

    private void confirm(long version, boolean needed) {
        String faults;
        try {
            List<Mirror> all = mirrors();
            boolean held = send(all, version);
            all.forEach(Mirror::requireNotAhead);
            if (held || !needed) {
                return;
            }
            faults = faults();
        } catch (TarnException failure) {
            faults = failure.reason();
        }
        throw new TarnException(
                ErrorCode.COMMIT_UNKNOWN,
                "The change was made, but would not survive the loss of the catalog's disk, because no backend took it: "
                        + faults,
                "Bring one back, or add one. Do not run the statement again.");
    }

    /** Whether any mirror holds the version. Remote ones and slow disks may go on after that. */
    private static boolean send(List<Mirror> all, long version) {
        List<CompletableFuture<Boolean>> outcomes = all.stream()
                .map(mirror -> mirror.within(LONGEST_WAIT, mirror.hold(version)))
                .toList();
        CompletableFuture<Boolean> any = new CompletableFuture<>();
        CompletableFuture<?>[] ends = outcomes.stream()
                .map(outcome -> outcome.thenApply(held -> held && any.complete(true)))
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture<?> unused = CompletableFuture.allOf(ends).thenRun(() -> any.complete(false));
        boolean held = any.join();
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).isDisk()) {
                all.get(i).within(WAIT_FOR_OTHER_DISKS, outcomes.get(i)).join();
            }
        }
        return held;
    }

    private String faults() {
        return mirrors().stream().map(Mirror::describe).collect(Collectors.joining("; "));
    }

    /** As last committed. */
    private List<Mirror> mirrors() {
        if (metastore.dialect().isRemote()) {
            return List.of();
        }
        List<Site> listed = metastore.read(sql -> {
            List<Long> ids = holders(sql);
            if (!ids.isEmpty()) {
                sites.refresh(sql);
            }
            return ids.stream().flatMap(id -> sites.storage().site(id).stream()).toList();
        });
        synchronized (this) {
            mirrors.keySet().retainAll(listed);
            return listed.stream()
                    .map(site -> mirrors.computeIfAbsent(
                            site, added -> new Mirror(site, new MirrorWriter(site.store(), metastore, directory))))
                    .toList();
        }
    }
}

package dev.tarn.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.tarn.catalog.LoadRecord.State;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Labels, which make a load safe to send again. A running load holds a lock for its label, which ends with its process.
 * A finished one has a row, written in the commit of its data.
 */
public final class Labels {
    private static final Pattern LABEL = Pattern.compile("[-_:A-Za-z0-9]{1,128}");
    private static final long FIRST_LOCK = 1L << 55;

    private enum Phase {
        OPEN,
        COMMITTING,
        ENDED
    }

    private final Metastore metastore;
    private final Locks locks;
    private final Clock clock;
    private final Map<Long, Claim> running = new ConcurrentHashMap<>();
    private final LoadNumbers numbers;

    Labels(Metastore metastore, Locks locks, Clock clock) {
        this.metastore = metastore;
        this.locks = locks;
        this.clock = clock;
        this.numbers = new LoadNumbers(locks, clock);
    }

    /** The caller must close the claim, and may load only if it has no {@link Claim#rival}. */
    public synchronized Claim claim(Database database, Table table, String label) {
        if (!LABEL.matcher(label).matches()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Invalid label '" + label + "'",
                    "Use up to 128 letters, digits and -_:");
        }
        long key = lockOf(database, label);
        Locks.Held lock = locks.tryClaim(key).orElse(null);
        try {
            LoadRecord rival = holder(database, label, lock == null)
                    .filter(load -> load.state() != State.ABORTED)
                    .orElse(null);
            Claim claim = new Claim(
                    database,
                    new LoadRecord(numbers.next(), label, table.id(), table.name(), State.PREPARE),
                    lock,
                    rival);
            if (rival == null) {
                running.put(key, claim);
            } else {
                claim.close();
            }
            return claim;
        } catch (RuntimeException failure) {
            Optional.ofNullable(lock).ifPresent(Locks.Held::close);
            throw failure;
        }
    }

    public synchronized Optional<LoadRecord> find(Database database, String label) {
        Optional<Locks.Held> probe = locks.tryClaim(lockOf(database, label));
        probe.ifPresent(Locks.Held::close);
        return holder(database, label, probe.isEmpty());
    }

    public Optional<LoadRecord> find(Database database, long id) {
        Optional<LoadRecord> open = runningLoad(database, id).map(claim -> claim.load);
        return metastore.read(sql -> rows(sql).byId(database, id)).or(() -> open);
    }

    /** Frees the label of a load that runs in this process, which then cannot commit. Says whether it was in time. */
    public boolean abortRunning(Database database, long id) {
        return runningLoad(database, id).map(Claim::abort).orElse(false);
    }

    /** Aborts prepared loads that are past their time, and forgets old labels. With none, it only reads. */
    public void expire() {
        if (metastore.read(sql -> rows(sql).hasExpired())) {
            metastore.update(sql -> rows(sql).expire());
        }
    }

    void close() {
        numbers.close();
    }

    private Optional<LoadRecord> holder(Database database, String label, boolean locked) {
        Claim open = running.get(lockOf(database, label));
        Optional<LoadRecord> stored = metastore.read(sql -> rows(sql).byLabel(database, label));
        if (!locked || stored.filter(load -> load.state() != State.ABORTED).isPresent()) {
            return stored;
        }
        return Optional.of(open == null ? new LoadRecord(0, label, 0, "", State.PREPARE) : open.load);
    }

    private Optional<Claim> runningLoad(Database database, long id) {
        return running.values().stream()
                .filter(claim -> claim.load.id() == id && claim.database.id() == database.id())
                .findAny();
    }

    private LoadChanges rows(Sql sql) {
        return new LoadChanges(sql, clock.instant());
    }

    private static long lockOf(Database database, String label) {
        long hash = Hashing.murmur3_128()
                .hashString(database.id() + " " + label, UTF_8)
                .asLong();
        return FIRST_LOCK + Math.floorMod(hash, FIRST_LOCK);
    }

    /** One load's hold on its label. */
    public final class Claim implements AutoCloseable {
        private final Database database;
        private final LoadRecord load;
        private final Locks.@Nullable Held lock;
        private final @Nullable LoadRecord rival;
        private final AtomicReference<Phase> phase;

        private Claim(Database database, LoadRecord load, Locks.@Nullable Held lock, @Nullable LoadRecord rival) {
            this.database = database;
            this.load = load;
            this.lock = lock;
            this.rival = rival;
            this.phase = new AtomicReference<>(rival == null ? Phase.OPEN : Phase.ENDED);
        }

        public long id() {
            return load.id();
        }

        /** The load that has the label instead. */
        public Optional<LoadRecord> rival() {
            return Optional.ofNullable(rival);
        }

        public void requireOpen() {
            if (phase.get() == Phase.ENDED) {
                throw rival == null ? as(load.tableId(), State.ABORTED).notPrecommitted() : rival.labelUsed();
            }
        }

        /** Stores the label with the commit that publishes the rows. */
        public void commit(Change change, Table table) {
            store(change, as(table.id(), State.VISIBLE), null);
        }

        /** Stores it with the commit that parks them, for so long. */
        public void prepare(Change change, Table table, Duration wait) {
            store(change, as(table.id(), State.PRECOMMITTED), wait);
        }

        /** Records a failure, unless the load got as far as its commit, which may have been made. */
        public boolean abort() {
            if (!phase.compareAndSet(Phase.OPEN, Phase.ENDED)) {
                return false;
            }
            try {
                metastore.update(sql -> rows(sql).add(database, as(load.tableId(), State.ABORTED), null));
            } finally {
                close();
            }
            return true;
        }

        @Override
        public void close() {
            synchronized (Labels.this) {
                running.remove(lockOf(database, load.label()), this);
                if (lock != null) {
                    lock.close();
                }
            }
        }

        private void store(Change change, LoadRecord outcome, @Nullable Duration wait) {
            phase.compareAndSet(Phase.OPEN, Phase.COMMITTING);
            requireOpen();
            // The lock is enough but for a commit whose outcome was unknown, and has shown since.
            change.loads()
                    .byLabel(database, load.label())
                    .filter(other -> other.state() != State.ABORTED)
                    .ifPresent(other -> {
                        throw other.labelUsed();
                    });
            change.loads().add(database, outcome, wait);
        }

        private LoadRecord as(long tableId, State state) {
            return new LoadRecord(load.id(), load.label(), tableId, load.tableName(), state);
        }
    }
}

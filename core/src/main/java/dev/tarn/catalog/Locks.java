package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * How the processes on a warehouse see each other: by locks on numbers, which cost no write and end with their process.
 * A shared lock on a low number is a pin: a statement reads that catalog version. An exclusive lock in the upper range
 * is a claim: a process is at work on the folder with that id. Above those, each table has a number for each
 * {@link TableLock}.
 */
abstract class Locks implements AutoCloseable {
    private static final long FIRST_SCRATCH = 1L << 59;
    private static final long FIRST_SIGHT = 1L << 60;
    private static final long FIRST_CLAIM = 1L << 61;
    private static final long FIRST_TABLE_LOCK = 1L << 62;
    private static final int LOCKS_PER_TABLE = 8;
    private static final long LEAST_RANDOM_ID = 1L << 56;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(1);

    /** What a process may hold of a table. */
    enum TableLock {
        /** Its turn to write. */
        TURN(0),
        /** The lease on its compaction. */
        COMPACTION(1),
        /** Shared by transactions, which need its files to stay as they are. */
        FILES(2);

        private final int offset;

        TableLock(int offset) {
            this.offset = offset;
        }
    }

    /** A pin, a claim or a table's lock. */
    static final class Held implements AutoCloseable {
        private final long position;
        private final Runnable release;
        private final AtomicBoolean released = new AtomicBoolean();

        Held(long position, Runnable release) {
            this.position = position;
            this.release = release;
        }

        long claimedId() {
            return position - FIRST_CLAIM;
        }

        @Override
        public void close() {
            if (!released.getAndSet(true)) {
                release.run();
            }
        }
    }

    abstract Held pin(long version);

    /** Whether a statement in any process may be reading a version below this one. */
    abstract boolean isPinnedBelow(long version);

    /** Empty while another process, or another holder in this one, is in the way. */
    abstract Optional<Held> tryLock(long position, boolean shared);

    /** Whether a lock is gone though its holder has not closed it. In a write transaction, "no" holds until the end. */
    abstract boolean isLost(long position);

    @Override
    public abstract void close();

    /** A claim on a new id. Ids are random, so that a restored catalog does not hand out those of existing folders. */
    final Held claimNew() {
        return awaitClaim(ThreadLocalRandom.current().nextLong(LEAST_RANDOM_ID, LEAST_RANDOM_ID << 4));
    }

    final Held awaitClaim(long id) {
        return await(FIRST_CLAIM + id, false);
    }

    /** Empty while someone else holds the claim. */
    final Optional<Held> tryClaim(long id) {
        return tryLock(FIRST_CLAIM + id, false);
    }

    final Optional<Held> tryLock(long tableId, TableLock kind, boolean shared) {
        return tryLock(FIRST_TABLE_LOCK + tableId * LOCKS_PER_TABLE + kind.offset, shared);
    }

    final boolean isClaimLost(long id) {
        return isLost(FIRST_CLAIM + id);
    }

    /** Refuses a commit if clean-up may have taken its files for abandoned. */
    final void requireClaim(long id) {
        if (isClaimLost(id)) {
            throw lost();
        }
    }

    /** The position that a process holds while its temporary files are in use. */
    static long scratchOf(long owner) {
        return FIRST_SCRATCH + owner;
    }

    /** The position that processes share while they can see a backend. */
    static long sightOf(long backendId) {
        return FIRST_SIGHT + backendId;
    }

    /** Whether the position is that of a table's turn or lease, which the thread that took it also gives up. */
    static boolean isTurnOrLease(long position) {
        return position >= FIRST_TABLE_LOCK && position % LOCKS_PER_TABLE != TableLock.FILES.offset;
    }

    // Polls, because interrupting a thread in a blocking call would close the lock file.
    final Held await(long position, boolean shared) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < LONGEST_WAIT.toNanos()) {
            Optional<Held> held = tryLock(position, shared);
            if (held.isPresent()) {
                return held.get();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new TarnException(
                ErrorCode.CONFLICT, "Another process keeps " + this + " locked", "Resume or end it, then try again.");
    }

    static TarnException lost() {
        return new TarnException(
                ErrorCode.CONFLICT,
                "The connection to the catalog was lost while this statement was writing",
                "Nothing was changed. Run it again.");
    }
}

package dev.tarn.catalog;

import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * How the processes on a warehouse see each other: by locks on single bytes of an empty file. A lock costs no write,
 * and the operating system drops it when its process dies. A shared lock on byte N is a pin: a statement reads catalog
 * version N. An exclusive lock in the upper range is a claim: a process is at work on the folder with that id.
 * Above those, each table has a byte for each {@link TableLock}.
 */
final class LockFile implements AutoCloseable {
    private static final long FIRST_CLAIM = 1L << 61;
    private static final long FIRST_TABLE_LOCK = 1L << 62;
    private static final long LEAST_RANDOM_ID = 1L << 56;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(1);

    // Locks belong to the process, and closing any channel to a file drops them all. So warehouses that are open on
    // the same directory must share one channel.
    private static final Map<Path, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final FileChannel channel;
    private final NavigableMap<Long, Lock> locks = new TreeMap<>();
    private int users;

    /** What a process may hold of a table. */
    enum TableLock {
        /** Its turn to write. */
        TURN(0),
        /** The lease on its compaction. */
        COMPACTION(1),
        /** Shared by transactions, which need its files to stay as they are. */
        FILES(2);

        private static final int BYTES_PER_TABLE = 8;

        private final int offset;

        TableLock(int offset) {
            this.offset = offset;
        }
    }

    /** A pin or a claim. */
    final class Held implements AutoCloseable {
        private final long position;
        private final AtomicBoolean released = new AtomicBoolean();

        private Held(long position) {
            this.position = position;
        }

        long claimedId() {
            return position - FIRST_CLAIM;
        }

        @Override
        public void close() {
            if (!released.getAndSet(true)) {
                release(position);
            }
        }
    }

    private static final class Lock {
        final FileLock lock;
        int holders = 1;

        Lock(FileLock lock) {
            this.lock = lock;
        }
    }

    private LockFile(Path path) throws IOException {
        this.path = path;
        this.channel =
                FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    static LockFile open(Path realPath) {
        synchronized (OPEN) {
            try {
                LockFile file = OPEN.containsKey(realPath) ? OPEN.get(realPath) : new LockFile(realPath);
                OPEN.put(realPath, file);
                file.users++;
                return file;
            } catch (IOException failure) {
                throw Disk.failure("open " + realPath, failure);
            }
        }
    }

    /** It waits only for the instant in which another process looks for pins. */
    Held pin(long version) {
        return await(version, true);
    }

    /** Whether a statement in any process may be reading a version below this one. */
    synchronized boolean isPinnedBelow(long version) {
        if (locks.lowerKey(version) != null) {
            return true;
        }
        try (FileLock probe = channel.tryLock(0, version, false)) {
            return probe == null;
        } catch (IOException failure) {
            throw Disk.failure("lock " + path, failure);
        }
    }

    /** A claim on a new id. Ids are random, so that a restored catalog does not hand out those of existing folders. */
    Held claimNew() {
        return awaitClaim(ThreadLocalRandom.current().nextLong(LEAST_RANDOM_ID, LEAST_RANDOM_ID << 4));
    }

    Held awaitClaim(long id) {
        return await(FIRST_CLAIM + id, false);
    }

    /** Empty while someone else holds the claim. */
    Optional<Held> tryClaim(long id) {
        return tryLock(FIRST_CLAIM + id, false);
    }

    Optional<Held> tryLock(long tableId, TableLock kind, boolean shared) {
        return tryLock(FIRST_TABLE_LOCK + tableId * TableLock.BYTES_PER_TABLE + kind.offset, shared);
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(path);
                try {
                    channel.close();
                } catch (IOException failure) {
                    throw Disk.failure("close " + path, failure);
                }
            }
        }
    }

    // Polls, because interrupting a thread in the blocking call would close the channel.
    private Held await(long position, boolean shared) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < LONGEST_WAIT.toNanos()) {
            Optional<Held> held = tryLock(position, shared);
            if (held.isPresent()) {
                return held.get();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new TarnException(
                ErrorCode.CONFLICT, "Another process keeps " + path + " locked", "Resume or end it, then try again.");
    }

    private synchronized Optional<Held> tryLock(long position, boolean shared) {
        Lock own = locks.get(position);
        if (own != null && !shared) {
            return Optional.empty();
        }
        if (own != null) {
            own.holders++;
            return Optional.of(new Held(position));
        }
        try {
            FileLock lock = channel.tryLock(position, 1, shared);
            if (lock == null) {
                return Optional.empty();
            }
            locks.put(position, new Lock(lock));
            return Optional.of(new Held(position));
        } catch (IOException failure) {
            throw Disk.failure("lock " + path, failure);
        }
    }

    private synchronized void release(long position) {
        Lock own = locks.get(position);
        if (own == null || --own.holders > 0) {
            return;
        }
        locks.remove(position);
        try {
            if (own.lock.isValid()) {
                own.lock.release();
            }
        } catch (IOException failure) {
            throw Disk.failure("unlock " + path, failure);
        }
    }
}

package dev.tarn.catalog;

import dev.tarn.storage.Disk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Locks on single bytes of an empty file. The operating system drops them when their process dies, and not before. */
final class LockFile extends Locks {
    // Locks belong to the process, and closing any channel to a file drops them all. So warehouses that are open on
    // the same directory must share one channel.
    private static final Map<Object, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final FileChannel channel;
    private final NavigableMap<Long, Lock> locks = new TreeMap<>();
    private int users;

    private static final class Lock {
        final FileLock lock;
        int holders = 1;

        Lock(FileLock lock) {
            this.lock = lock;
        }
    }

    private LockFile(Path path) throws IOException {
        this.path = path;
        this.channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    static LockFile open(Path realPath) {
        synchronized (OPEN) {
            try {
                Object identity = identity(realPath);
                LockFile file = OPEN.containsKey(identity) ? OPEN.get(identity) : new LockFile(realPath);
                OPEN.put(identity, file);
                file.users++;
                return file;
            } catch (IOException failure) {
                throw Disk.failure("open " + realPath, failure);
            }
        }
    }

    /** Makes the file if need be. One that was moved, or is mounted twice, is the same under each of its paths. */
    private static Object identity(Path path) throws IOException {
        try {
            Files.createFile(path);
        } catch (FileAlreadyExistsException usual) {
            // Another start has made it.
        }
        return Objects.requireNonNullElse(
                Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
    }

    /** It waits only for the instant in which another process looks for pins. */
    @Override
    Held pin(long version) {
        return await(version, true);
    }

    @Override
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

    @Override
    boolean isLost(long position) {
        return false;
    }

    @Override
    public String toString() {
        return path.toString();
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.values().remove(this);
                try {
                    channel.close();
                } catch (IOException failure) {
                    throw Disk.failure("close " + path, failure);
                }
            }
        }
    }

    @Override
    synchronized Optional<Held> tryLock(long position, boolean shared) {
        Lock own = locks.get(position);
        if (own != null && !shared) {
            return Optional.empty();
        }
        if (own != null) {
            own.holders++;
            return Optional.of(new Held(position, () -> release(position)));
        }
        try {
            FileLock lock = channel.tryLock(position, 1, shared);
            if (lock == null) {
                return Optional.empty();
            }
            locks.put(position, new Lock(lock));
            return Optional.of(new Held(position, () -> release(position)));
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

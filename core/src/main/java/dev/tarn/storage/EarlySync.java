package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Syncs large files while the engine still writes them, so that the disk works beside it rather than after it. */
public final class EarlySync implements AutoCloseable {
    private static final long PAUSE_MILLIS = 100;
    private static final long LEAST_NEW_BYTES = 16L << 20;
    private static final int DEPTH = 2;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final CompletableFuture<Optional<IOException>> failure = new CompletableFuture<>();
    private final Map<Path, Long> synced = new HashMap<>();

    private EarlySync() {}

    /** It does nothing for files that are only on their way to a remote target. */
    public static EarlySync of(Path folder, LakePlace target) {
        EarlySync sync = new EarlySync();
        if (target instanceof LocalPlace) {
            new Thread(() -> sync.watch(folder), "tarn-sync").start();
        } else {
            sync.failure.complete(Optional.empty());
        }
        return sync;
    }

    private void watch(Path folder) {
        try {
            while (!closed.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                sync(folder, DEPTH);
            }
        } catch (IOException failed) {
            failure.complete(Optional.of(failed));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            failure.complete(Optional.empty());
        }
    }

    private void sync(Path path, int depth) throws IOException {
        String[] names = depth > 0 ? path.toFile().list() : null;
        long bytes = path.toFile().length();
        if (names != null) {
            for (String name : names) {
                sync(path.resolve(name), depth - 1);
            }
        } else if (bytes - synced.getOrDefault(path, 0L) >= LEAST_NEW_BYTES && Files.isRegularFile(path)) {
            try {
                Disk.syncFile(path);
                synced.put(path, bytes);
            } catch (NoSuchFileException gone) {
                // The writer has cut it into parts.
            }
        }
    }

    /** The system reports a failed write only once, so the final sync would not learn of one that this met. */
    @Override
    public void close() throws IOException {
        closed.countDown();
        Optional<IOException> failed = failure.join();
        if (failed.isPresent()) {
            throw failed.get();
        }
    }
}

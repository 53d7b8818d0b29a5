package dev.tarn.formats;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A folder for copies of files that the engine cannot read exactly as they are. A copy must outlive the call that made
 * it, since rows stream; so it stays, and serves again, until it has been idle for an hour.
 */
public final class Scratch implements AutoCloseable {
    private static final Duration IDLE_LIFE = Duration.ofHours(1);

    public interface Copier<T> {
        T copyTo(Path target) throws IOException;
    }

    private record Entry(Path path, Object result, Instant used) {}

    private final Path folder;
    private final InstantSource clock;
    private final Map<Object, Entry> copies = new ConcurrentHashMap<>();
    private Instant nextSweep = Instant.MIN;

    /** No other process may use the folder. It is made when first needed. */
    public Scratch(Path folder, InstantSource clock) {
        this.folder = folder;
        this.clock = clock;
    }

    /** A name for a file that the caller deletes. */
    Path newFile() throws IOException {
        return Files.createDirectories(folder).resolve(UUID.randomUUID().toString());
    }

    /** The key holds everything that the copy depends on. */
    public <T> T copy(Object key, Class<T> type, Copier<T> copier) throws IOException {
        Instant now = clock.instant();
        Entry kept = copies.computeIfPresent(key, (same, entry) -> new Entry(entry.path(), entry.result(), now));
        dropIdle(now);
        if (kept != null) {
            return type.cast(kept.result());
        }
        Path path = newFile();
        try {
            Entry made = new Entry(path, copier.copyTo(path), clock.instant());
            if (copies.putIfAbsent(key, made) != null) {
                // Another statement made the same copy meanwhile, and may be reading it.
                copies.put(path, made);
            }
            return type.cast(made.result());
        } catch (IOException | RuntimeException failure) {
            Files.deleteIfExists(path);
            throw failure;
        }
    }

    private synchronized void dropIdle(Instant now) throws IOException {
        if (now.isBefore(nextSweep)) {
            return;
        }
        nextSweep = now.plus(Duration.ofMinutes(1));
        Instant moment = now.minus(IDLE_LIFE);
        for (Map.Entry<Object, Entry> copy : Map.copyOf(copies).entrySet()) {
            if (copy.getValue().used().isBefore(moment) && copies.remove(copy.getKey(), copy.getValue())) {
                Files.deleteIfExists(copy.getValue().path());
            }
        }
    }

    @Override
    public void close() {
        try {
            if (Files.exists(folder)) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException stays) {
            // It goes once this process has ended, and must not fail work that has been committed.
        }
    }
}

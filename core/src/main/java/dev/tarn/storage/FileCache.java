package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Local copies of remote files, by version. Beyond its size it drops the least recently used, but never one that a
 * lease holds: a statement that reads more than fits takes more, until it ends.
 */
public final class FileCache {
    /** Something done to a copy's local file. */
    interface Step {
        void on(Path copy) throws IOException;
    }

    private record Key(String identity, String version) {}

    private static final class Copy {
        final Path path;
        final long bytes;
        int holders;
        boolean whole;

        Copy(Path path, long bytes) {
            this.path = path;
            this.bytes = bytes;
        }
    }

    private final Path folder;
    private final Map<Key, Copy> copies = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    /** No other process may use the folder. It is made when first needed, and its owner deletes it. */
    public FileCache(Path folder) {
        this.folder = folder;
    }

    /** @param checkNotCancelled throws once the statement should stop */
    public Lease lease(long capacity, Runnable checkNotCancelled) {
        return new Lease(capacity, checkNotCancelled);
    }

    private synchronized Copy hold(Key key, long size, Lease lease) {
        Copy copy = copies.get(key);
        if (copy == null) {
            // The engine tells compression by the extension. Nothing else of a remote name reaches a path.
            String extension = key.identity().replaceFirst("(?s).*?((\\.[A-Za-z0-9]{1,8})?)\\z", "$1");
            copy = new Copy(folder.resolve(UUID.randomUUID() + extension), size);
            copies.put(key, copy);
            bytes += size;
        }
        copy.holders++;
        lease.held.add(copy);
        trim(lease.capacity);
        return copy;
    }

    private synchronized void release(Lease lease) {
        lease.held.forEach(copy -> copy.holders--);
        lease.held.clear();
        trim(lease.capacity);
    }

    private void trim(long capacity) {
        for (Iterator<Copy> oldest = copies.values().iterator(); bytes > capacity && oldest.hasNext(); ) {
            Copy copy = oldest.next();
            if (copy.holders == 0 && (copy.path.toFile().delete() || !Files.exists(copy.path))) {
                oldest.remove();
                bytes -= copy.bytes;
            }
        }
    }

    /** One statement's hold on what it reads. */
    public final class Lease implements AutoCloseable {
        private final long capacity;
        private final Runnable checkNotCancelled;
        private final List<Copy> held = new ArrayList<>();

        private Lease(long capacity, Runnable checkNotCancelled) {
            this.capacity = capacity;
            this.checkNotCancelled = checkNotCancelled;
        }

        void checkNotCancelled() {
            checkNotCancelled.run();
        }

        /** Of statements that want one file at once, one downloads it and the others wait. */
        Path fetch(String identity, LakeFiles.Entry file, Consumer<Path> download) {
            Copy copy = hold(new Key(identity, file.version()), file.bytes(), this);
            synchronized (copy) {
                if (!copy.whole || !Files.exists(copy.path)) {
                    checkNotCancelled();
                    try {
                        Files.createDirectories(folder);
                    } catch (IOException failure) {
                        throw Disk.failure("create " + folder, failure);
                    }
                    download.accept(copy.path);
                    copy.whole = true;
                }
            }
            return copy.path;
        }

        /** The same for a data file, which is downloaded whenever the cached one fails its check. */
        Path fetchChecked(StoredFile file, Step download, Step check) throws IOException {
            Copy copy = hold(new Key(file.path(), Long.toString(file.checksum())), file.bytes(), this);
            synchronized (copy) {
                try {
                    check.on(copy.path);
                } catch (IOException missingOrDamaged) {
                    checkNotCancelled();
                    Files.createDirectories(folder);
                    download.on(copy.path);
                    check.on(copy.path);
                }
            }
            return copy.path;
        }

        @Override
        public void close() {
            release(this);
        }
    }
}

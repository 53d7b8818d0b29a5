package dev.tarn.storage;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files below a {@link LakePlace}, for one statement. A key is a relative path with slashes, and the empty key is the
 * place itself. No key leads outside it. Failures are TarnExceptions. It may be used from several threads.
 */
public interface LakeFiles {
    /**
     * @param location its real path or URL
     * @param version changes whenever the content does
     */
    record Entry(String key, String location, long bytes, Instant modified, String version) {}

    /** A folder has no size and no time. */
    record Child(String name, long bytes, @Nullable Instant modified) {
        public static Child folder(String name) {
            return new Child(name, 0, null);
        }

        public boolean isFolder() {
            return modified == null;
        }
    }

    /** Up to so many of the files and folders directly in a folder, in no order. */
    List<Child> children(String key, int most);

    /** The file with this key, or else the files at any depth below it, in order. It skips names that are unwanted. */
    List<Entry> list(String key, Predicate<String> unwanted);

    default List<Entry> list(String key) {
        return list(key, name -> false);
    }

    Optional<Entry> find(String key);

    /** Whether there is a file or a folder, even an empty one. */
    boolean exists(String key);

    /** A local file with this content, not to be changed. It stays until the statement ends. */
    Path read(Entry file);

    /** The same for many files, in their order. */
    default List<Path> read(List<Entry> files) {
        return files.stream().map(this::read).toList();
    }

    /** Stores a finished local file, durably and whole or not at all, over any other. It may move the source away. */
    void write(String key, Path source);

    /** The same for a small file, unless the key is taken. Of all the processes that try at once, one gets true. */
    boolean create(String key, Path source);

    /** Writes many files. When it fails, some may have been written, but no write is still under way. */
    default void write(Map<String, Path> sources) {
        sources.forEach(this::write);
    }

    /** Deletes those of the files that exist, unfinished writes of them, and the folders that this leaves empty. */
    void delete(Collection<String> keys);
}

package dev.tarn.lake.iceberg;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.engine.EngineConnection;
import dev.tarn.storage.Disk;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What one statement uses to reach the tables of one catalog.
 *
 * @param place the catalog's root, which no path in a table's metadata may leave
 * @param scratch gives new names for local files and folders
 * @param zone the session's, in which moments with a zone are shown and typed
 */
public record Workspace(
        LakePlace place, LakeFiles files, Supplier<Path> scratch, EngineConnection engine, ZoneId zone) {
    /** The work may make a file or a folder of the path. It is gone afterwards. */
    public <T> T withScratch(Function<Path, T> work) {
        Path path = scratch.get();
        try {
            return work.apply(path);
        } finally {
            try {
                if (Files.exists(path)) {
                    MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            } catch (IOException stays) {
                // It goes with the rest of the scratch folder, and must not fail work that has been committed.
            }
        }
    }

    public void write(String key, byte[] content) {
        withScratch(path -> {
            files.write(key, filled(path, content));
            return path;
        });
    }

    /** False if the file exists with other content. With the same, it is from a request that was sent again. */
    boolean create(String key, byte[] content) {
        return withScratch(path -> files.create(key, filled(path, content)))
                || files.find(key)
                        .filter(file -> file.bytes() == content.length && holds(files.read(file), content))
                        .isPresent();
    }

    private static boolean holds(Path file, byte[] content) {
        try {
            return Arrays.equals(Files.readAllBytes(file), content);
        } catch (IOException failure) {
            throw Disk.failure("read " + file, failure);
        }
    }

    private static Path filled(Path path, byte[] content) {
        try {
            return Files.write(path, content);
        } catch (IOException failure) {
            throw Disk.failure("write " + path, failure);
        }
    }
}

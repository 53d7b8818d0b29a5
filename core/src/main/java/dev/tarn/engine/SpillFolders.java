package dev.tarn.engine;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Folders for temporary files. Each has one user, which makes it when needed and removes it unless killed. */
public final class SpillFolders {
    private SpillFolders() {}

    /** A new folder's name. The folders of processes that have ended are deleted first. */
    static Path claim(Path root) {
        try {
            Files.createDirectories(root);
            try (Stream<Path> folders = Files.list(root)) {
                folders.filter(SpillFolders::isAbandoned).forEach(SpillFolders::delete);
            }
        } catch (IOException failure) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot use " + root + ": " + failure, "Check its permissions.")
                    .because(failure);
        }
        return nameIn(root);
    }

    public static Path nameIn(Path root) {
        return root.resolve(ProcessHandle.current().pid() + "-" + System.nanoTime());
    }

    private static boolean isAbandoned(Path folder) {
        Long process = Longs.tryParse(folder.getFileName().toString().split("-", 2)[0]);
        return process != null && ProcessHandle.of(process).isEmpty();
    }

    private static void delete(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException raced) {
            // Another process is deleting it too; whatever stays is tried again at the next start.
        }
    }
}

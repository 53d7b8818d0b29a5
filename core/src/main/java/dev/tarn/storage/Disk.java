package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Local file operations that are meant to survive a power cut. */
public final class Disk {
    private Disk() {}

    /** Durably, even if it exists. */
    public static void createDirectories(Path directory) throws IOException {
        createDirectories(directory, new HashSet<>());
    }

    /** @param durable the directories whose names are known to be synced, to which it adds */
    static void createDirectories(Path directory, Set<Path> durable) throws IOException {
        if (!Files.isDirectory(directory)) {
            Path existing = nearestExisting(directory);
            for (Path missing = directory; !missing.equals(existing); missing = parent(missing)) {
                durable.remove(missing);
            }
            Files.createDirectories(directory);
        }
        syncPathTo(directory, durable);
    }

    /** Takes all access from everyone but the owner, where the file system has such permissions. */
    public static void makePrivate(Path path) throws IOException {
        if (isPosix(path)) {
            String permissions = Files.isDirectory(path) ? "rwx------" : "rw-------";
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }

    public static boolean isEmpty(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.findAny().isEmpty();
        }
    }

    /** The failure as users see it. The action reads on from "Cannot". */
    public static TarnException failure(String action, IOException cause) {
        if (cause instanceof ClosedByInterruptException) {
            return new TarnException(ErrorCode.CANCELLED, "The statement was interrupted", "").because(cause);
        }
        return new TarnException(
                        ErrorCode.STORAGE,
                        "Cannot " + action + ": " + describe(cause),
                        "Check the path, its permissions and the free space on its disk.")
                .because(cause);
    }

    static String describe(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "no permission for " + cause.getMessage();
        }
        if (cause instanceof NoSuchFileException) {
            return cause.getMessage() + " does not exist";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + " is in the way";
        }
        return String.valueOf(cause.getMessage());
    }

    static void syncFile(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    public static void syncDirectory(Path directory) throws IOException {
        // Windows cannot open a directory.
        if (isPosix(directory)) {
            try (FileChannel channel = FileChannel.open(directory)) {
                channel.force(true);
            }
        }
    }

    /** Says whether it did. A directory that this user may not delete, or that is a mount point, stays too. */
    static boolean deleteIfEmpty(Path directory) throws IOException {
        if (!Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS) || !couldMake(directory, parent(directory))) {
            return false;
        }
        try {
            Files.deleteIfExists(directory);
            return true;
        } catch (DirectoryNotEmptyException stays) {
            return false;
        }
    }

    /** Deletes links, and never what they lead to. */
    static void deleteTree(Path top) throws IOException {
        for (Path path : childrenFirst(top)) {
            Files.deleteIfExists(path);
        }
    }

    /**
     * Keeps deleted files from coming back after a power cut, when the catalog has forgotten them. That goes for those
     * that were gone already too, since whoever deleted them may not have got this far.
     */
    static void syncDeletions(Collection<Path> deleted) throws IOException {
        for (Path folder :
                deleted.stream().map(path -> nearestExisting(parent(path))).collect(Collectors.toSet())) {
            try {
                syncDirectory(folder);
            } catch (NoSuchFileException emptiedMeanwhile) {
                syncDeletions(List.of(folder));
            }
        }
    }

    /** A directory that was there already may be one whose maker has not synced it yet, or has failed to. */
    private static void syncPathTo(Path directory, Set<Path> done) throws IOException {
        Path above = directory.toAbsolutePath().getParent();
        if (above != null && !done.contains(directory) && couldMake(directory, above)) {
            syncDirectory(above);
            syncPathTo(above, done);
            done.add(directory);
        }
    }

    private static boolean couldMake(Path directory, Path above) throws IOException {
        return Files.isWritable(above)
                && Files.isReadable(above)
                && (!isPosix(above)
                        || Files.getAttribute(above, "unix:dev").equals(Files.getAttribute(directory, "unix:dev")));
    }

    static void syncTree(Path top) throws IOException {
        for (Path path : childrenFirst(top)) {
            if (Files.isDirectory(path)) {
                syncDirectory(path);
            } else {
                syncFile(path);
            }
        }
    }

    static Path parent(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent(), "The root directory has no parent");
    }

    /** The path itself, or the nearest one above it that exists. A broken link exists. */
    static Path nearestExisting(Path path) {
        Path existing = path;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = parent(existing);
        }
        return existing;
    }

    /** It follows no link, and passes over what others delete meanwhile. */
    static List<Path> childrenFirst(Path top) throws IOException {
        List<Path> paths = new ArrayList<>();
        if (Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : entries(top)) {
                paths.addAll(childrenFirst(entry));
            }
        }
        if (Files.exists(top, LinkOption.NOFOLLOW_LINKS)) {
            paths.add(top);
        }
        return paths;
    }

    /** In order. There are none if it is not a directory. */
    static List<Path> entries(Path directory) throws IOException {
        try (Stream<Path> paths = Files.list(directory)) {
            return paths.sorted().toList();
        } catch (NoSuchFileException | NotDirectoryException none) {
            return List.of();
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}

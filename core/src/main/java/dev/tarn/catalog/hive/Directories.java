package dev.tarn.catalog.hive;

import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one write does to directories. It touches only those that, with links followed, lie in the Hive directory. */
final class Directories {
    private static final Logger LOG = LoggerFactory.getLogger(Directories.class);

    private final Supplier<Path> root;
    private final MoveNote note;
    private final Deque<Step> undoing = new ArrayDeque<>();
    private final Map<Path, Path> realParents = new HashMap<>();

    private interface Step {
        void run() throws IOException;
    }

    Directories(Supplier<Path> root, MoveNote note) {
        this.note = note;
        this.root = root;
    }

    Path root() {
        return root.get();
    }

    /** The real path of a location below the Hive directory. */
    Optional<Path> own(@Nullable String location) {
        return Optional.ofNullable(location)
                .flatMap(Location::local)
                .map(path -> new ConfinedDirectory(path).root())
                .filter(real -> real.startsWith(root()) && !real.equals(root()) && !isInWarehouse(real));
    }

    Path requireOwn(@Nullable String location, String action) {
        return own(location)
                .orElseThrow(
                        () -> HiveException.refused(
                                "Tarn cannot " + action + " " + location + ", which is outside its Hive directory "
                                        + root(),
                                "Name the directory that holds managed tables with --metastore-warehouse, or make the table external."));
    }

    /** So that a drop fails, rather than leave files for the next table of that name. */
    void requireRemovable(@Nullable String location) {
        own(location)
                .filter(Files::exists)
                .map(Path::getParent)
                .filter(parent -> !Files.isWritable(parent))
                .ifPresent(parent -> {
                    throw HiveException.other(
                            "Nothing was dropped, since Tarn may not write to " + parent,
                            "Give its user that permission.");
                });
    }

    /** Says whether it made the directory, which is then known to be empty. Elsewhere, engines make their own. */
    boolean make(@Nullable String location) {
        Path stated = location == null ? null : Location.local(location).orElse(null);
        Path parent = stated == null ? null : stated.getParent();
        if (stated == null || parent == null) {
            return false;
        }
        // A batch's directories have few parents. A link in the last place is not followed, as it exists already.
        Path realParent = realParents.computeIfAbsent(parent, path -> new ConfinedDirectory(path).root());
        try {
            return realParent.startsWith(root()) && create(realParent.resolve(String.valueOf(stated.getFileName())));
        } catch (IOException failure) {
            throw Disk.failure("create " + location, failure);
        }
    }

    void move(String from, String to) {
        Path source = requireOwn(from, "move");
        Path target = requireOwn(to, "move a directory to");
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw HiveException.refused(
                    "The new location " + to + " already exists", "Remove it, or choose another name.");
        }
        try {
            if (Files.exists(source)) {
                create(Objects.requireNonNull(target.getParent()));
                note.write(from, to);
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
                undoing.push(() -> Files.move(target, source, StandardCopyOption.ATOMIC_MOVE));
                // The commit must not outlive the move.
                Disk.syncDirectory(Objects.requireNonNull(target.getParent()));
            }
        } catch (IOException failure) {
            throw Disk.failure("move " + from + " to " + to, failure);
        }
    }

    void undo() {
        for (Step step = undoing.poll(); step != null; step = undoing.poll()) {
            try {
                step.run();
            } catch (IOException failure) {
                LOG.warn("A refused change left a directory behind: {}", failure.toString());
            }
        }
    }

    /** Whether a data directory or a backend begins here, as one may inside the Hive directory. */
    static boolean isWarehouse(Path directory) {
        return Files.exists(directory.resolve(Site.MARKER)) || Files.exists(directory.resolve(OwnFiles.LOCKS));
    }

    private boolean isInWarehouse(Path real) {
        for (Path path = real; path != null && !path.equals(root()); path = path.getParent()) {
            if (isWarehouse(path)) {
                return true;
            }
        }
        return false;
    }

    private boolean create(Path directory) throws IOException {
        try {
            Files.createDirectory(directory);
        } catch (NoSuchFileException parentMissing) {
            create(Objects.requireNonNull(directory.getParent()));
            Files.createDirectory(directory);
        } catch (FileAlreadyExistsException taken) {
            if (Files.isDirectory(directory)) {
                return false;
            }
            throw taken;
        }
        undoing.push(() -> Files.delete(directory));
        return true;
    }
}

package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files of a directory. Links are followed, but none may lead out of it. */
final class LocalFiles implements LakeFiles {
    private final ConfinedDirectory root;
    private final Set<Path> durable = ConcurrentHashMap.newKeySet();

    LocalFiles(Path directory) {
        root = new ConfinedDirectory(directory);
    }

    @Override
    public List<Entry> list(String key, Predicate<String> unwanted) {
        Path start = path(key);
        if (Files.isRegularFile(start.resolve("..").normalize())) {
            return List.of();
        }
        Walk walk = new Walk(key, start, unwanted);
        try {
            Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
        } catch (IOException failure) {
            throw Disk.failure("list " + start, failure);
        }
        walk.files.sort(Comparator.comparing(Entry::key));
        return walk.files;
    }

    @Override
    public List<Child> children(String key, int most) {
        Path folder = path(key);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.filter(this::isInside)
                    .limit(most)
                    .map(Path::toFile)
                    .map(file -> file.isDirectory()
                            ? Child.folder(file.getName())
                            : new Child(file.getName(), file.length(), Instant.ofEpochMilli(file.lastModified())))
                    .toList();
        } catch (IOException failure) {
            throw Disk.failure("list " + folder, failure);
        }
    }

    private boolean isInside(Path entry) {
        try {
            root.confine(entry);
            return true;
        } catch (TarnException leadsOutside) {
            return false;
        }
    }

    @Override
    public Optional<Entry> find(String key) {
        return Files.isRegularFile(path(key)) ? list(key).stream().findFirst() : Optional.empty();
    }

    @Override
    public boolean exists(String key) {
        return Files.exists(path(key));
    }

    @Override
    public Path read(Entry file) {
        return Path.of(file.location());
    }

    @Override
    public void write(String key, Path source) {
        Path target = path(key);
        Path hidden = target.resolveSibling(PendingFolder.PREFIX + UUID.randomUUID());
        try {
            Disk.createDirectories(Disk.parent(target), durable);
            Disk.syncFile(source);
            try {
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (AtomicMoveNotSupportedException otherDisk) {
                Disk.syncFile(Files.copy(source, hidden));
                Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(hidden);
            }
            Disk.syncDirectory(Disk.parent(target));
        } catch (IOException failure) {
            throw Disk.failure("write " + target, failure);
        }
    }

    @Override
    public boolean create(String key, Path source) {
        Path target = path(key);
        Path hidden = target.resolveSibling(PendingFolder.PREFIX + UUID.randomUUID());
        try {
            Disk.createDirectories(Disk.parent(target), durable);
            try {
                Disk.syncFile(Files.copy(source, hidden));
                // Unlike a rename, a link never replaces a file.
                Files.createLink(target, hidden);
            } catch (FileAlreadyExistsException taken) {
                return false;
            } finally {
                Files.deleteIfExists(hidden);
            }
            Disk.syncDirectory(Disk.parent(target));
            return true;
        } catch (IOException failure) {
            throw Disk.failure("write " + target, failure);
        }
    }

    @Override
    public void delete(Collection<String> keys) {
        List<Path> deleted = new ArrayList<>();
        try {
            for (String key : keys) {
                // A link goes itself, and what it leads to stays.
                int slash = key.lastIndexOf('/');
                Path folder = path(key.substring(0, slash + 1));
                Path file = folder.resolve(key.substring(slash + 1));
                if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(file)) {
                    Files.deleteIfExists(file);
                }
                removeEmpty(folder);
                deleted.add(file);
            }
            Disk.syncDeletions(deleted);
        } catch (IOException failure) {
            throw Disk.failure("delete files in " + root.root(), failure);
        }
    }

    /** From this folder upwards. */
    private void removeEmpty(Path start) throws IOException {
        Path folder = start;
        while (!folder.equals(root.root()) && (Files.notExists(folder) || Disk.deleteIfEmpty(folder))) {
            folder = Disk.parent(folder);
        }
    }

    private Path path(String key) {
        return root.resolve(List.of(key));
    }

    private final class Walk extends SimpleFileVisitor<Path> {
        private final String key;
        private final Path start;
        private final Predicate<String> unwanted;
        private final List<Entry> files = new ArrayList<>();

        Walk(String key, Path start, Predicate<String> unwanted) {
            this.key = key;
            this.start = start;
            this.unwanted = unwanted;
        }

        private boolean skipped(Path entry) {
            return !entry.equals(start) && unwanted.test(String.valueOf(entry.getFileName()));
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (skipped(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            root.confine(folder);
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (skipped(file)) {
                return FileVisitResult.CONTINUE;
            }
            String name = Keys.join(key, start.relativize(file).toString());
            if (!attributes.isRegularFile()) {
                throw new TarnException(
                        ErrorCode.INVALID_FILE,
                        "'" + name + "' is not an ordinary file",
                        "Remove it, or hide it with a leading dot.");
            }
            Instant modified = attributes.lastModifiedTime().toInstant();
            files.add(new Entry(name, root.confine(file).toString(), attributes.size(), modified, modified.toString()));
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (!skipped(file) && !(failure instanceof NoSuchFileException)) {
                throw failure;
            }
            return FileVisitResult.CONTINUE;
        }
    }
}

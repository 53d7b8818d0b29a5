package dev.tarn.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** A backend that is a directory. */
public final class LocalStore implements Store {
    private static final String UNFINISHED = ".part";

    private final Path root;

    /** The root's own folders whose names this store has synced. They are few, and most writes are spared a sync. */
    private final Set<Path> settled = ConcurrentHashMap.newKeySet();

    public LocalStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public String address(String path) {
        return root.resolve(path).toString();
    }

    @Override
    public Optional<Path> localPath(String path) {
        return Optional.of(resolve(path));
    }

    @Override
    public void createFolder(String path) throws IOException {
        create(resolve(path));
    }

    @Override
    public void persist(List<String> paths) throws IOException {
        for (String path : paths) {
            Disk.syncFile(resolve(path));
        }
        syncNames(paths);
    }

    @Override
    public void put(Map<String, Path> sources) throws IOException {
        for (Map.Entry<String, Path> source : sources.entrySet()) {
            Path target = resolve(source.getKey());
            Path unfinished = resolve(source.getKey() + UNFINISHED);
            create(Disk.parent(target));
            try {
                Files.copy(source.getValue(), unfinished, StandardCopyOption.REPLACE_EXISTING);
                Disk.syncFile(unfinished);
                Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                unfinished.toFile().delete();
            }
        }
        syncNames(sources.keySet());
    }

    @Override
    public void get(String path, Path target) throws IOException {
        Files.copy(resolve(path), target, StandardCopyOption.REPLACE_EXISTING);
    }

    @Override
    public void write(String path, byte[] content) throws IOException {
        create(Disk.parent(resolve(path)));
        Files.write(resolve(path), content);
    }

    @Override
    public Optional<byte[]> read(String path) throws IOException {
        try {
            return Optional.of(Files.readAllBytes(resolve(path)));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return below(folder.isEmpty() ? root : resolve(folder)).stream()
                .filter(path -> !Files.isDirectory(path))
                .map(path -> root.relativize(path).toString().replace(File.separatorChar, '/'))
                .sorted()
                .toList();
    }

    @Override
    public List<String> names(String folder) throws IOException {
        return Disk.entries(root.resolve(folder)).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .toList();
    }

    @Override
    public void delete(Collection<String> paths) throws IOException {
        for (String path : paths) {
            Files.deleteIfExists(resolve(path + UNFINISHED));
            deleteIfEmpty(resolve(path));
        }
        Disk.syncDeletions(paths.stream().map(this::resolve).toList());
    }

    @Override
    public void deleteFolder(String path) throws IOException {
        Disk.deleteTree(resolve(path));
        Disk.syncDeletions(List.of(resolve(path)));
    }

    @Override
    public void deleteEmptyFolders(String path) throws IOException {
        List<Path> emptied = new ArrayList<>(List.of(resolve(path)));
        for (Path entry : below(resolve(path))) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                deleteIfEmpty(entry);
                emptied.add(entry);
            }
        }
        Disk.syncDeletions(emptied);
    }

    @Override
    public Optional<Space> space() {
        return Optional.of(
                new Space(root.toFile().getUsableSpace(), root.toFile().getTotalSpace()));
    }

    private Path resolve(String path) {
        Path local = root.resolve(path).normalize();
        if (!local.startsWith(root) || local.equals(root)) {
            throw new IllegalArgumentException("'" + path + "' is not a path within " + root);
        }
        return local;
    }

    /** A root that has gone must stay gone: it may be a disk that is not mounted. */
    private void create(Path folder) throws IOException {
        if (folder.equals(root) || Files.isDirectory(folder)) {
            return;
        }
        create(Disk.parent(folder));
        settled.remove(folder);
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException taken) {
            if (!Files.isDirectory(folder)) {
                throw taken;
            }
        }
    }

    /** A folder that was there already may be one whose maker has not synced it yet, or has failed to. */
    private void syncNames(Collection<String> files) throws IOException {
        Set<Path> folders = new TreeSet<>();
        for (String file : files) {
            for (Path name = resolve(file); !name.equals(root) && !settled.contains(name); name = Disk.parent(name)) {
                folders.add(Disk.parent(name));
            }
        }
        for (Path folder : folders) {
            Disk.syncDirectory(folder);
        }
        folders.stream().filter(folder -> root.equals(folder.getParent())).forEach(settled::add);
    }

    private static List<Path> below(Path top) throws IOException {
        return Files.isDirectory(top) ? Disk.childrenFirst(top) : List.of();
    }

    private static void deleteIfEmpty(Path path) throws IOException {
        try {
            Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException stays) {
            // What it holds is another write's, or not Tarn's at all.
        }
    }
}

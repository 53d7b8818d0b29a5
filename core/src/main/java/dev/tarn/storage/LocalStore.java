package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A backend that is a directory. */
public final class LocalStore implements Store {
    private final Path root;

    public LocalStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public Path localPath(String path) {
        Path local = root.resolve(path).normalize();
        if (!local.startsWith(root) || local.equals(root)) {
            throw new IllegalArgumentException("'" + path + "' is not a path within " + root);
        }
        return local;
    }

    @Override
    public void createFolder(String path) throws IOException {
        Disk.createDirectories(localPath(path));
    }

    @Override
    public void persist(List<String> paths) throws IOException {
        Set<Path> folders = new HashSet<>();
        for (String path : paths) {
            Path file = localPath(path);
            Disk.syncFile(file);
            for (Path folder = Disk.parent(file); folder.startsWith(root); folder = Disk.parent(folder)) {
                folders.add(folder);
            }
        }
        for (Path folder : folders) {
            Disk.syncDirectory(folder);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        try {
            Files.deleteIfExists(localPath(path));
        } catch (DirectoryNotEmptyException stays) {
            // What it holds is another write's, or not Tarn's at all.
        }
    }

    @Override
    public void deleteFolder(String path) throws IOException {
        Disk.deleteTree(localPath(path));
    }
}

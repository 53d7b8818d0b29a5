package dev.tarn.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a disk has promised to keep of a directory tree: each file's bytes as of its last sync, and each directory's
 * names as of its own. It looks at the real files, so it does not matter who wrote them.
 */
final class DiskModel {
    private static final byte[] EMPTY = new byte[0];

    /** What is left of the data that was not synced. */
    enum Loss {
        NONE("a kill"),
        CONTENTS("a power cut that keeps new names"),
        ALL("a power cut");

        private final String cause;

        Loss(String cause) {
            this.cause = cause;
        }

        @Override
        public String toString() {
            return cause;
        }
    }

    /** A file or a directory, under whatever names. */
    private static final class Node {
        byte[] bytes = EMPTY;
        byte[] syncedBytes = EMPTY;
        Map<String, Node> names = Map.of();
        Map<String, Node> syncedNames = Map.of();

        void sync() {
            syncedBytes = bytes;
            syncedNames = names;
        }
    }

    private final Path root;
    private Map<Object, Node> byInode = Map.of();
    private Node top = new Node();

    /** All that is there now counts as synced. */
    DiskModel(Path root) {
        this.root = root;
        look();
        byInode.values().forEach(Node::sync);
    }

    /** It must be called between a deletion and the next creation, which may get the same inode. */
    void look() {
        Map<Object, Node> found = new HashMap<>();
        try {
            top = read(root, found);
            byInode = found;
        } catch (NoSuchFileException deletedMeanwhile) {
            look();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** As of the last look. */
    void sync(Path path) {
        Node node = top;
        for (int i = root.getNameCount(); node != null && i < path.getNameCount(); i++) {
            node = node.names.get(path.getName(i).toString());
        }
        if (node != null) {
            node.sync();
        }
    }

    /** As of the last look. */
    SortedMap<String, byte[]> files(Loss loss) {
        SortedMap<String, byte[]> files = new TreeMap<>();
        collect("", top, loss, files);
        return files;
    }

    private static void collect(String folder, Node node, Loss loss, Map<String, byte[]> files) {
        (loss == Loss.ALL ? node.syncedNames : node.names).forEach((name, child) -> {
            files.put(folder + name, loss == Loss.NONE ? child.bytes : child.syncedBytes);
            collect(folder + name + "/", child, loss, files);
        });
    }

    private Node read(Path path, Map<Object, Node> found) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        Node node = Objects.requireNonNullElseGet(byInode.get(attributes.fileKey()), Node::new);
        found.put(attributes.fileKey(), node);
        if (!attributes.isDirectory()) {
            byte[] bytes = Files.readAllBytes(path);
            node.bytes = Arrays.equals(bytes, node.bytes) ? node.bytes : bytes;
            return node;
        }
        node.bytes = Image.FOLDER;
        node.syncedBytes = Image.FOLDER;
        Map<String, Node> names = new HashMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            for (Path entry : entries) {
                // SQLite makes its shared memory afresh.
                if (!entry.toString().endsWith("-shm")) {
                    names.put(entry.getFileName().toString(), read(entry, found));
                }
            }
        }
        node.names = names;
        return node;
    }
}

package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/** The files of one warehouse. It checks a file before this process first reads it, and deletes only its own. */
public final class Storage {
    /** The file, at a backend's root, that names the warehouse to which the backend belongs. */
    public static final String MARKER = "WAREHOUSE_ID";

    private static final int BUFFER_BYTES = 128 * 1024;
    private static final long PARALLEL_BYTES = 32L * 1024 * 1024;

    private final Store store;
    private final String warehouseId;
    private final Set<String> verified = ConcurrentHashMap.newKeySet();

    public Storage(Store store, String warehouseId) {
        this.store = store;
        this.warehouseId = warehouseId;
    }

    /** A path that the engine may read. It fails with DAMAGED if the file is not as it was written. */
    public Path readable(StoredFile file) {
        Path local = store.localPath(file.path());
        if (!verified.contains(file.path())) {
            verify(file, local);
            verified.add(file.path());
        }
        return local;
    }

    /** The same for many files, in their order, on all cores when there is much to check. */
    public List<Path> readable(List<StoredFile> files) {
        long unchecked = 0;
        for (StoredFile file : files) {
            unchecked += verified.contains(file.path()) ? 0 : file.bytes();
        }
        return (unchecked < PARALLEL_BYTES ? files.stream() : files.parallelStream())
                .map(this::readable)
                .toList();
    }

    /** Where the file lies, unchecked: for showing and for writing, not for reading. */
    public Path location(String path) {
        return store.localPath(path);
    }

    public String warehouseId() {
        return warehouseId;
    }

    /** For each backend. */
    public List<Long> freeBytes() {
        return List.of(location(MARKER).toFile().getUsableSpace());
    }

    public Path createFolder(String path) {
        try {
            store.createFolder(path);
            return location(path);
        } catch (IOException failure) {
            throw Disk.failure("create the folder " + location(path), failure);
        }
    }

    /** Makes finished files durable and takes their checksums. */
    public List<StoredFile> seal(List<String> paths) {
        try {
            store.persist(paths);
            List<StoredFile> files = new ArrayList<>();
            for (String path : paths) {
                files.add(measure(path));
            }
            return files;
        } catch (IOException failure) {
            throw Disk.failure("finish writing the data files", failure);
        }
    }

    /** Deletes files, and folders that are empty. */
    public void delete(List<String> paths) {
        requireMarker();
        for (String path : paths) {
            try {
                store.delete(path);
                verified.remove(path);
            } catch (IOException failure) {
                throw Disk.failure("delete " + location(path), failure);
            }
        }
    }

    public void deleteFolder(String path) {
        requireMarker();
        try {
            store.deleteFolder(path);
        } catch (IOException failure) {
            throw Disk.failure("delete " + location(path), failure);
        }
    }

    /** Makes an unused backend this warehouse's. */
    public void mark() {
        try {
            Files.writeString(location(MARKER), warehouseId + "\n");
            store.persist(List.of(MARKER));
        } catch (IOException failure) {
            throw Disk.failure("write " + location(MARKER), failure);
        }
    }

    /** Fails unless the backend is marked as this warehouse's. */
    public void requireMarker() {
        Path marker = location(MARKER);
        try {
            if (!Files.exists(marker) || !Files.readString(marker).strip().equals(warehouseId)) {
                throw new TarnException(
                        ErrorCode.DAMAGED,
                        "The files in " + marker.getParent() + " do not belong to this catalog: " + MARKER
                                + " there does not hold its id, " + warehouseId,
                        "Put back the catalog and the files that belong together. Nothing was deleted.");
            }
        } catch (IOException failure) {
            throw Disk.failure("read " + marker, failure);
        }
    }

    private void verify(StoredFile expected, Path local) {
        try {
            StoredFile found = measure(expected.path());
            if (found.bytes() != expected.bytes()) {
                throw damaged(local, "has " + found.bytes() + " bytes instead of " + expected.bytes());
            }
            if (found.checksum() != expected.checksum()) {
                throw damaged(local, "does not match its checksum");
            }
        } catch (NoSuchFileException missing) {
            throw damaged(local, "is missing").because(missing);
        } catch (IOException failure) {
            throw Disk.failure("read " + local, failure);
        }
    }

    private StoredFile measure(String path) throws IOException {
        try (FileChannel channel = FileChannel.open(location(path))) {
            CRC32C checksum = new CRC32C();
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, channel.size() + 1));
            while (channel.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
            return new StoredFile(path, channel.position(), checksum.getValue());
        }
    }

    private static TarnException damaged(Path file, String fault) {
        return new TarnException(
                ErrorCode.DAMAGED,
                "The data file " + file + " " + fault,
                "Restore it from a backup, or truncate its partition and load that again.");
    }
}

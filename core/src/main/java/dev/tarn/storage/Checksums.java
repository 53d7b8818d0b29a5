package dev.tarn.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Checks local files against their checksums, and does so again only when the file system says that one has changed. */
final class Checksums {
    private static final int BUFFER_BYTES = 128 * 1024;
    /** File times advance in ticks, so a second change within one would not show. */
    private static final Duration TICK = Duration.ofMillis(12);

    private final FileNotes<Path, Stamp> passed = new FileNotes<>((file, stamp) -> Files.notExists(file));

    /** @param changed what any write moves on, and no program can set back */
    record Stamp(
            long bytes,
            Instant modified,
            Instant changed,
            @Nullable Object identity) {
        static Stamp of(Path file) throws IOException {
            if (!isUnix(file)) {
                Instant modified = Files.getLastModifiedTime(file).toInstant();
                return new Stamp(Files.size(file), modified, modified, null);
            }
            Map<String, Object> found = Files.readAttributes(file, "unix:size,lastModifiedTime,ctime,ino");
            return new Stamp(
                    (Long) Objects.requireNonNull(found.get("size")),
                    time(found.get("lastModifiedTime")),
                    time(found.get("ctime")),
                    found.get("ino"));
        }

        /** One attribute takes half as long to read as all, and this is asked for each file of each query. */
        boolean stillHolds(Path file) throws IOException {
            return isUnix(file) ? changed.equals(time(Files.getAttribute(file, "unix:ctime"))) : equals(of(file));
        }

        /** Of two stamps that both passed a check. A new link or owner moves only the time of change. */
        boolean hasContentOf(Stamp earlier) {
            return modified.equals(earlier.modified) && Objects.equals(identity, earlier.identity);
        }

        private static boolean isUnix(Path file) {
            return file.getFileSystem().supportedFileAttributeViews().contains("unix");
        }

        private static Instant time(@Nullable Object attribute) {
            return ((FileTime) Objects.requireNonNull(attribute)).toInstant();
        }
    }

    /** A file that is not as it was written. */
    static final class Mismatch extends IOException {
        private static final long serialVersionUID = 1L;

        Mismatch(String fault) {
            super(fault);
        }
    }

    /** The stamp of a file that is as expected. */
    Stamp check(Path local, StoredFile expected) throws IOException {
        Stamp known = passed.get(local);
        if (known != null && known.stillHolds(local)) {
            return known;
        }
        Stamp stamp = Stamp.of(local);
        boolean settled = Duration.between(stamp.changed(), Instant.now()).abs().compareTo(TICK) > 0;
        verify(local, expected);
        if (settled) {
            passed.put(local, stamp);
        }
        return stamp;
    }

    void forget(Path local) {
        passed.remove(local);
    }

    static void verify(Path local, StoredFile expected) throws IOException {
        StoredFile found = measure(local, expected.path());
        if (found.bytes() != expected.bytes()) {
            throw new Mismatch("has " + found.bytes() + " bytes instead of " + expected.bytes());
        }
        if (found.checksum() != expected.checksum()) {
            throw new Mismatch("does not match its checksum");
        }
    }

    static StoredFile measure(Path local, String path) throws IOException {
        try (FileChannel channel = FileChannel.open(local)) {
            CRC32C checksum = new CRC32C();
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, channel.size() + 1));
            while (channel.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
            return new StoredFile(path, channel.position(), checksum.getValue());
        }
    }

    /** It reads on from the file's name. */
    static String describe(IOException failure) {
        if (failure instanceof Mismatch) {
            return String.valueOf(failure.getMessage());
        }
        return failure instanceof NoSuchFileException ? "is missing" : "cannot be read: " + Disk.describe(failure);
    }
}

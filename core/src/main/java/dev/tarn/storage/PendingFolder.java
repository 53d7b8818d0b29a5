package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A folder in a lake that appears whole or not at all. It is written under a hidden name in {@code workParent}, then
 * renamed. Until it is committed, it holds a marker of the same name, by which {@link #discard} tells it from a folder that someone
 * else made at the target.
 */
public record PendingFolder(long id, Path target, Path workParent) {
    /** How the names of unfinished work start. */
    public static final String PREFIX = ".tarn-";

    public Path workFolder() {
        return workParent.resolve(hiddenName());
    }

    public void create() {
        try {
            Files.createDirectory(workFolder());
        } catch (IOException failure) {
            throw Disk.failure("write in " + workParent, failure);
        }
    }

    /** Makes the written files durable and moves them to the target, which must not exist. */
    public void publish() {
        try {
            Files.createFile(workFolder().resolve(hiddenName()));
            Disk.syncTree(workFolder());
            Disk.createDirectories(Disk.parent(target));
            Files.move(workFolder(), target);
            Disk.syncDirectory(Disk.parent(target));
            Disk.syncDirectory(workParent);
        } catch (IOException failure) {
            throw Disk.failure("publish " + target, failure);
        }
    }

    /** Deletes what was written, published or not. */
    public void discard() {
        try {
            if (Files.exists(target.resolve(hiddenName()))) {
                // Hidden again first: a crash half-way must not leave a part of the files without their marker.
                Disk.deleteTree(workFolder());
                Files.move(target, workFolder());
            }
            Disk.syncDeletions(List.of(target));
        } catch (IOException failure) {
            throw Disk.failure("delete the unfinished files of " + target, failure);
        }
        deleteWork();
    }

    public void deleteWork() {
        try {
            if (Files.isDirectory(workParent)) {
                Disk.deleteTree(workFolder());
                Disk.syncDeletions(List.of(workFolder()));
            }
        } catch (IOException failure) {
            throw Disk.failure("delete " + workFolder(), failure);
        }
    }

    public String hiddenName() {
        return PREFIX + Long.toHexString(id);
    }
}

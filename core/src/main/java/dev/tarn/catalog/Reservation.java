package dev.tarn.catalog;

import dev.tarn.storage.PendingFolder;
import java.nio.file.Path;

/** A CTAS statement's hold on its target. Write under {@link #path}, {@link #publish}, then close this. */
public final class Reservation implements AutoCloseable {
    private final PendingFolder folder;
    private final LockFile.Held claim;
    private final Metastore metastore;

    Reservation(PendingFolder folder, LockFile.Held claim, Metastore metastore) {
        this.folder = folder;
        this.claim = claim;
        this.metastore = metastore;
    }

    /** An empty hidden directory, which becomes the target. */
    public Path path() {
        return folder.workFolder();
    }

    /** Syncs the files, moves them to the target and commits their list. */
    public void publish(WrittenFolder written) {
        folder.publish();
        metastore.update(sql -> LakeFolders.record(sql, folder, written));
        folder.keep();
    }

    /** Deletes the files unless they were committed, or may have been. */
    @Override
    public void close() {
        if (metastore.settle()) {
            try (claim) {
                LakeFolders.discard(metastore, folder);
            }
        }
    }
}

package dev.tarn.catalog;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.engine.SpillFolders;
import dev.tarn.storage.OwnFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * This process's hold on its temporary files in a data directory. It is a lock in that directory whatever the catalog,
 * since one in PostgreSQL would go with a lost connection.
 */
public final class Scratch {
    private final Path folder;
    private final LockFile locks;
    private final Locks.Held own;

    Scratch(DataDirectory local) {
        this.folder = local.root().resolve(OwnFiles.SPILL);
        this.locks = LockFile.open(local.lockFile());
        this.own = locks.await(Locks.scratchOf(SpillFolders.OWNER), true);
    }

    /** Deletes what processes that have ended left behind. */
    public void clearAbandoned() {
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            SpillFolders.ownerOf(name)
                    .flatMap(owner -> locks.tryLock(Locks.scratchOf(owner), false))
                    .ifPresent(ended -> delete(name, ended));
        }
    }

    void close() {
        own.close();
        locks.close();
    }

    private void delete(String name, Locks.Held ended) {
        try (ended) {
            MoreFiles.deleteRecursively(folder.resolve(name), RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException raced) {
            // Another process was first; whatever stays is tried again at the next clean-up.
        }
    }
}

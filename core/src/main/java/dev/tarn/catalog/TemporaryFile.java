package dev.tarn.catalog;

import dev.tarn.engine.SpillFolders;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private, empty file in a data directory. A later process deletes it if this one dies. */
record TemporaryFile(Path path) implements AutoCloseable {
    static TemporaryFile in(DataDirectory directory) {
        Path spill = directory.root().resolve(OwnFiles.SPILL);
        try {
            Files.createDirectories(spill);
            Path file = Files.createTempFile(spill, SpillFolders.nameIn(spill).getFileName() + "-", "");
            return new TemporaryFile(file);
        } catch (IOException failure) {
            throw Disk.failure("write in " + spill, failure);
        }
    }

    @Override
    public void close() {
        path.toFile().delete();
    }
}

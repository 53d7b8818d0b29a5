package dev.tarn.catalog.hive;

import com.google.common.base.Splitter;
import dev.tarn.catalog.Sql;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records a directory's move before it is made, so that it can be undone if its rename never commits. Writers take
 * turns, and each settles the last one's note before it starts, so there is at most one.
 */
record MoveNote(Path dataDirectory) {
    private static final Logger LOG = LoggerFactory.getLogger(MoveNote.class);
    private static final char END = '\0';

    void write(String from, String to) throws IOException {
        Files.writeString(
                file(),
                from + END + to + END,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC);
        Disk.syncDirectory(dataDirectory);
    }

    /** A rename has not committed if the catalog still has the old location. */
    void settle(Sql sql, Directories directories) {
        if (!Files.exists(file())) {
            return;
        }
        try {
            List<String> parts =
                    Splitter.on(END).splitToList(new String(Files.readAllBytes(file()), StandardCharsets.UTF_8));
            // A note that was cut short came before any move.
            if (parts.size() == 3 && !Removal.usersOf(sql, parts.get(0), 0).isEmpty()) {
                Optional<Path> old = directories.own(parts.get(0));
                Optional<Path> moved = directories.own(parts.get(1)).filter(Files::exists);
                if (old.isPresent() && moved.isPresent()) {
                    moveBack(moved.get(), old.get());
                }
            }
            Files.delete(file());
        } catch (IOException failure) {
            throw Disk.failure("settle the rename in " + file(), failure);
        }
    }

    private static void moveBack(Path moved, Path old) throws IOException {
        if (Files.exists(old) && !Disk.isEmpty(old)) {
            LOG.warn("A rename was cut short, and {} has been written since. Its older files are in {}", old, moved);
        } else {
            Path parent = Objects.requireNonNull(old.getParent());
            Disk.createDirectories(parent);
            Files.move(moved, old, StandardCopyOption.ATOMIC_MOVE);
            Disk.syncDirectory(parent);
            LOG.warn("A rename was cut short, so {} was moved back to {}", moved, old);
        }
    }

    private Path file() {
        return dataDirectory.resolve(OwnFiles.MOVE_NOTE);
    }
}

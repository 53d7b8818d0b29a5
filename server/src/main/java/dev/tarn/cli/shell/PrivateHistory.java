package dev.tarn.cli.shell;

import dev.tarn.syntax.Secrets;
import dev.tarn.syntax.tree.SqlMode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.function.Supplier;
import org.jline.reader.impl.history.DefaultHistory;

/** A history whose file only its owner can read. An input that may hold a secret stays in memory. */
final class PrivateHistory extends DefaultHistory {
    private static final String OWNER_ONLY = "rw-------";

    private final Supplier<SqlMode> mode;

    PrivateHistory(Supplier<SqlMode> mode) {
        this.mode = mode;
    }

    /** Makes the file, or makes it private. Says whether it can be used. */
    static boolean prepare(Path file, PrintWriter warnings) {
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString(OWNER_ONLY);
        try {
            if (!Files.exists(file)) {
                Files.createFile(file, PosixFilePermissions.asFileAttribute(ownerOnly));
            }
            // A link to /dev/null is the usual way to ask for no history.
            if (!Files.isRegularFile(file)) {
                return false;
            }
            Files.setPosixFilePermissions(file, ownerOnly);
            return true;
        } catch (IOException | UnsupportedOperationException failure) {
            warnings.println(
                    "No history is kept, as " + file + " cannot be a private file. Set TARN_HISTORY to another.");
            return false;
        }
    }

    @Override
    public boolean isPersistable(org.jline.reader.History.Entry entry) {
        return !Secrets.mayBeIn(entry.line(), mode.get());
    }
}

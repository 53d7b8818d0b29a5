package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a warehouse keeps in its data directory, which no path from SQL may reach. Reading it would pass by every
 * privilege, and even closing the catalog or the lock file again would drop this process's locks on it.
 */
public final class OwnFiles {
    public static final String CATALOG = "catalog.db";
    public static final String CATALOG_NOTE = "catalog.url";
    public static final String LOCKS = "processes.lock";
    public static final String TABLES = "warehouse";
    public static final String SPILL = "spill";
    public static final String ERROR_LOGS = "load-errors";
    public static final String MOVE_NOTE = "hive.move";

    /** The folder of a backend that holds the tables' files. */
    public static final String DATA = "tables";
    /** The folder of a backend that holds a copy of the catalog. */
    public static final String CATALOG_COPY = "catalog";

    private static final List<String> IN_BACKEND = List.of(DATA, CATALOG_COPY, Site.MARKER);
    private static final List<String> NAMES = List.of(LOCKS, TABLES, SPILL, ERROR_LOGS, MOVE_NOTE);

    private OwnFiles() {}

    /** Refuses a real path that is, or lies in, one of these in any data directory or backend, or in a backup. */
    static void requireOutside(Path real) {
        for (Path path = real; path.getNameCount() > 0; path = Disk.parent(path)) {
            String name = String.valueOf(path.getFileName());
            // SQLite's journals start with the catalog's name.
            boolean inDataDirectory =
                    (NAMES.contains(name) || name.startsWith(CATALOG)) && Files.exists(path.resolveSibling(LOCKS));
            if (inDataDirectory
                    || Files.isRegularFile(path.resolve(BackupFolder.MARKER))
                    || (IN_BACKEND.contains(name) && Files.isRegularFile(path.resolveSibling(Site.MARKER)))) {
                throw new TarnException(
                        ErrorCode.ACCESS_DENIED,
                        path + " is among the warehouse's own files",
                        "Use a path outside the data directory, the backends and the backups, or the catalog called files.");
            }
        }
    }
}

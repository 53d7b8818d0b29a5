package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.storage.Disk;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the directories of managed objects. A drop only lists them; they go once it has committed, and without
 * whatever any remaining table or partition uses.
 */
final class Removal {
    private static final Logger LOG = LoggerFactory.getLogger(Removal.class);
    private static final String TRASH = ".tarn-dropped";

    enum Kind {
        TREE,
        /** The same, and then the parents that this leaves empty, up to the table's directory. */
        PARTITION,
        /** It stays unless it is empty: engines drop the external tables in it first, and those keep their files. */
        DATABASE,
        /** An external table's, which stays even if it lies in, or holds, one that goes with the same database. */
        SPARED
    }

    private record Dropped(String location, Kind kind, long tableId) {}

    private final Sql sql;
    private final Directories directories;
    private final NavigableSet<String> spared = new TreeSet<>();

    Removal(Work work) {
        this.sql = work.sql();
        this.directories = work.directories();
    }

    static void list(Sql sql, Kind kind, long tableId, Collection<String> locations) {
        locations.forEach(location ->
                sql.insert("TARN_DROPPED_LOCATIONS", "LOCATION, KIND, TBL_ID", location, kind.name(), tableId));
    }

    /** A failure here does not undo the drop, so it is only logged. */
    static void finish(HiveStore store) {
        try {
            if (store.read(sql -> sql.exists("SELECT 1 FROM `TARN_DROPPED_LOCATIONS` LIMIT 1"))) {
                // Other writers wait only while the directories are moved aside.
                Path trash = store.write(work -> new Removal(work).removeListed());
                entries(trash).forEach(Removal::deleteQuietly);
            }
        } catch (TarnException | IOException failure) {
            LOG.warn("The directories of dropped tables are not yet deleted: {}", failure.getMessage());
        }
    }

    /** The locations at or below this one that tables or partitions have, but for one table and its partitions. */
    static List<String> usersOf(Sql sql, String location, long exceptTable) {
        // '0' is the character after the slash.
        return sql.list("""
                SELECT `LOCATION` FROM `SDS` s WHERE `LOCATION` >= ? AND `LOCATION` < ?
                AND coalesce((SELECT `TBL_ID` FROM `TBLS` t WHERE t.`SD_ID` = s.`SD_ID`),
                    (SELECT `TBL_ID` FROM `PARTITIONS` p WHERE p.`SD_ID` = s.`SD_ID`)) <> ?
                """, row -> row.getString(1), location, location + "0", exceptTable).stream()
                .filter(found -> Location.isWithin(found, location))
                .toList();
    }

    /** Deletes what a directory holds, for TRUNCATE. */
    void empty(@Nullable String location, long tableId) {
        Path real = directories.requireOwn(location, "empty");
        Set<Path> kept = kept(Objects.requireNonNull(location), real, tableId);
        if (!kept.isEmpty() || isInOtherTable(real, tableId)) {
            throw HiveException.refused("Another table has files in " + location, "Drop that table first.");
        }
        try {
            for (Path entry : entries(real)) {
                delete(entry, Set.of());
            }
        } catch (IOException failure) {
            throw Disk.failure("empty " + real, failure);
        }
    }

    private Path removeListed() {
        List<Dropped> listed = sql.list(
                "SELECT `LOCATION`, `KIND`, `TBL_ID` FROM `TARN_DROPPED_LOCATIONS` ORDER BY 1 DESC",
                row -> new Dropped(row.getString(1), Kind.valueOf(row.getString(2)), row.getLong(3)));
        sql.update("DELETE FROM `TARN_DROPPED_LOCATIONS`");
        Path trash = directories.root().resolve(TRASH);
        listed.stream()
                .filter(dropped -> dropped.kind() == Kind.SPARED)
                .forEach(dropped -> spared.add(dropped.location()));
        listed.removeIf(dropped -> dropped.kind() == Kind.SPARED);
        for (Dropped dropped : listed) {
            try {
                Optional<Path> real = directories.own(dropped.location());
                if (real.isPresent()) {
                    remove(dropped, real.get(), trash);
                } else if (dropped.kind() != Kind.DATABASE) {
                    LOG.warn(
                            "The files in {} were kept, as they are outside {}",
                            dropped.location(),
                            directories.root());
                }
            } catch (IOException failure) {
                LOG.warn("{} could not be deleted: {}", dropped.location(), failure.toString());
            }
        }
        return trash;
    }

    private void remove(Dropped dropped, Path real, Path trash) throws IOException {
        Set<Path> kept = kept(dropped.location(), real, 0);
        if (kept.contains(real) || !Files.exists(real) || isInOtherTable(real, dropped.tableId())) {
            return;
        }
        if (dropped.kind() == Kind.DATABASE) {
            deleteEmpty(real, kept);
        } else if (kept.isEmpty()
                && Files.getAttribute(real, "unix:dev").equals(Files.getAttribute(directories.root(), "unix:dev"))) {
            Files.move(
                    real,
                    Files.createDirectories(trash).resolve(UUID.randomUUID().toString()),
                    StandardCopyOption.ATOMIC_MOVE);
        } else {
            delete(real, kept);
        }
        Path parent = real.getParent();
        while (dropped.kind() == Kind.PARTITION
                && parent != null
                && isUnusedLevel(parent)
                && deleteUnlessFull(parent)) {
            parent = parent.getParent();
        }
    }

    /** Whether it is a folder such as year=2024 that is nothing's location. */
    private boolean isUnusedLevel(Path folder) {
        return String.valueOf(folder.getFileName()).contains("=")
                && !folder.equals(directories.root())
                && !sql.exists("SELECT 1 FROM `SDS` WHERE `LOCATION` = ?", Location.of(folder));
    }

    /** What others use at or below a location, under its stated name or its real one. */
    private Set<Path> kept(String location, Path real, long exceptTable) {
        return Stream.of(location, Location.of(real))
                .distinct()
                .flatMap(name -> Stream.concat(
                        usersOf(sql, name, exceptTable).stream(), spared.subSet(name, name + "0").stream()))
                .flatMap(user -> directories.own(user).stream())
                .filter(used -> used.startsWith(real))
                .collect(Collectors.toSet());
    }

    private boolean isInOtherTable(Path real, long tableId) {
        for (Path parent = real.getParent();
                parent != null && !parent.equals(directories.root());
                parent = parent.getParent()) {
            if (spared.contains(Location.of(parent)) || sql.exists("""
                    SELECT 1 FROM `SDS` s WHERE `LOCATION` = ?
                    AND NOT EXISTS (SELECT 1 FROM `TBLS` t WHERE t.`SD_ID` = s.`SD_ID` AND `TBL_ID` = ?)
                    """, Location.of(parent), tableId)) {
                return true;
            }
        }
        return false;
    }

    private static void deleteQuietly(Path tree) {
        try {
            delete(tree, Set.of());
        } catch (IOException failure) {
            LOG.warn("{} could not be deleted: {}", tree, failure.toString());
        }
    }

    /** A link goes itself, and what it leads to stays. */
    private static void delete(Path path, Set<Path> kept) throws IOException {
        if (kept.contains(path)) {
            return;
        }
        for (Path entry : entries(path)) {
            delete(entry, kept);
        }
        deleteUnlessFull(path);
    }

    private static void deleteEmpty(Path directory, Set<Path> kept) throws IOException {
        if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS) && !kept.contains(directory)) {
            for (Path entry : entries(directory)) {
                deleteEmpty(entry, kept);
            }
            deleteUnlessFull(directory);
        }
    }

    private static boolean deleteUnlessFull(Path path) throws IOException {
        try {
            return Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException full) {
            return false;
        }
    }

    private static List<Path> entries(Path directory) throws IOException {
        if (!Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS) || Directories.isWarehouse(directory)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList();
        } catch (NoSuchFileException deletedMeanwhile) {
            return List.of();
        }
    }
}

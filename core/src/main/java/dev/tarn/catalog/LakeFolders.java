package dev.tarn.catalog;

import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The folders that Tarn writes in lakes, by {@link LakePlace#identity}. Other programs change those places too, so this
 * is not part of a snapshot: each call reads the catalog as it is.
 */
public final class LakeFolders {
    private static final String IN_HOME = "./";

    /**
     * What a reader of one place must know.
     *
     * @param hidden the files and whole folders of unfinished statements, running or dead, which may not be read
     * @param commits the writes that made the folders at, above or below the place
     */
    public record State(String identity, Set<String> hidden, Set<Long> commits) {
        public boolean hides(String file) {
            for (String above = file; !hidden.isEmpty() && !above.isEmpty(); above = Keys.parent(above)) {
                if (hidden.contains(above)) {
                    return true;
                }
            }
            return false;
        }

        /** Whether a listing made between the earlier state and this one is whole: nothing became visible meanwhile. */
        public boolean continues(State earlier) {
            return commits.equals(earlier.commits)
                    && earlier.hidden.stream()
                            .filter(other -> Keys.within(identity, other) || Keys.within(other, identity))
                            .allMatch(hidden::contains);
        }
    }

    private final Metastore metastore;
    private final Locks locks;
    private final String home;

    LakeFolders(Metastore metastore, Locks locks, Path dataDirectory) {
        this.home = dataDirectory.toString();
        this.metastore = metastore;
        this.locks = locks;
    }

    /**
     * Reserves the target and makes a hidden folder to write in, after clearing what a dead process left there. It is
     * empty if a running statement is making or changing a folder at, above or below it, or if a new directory exists.
     *
     * @param scratch a directory to work in if the target is remote
     */
    public Optional<Reservation> reserve(LakePlace target, Reservation.Kind kind, Supplier<Path> scratch) {
        String identity = target.identity();
        metastore.settle();
        // The dead statement's keys may have been revoked since.
        clearAbandoned(
                other -> other.overlaps(identity),
                other -> other.identity().equals(identity) ? target : LakePlace.of(other.place()));
        Path workParent =
                target instanceof LocalPlace local ? local.workParent(kind == Reservation.Kind.NEW) : scratch.get();
        Locks.Held claim = locks.claimNew();
        Pending pending = new Pending(claim.claimedId(), kind, identity, target.properties(), workParent);
        boolean reserved = false;
        try {
            if (metastore.write((sql, version) -> insertIfFree(sql, pending))) {
                pending.folder().create();
                reserved = true;
            }
        } finally {
            if (!reserved) {
                claim.close();
            }
        }
        return reserved
                ? Optional.of(new Reservation(pending, target, claim, metastore, locks, recordedAs(identity)))
                : Optional.empty();
    }

    /** Whether an unfinished statement keeps others from this place. */
    public boolean isReserved(LakePlace place) {
        return metastore.read(sql -> isReserved(sql, place.identity()));
    }

    public State state(LakePlace place) {
        String folder = Keys.join(place.identity(), "/").replaceFirst("/+$", "/");
        return metastore.read(sql -> {
            Set<Long> commits = new HashSet<>(commitsAround(sql, folder));
            if (Keys.within(home, folder) || Keys.within(folder, home)) {
                commits.addAll(commitsAround(sql, Keys.within(home, folder) ? recordedAs(folder) : IN_HOME));
            }
            return new State(place.identity(), hidden(sql), commits);
        });
    }

    /** Tells the files of unfinished statements, running or dead, wherever they are. */
    public Predicate<String> hidden() {
        return new State("", metastore.read(LakeFolders::hidden), Set.of())::hides;
    }

    public static boolean hidesFilesIn(Sql sql, String identity) {
        return hidden(sql).stream().anyMatch(file -> Keys.within(identity, file));
    }

    private static Set<String> hidden(Sql sql) {
        Set<String> hidden = new HashSet<>();
        for (Pending pending : Pending.all(sql)) {
            if (pending.renames()) {
                hidden.add(pending.identity());
            }
            pending.unlisted(sql).forEach(key -> hidden.add(Keys.join(pending.identity(), key)));
        }
        return hidden;
    }

    /** What Tarn last wrote in this folder. The files may have been changed or removed since. */
    public Optional<WrittenFolder> written(String identity) {
        String location = recordedAs(identity);
        return metastore.read(sql -> sql.find(
                "SELECT `OPTIONS`, `COLUMNS` FROM `TARN_LAKE_FOLDERS` WHERE `LOCATION` = ?",
                row -> new WrittenFolder(
                        readFiles(sql, location),
                        Encodings.decodeOptions(row.getBytes(1)),
                        Encodings.decodeType(row.getBytes(2)).children()),
                location));
    }

    public boolean hasReservations() {
        return !metastore.read(Pending::all).isEmpty();
    }

    /** Deletes the files and the reservations of statements that failed or whose process died. */
    public void clearAbandoned() {
        clearAbandoned(pending -> true, pending -> LakePlace.of(pending.place()));
    }

    /** One target that cannot be cleared does not keep the others from it. */
    private void clearAbandoned(Predicate<Pending> wanted, Function<Pending, LakePlace> place) {
        TarnException firstFailure = null;
        for (Pending pending : metastore.read(Pending::all)) {
            try (Locks.Held claim =
                    wanted.test(pending) ? locks.tryClaim(pending.id()).orElse(null) : null) {
                if (claim != null) {
                    pending.end(metastore, () -> place.apply(pending));
                }
            } catch (TarnException failure) {
                firstFailure = firstFailure == null ? failure : firstFailure;
            }
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
    }

    /** A folder in the data directory is recorded by its path from there, so that the directory can move. */
    private String recordedAs(String identity) {
        return Keys.within(home, identity) ? IN_HOME + Keys.below(home, identity) : identity;
    }

    private static List<Long> commitsAround(Sql sql, String folder) {
        return sql.numbers(
                "SELECT `WRITE_ID` FROM `TARN_LAKE_FOLDERS` WHERE substr(`LOCATION`, 1, length(?)) = ?"
                        + " OR substr(?, 1, length(`LOCATION`) + 1) = `LOCATION` || '/'",
                folder,
                folder,
                folder);
    }

    static void record(Sql sql, String location, long writeId, WrittenFolder written) {
        forget(sql, location);
        sql.insert(
                "TARN_LAKE_FOLDERS",
                "LOCATION, WRITE_ID, OPTIONS, COLUMNS",
                location,
                writeId,
                Encodings.encode(written.options()),
                Encodings.encode(DataType.struct(written.columns())));
        int place = 0;
        for (WrittenFolder.Entry file : written.files()) {
            sql.insert(
                    "TARN_LAKE_FILES",
                    "LOCATION, INTEGER_IDX, PATH, BYTES, ROW_COUNT",
                    location,
                    place++,
                    file.path(),
                    file.bytes(),
                    file.rows());
        }
    }

    static void forget(Sql sql, String location) {
        sql.update("DELETE FROM `TARN_LAKE_FOLDERS` WHERE `LOCATION` = ?", location);
    }

    private static boolean insertIfFree(Sql sql, Pending pending) {
        if ((pending.renames() && Files.exists(pending.folder().target(), LinkOption.NOFOLLOW_LINKS))
                || (pending.kind() != Reservation.Kind.ADD && isReserved(sql, pending.identity()))) {
            return false;
        }
        pending.insert(sql);
        return true;
    }

    private static boolean isReserved(Sql sql, String identity) {
        return Pending.all(sql).stream()
                .anyMatch(other -> other.kind() != Reservation.Kind.ADD && other.overlaps(identity));
    }

    private static List<WrittenFolder.Entry> readFiles(Sql sql, String location) {
        return sql.list(
                "SELECT `PATH`, `BYTES`, `ROW_COUNT` FROM `TARN_LAKE_FILES` WHERE `LOCATION` = ? ORDER BY `INTEGER_IDX`",
                row -> new WrittenFolder.Entry(row.getString(1), row.getLong(2), row.getLong(3)),
                location);
    }
}

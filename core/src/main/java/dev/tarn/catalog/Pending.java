package dev.tarn.catalog;

import com.google.common.collect.Maps;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.PendingFolder;
import dev.tarn.storage.S3Place;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A row of the reservations: an unfinished change at a place in a lake.
 *
 * @param place the properties that open it, so that any process can clear up after a dead one
 */
record Pending(long id, Reservation.Kind kind, String identity, Map<String, String> place, Path workParent) {
    static List<Pending> all(Sql sql) {
        return sql.list(
                "SELECT `RESERVATION_ID`, `KIND`, `TARGET`, `PLACE`, `WORK_PARENT` FROM `TARN_RESERVATIONS`",
                row -> new Pending(
                        row.getLong(1),
                        Reservation.Kind.valueOf(row.getString(2)),
                        row.getString(3),
                        Map.copyOf(Maps.transformValues(Encodings.decodeOptions(row.getBytes(4)), String::valueOf)),
                        Path.of(row.getString(5))));
    }

    void insert(Sql sql) {
        sql.insert(
                "TARN_RESERVATIONS",
                "RESERVATION_ID, KIND, TARGET, PLACE, WORK_PARENT",
                id,
                kind.name(),
                identity,
                Encodings.encode(new HashMap<String, Object>(place)),
                workParent.toString());
    }

    /** Whether the whole folder is moved into place at once. Otherwise files come one by one, unlisted. */
    boolean renames() {
        return kind == Reservation.Kind.NEW && identity.equals(place.get(LakePlace.PATH));
    }

    PendingFolder folder() {
        return new PendingFolder(id, renames() ? Path.of(identity) : workParent, workParent);
    }

    /** The key of the folder in which other machines write, if it is among the unlisted ones. */
    String sharedKey() {
        return folder().hiddenName();
    }

    boolean overlaps(String other) {
        return Keys.within(identity, other) || Keys.within(other, identity);
    }

    List<String> unlisted(Sql sql) {
        return sql.list(
                "SELECT `PATH` FROM `TARN_UNLISTED_FILES` WHERE `RESERVATION_ID` = ?", row -> row.getString(1), id);
    }

    /** From now on these files, and no others of this reservation, are hidden from readers and go when it ends. */
    void unlist(Sql sql, Collection<String> keys) {
        sql.update("DELETE FROM `TARN_UNLISTED_FILES` WHERE `RESERVATION_ID` = ?", id);
        keys.forEach(key -> sql.insert("TARN_UNLISTED_FILES", "RESERVATION_ID, PATH", id, key));
    }

    /** From now on the folder is visible, and the end of the reservation deletes only its marker. */
    void keepFolder(Sql sql) {
        sql.update(
                "UPDATE `TARN_RESERVATIONS` SET `KIND` = ? WHERE `RESERVATION_ID` = ?",
                Reservation.Kind.ADD.name(),
                id);
        unlist(sql, List.of(folder().hiddenName()));
    }

    private void release(Sql sql) {
        sql.update("DELETE FROM `TARN_RESERVATIONS` WHERE `RESERVATION_ID` = ?", id);
    }

    /** For the holder of the claim. It deletes the work folder and the unlisted files, and then the row. */
    void end(Metastore metastore, Supplier<LakePlace> target) {
        // A commit may have changed or removed the row.
        metastore.read(Pending::all).stream().filter(now -> now.id == id).forEach(now -> now.clear(metastore, target));
    }

    private void clear(Metastore metastore, Supplier<LakePlace> target) {
        if (renames()) {
            folder().discard();
        } else {
            folder().deleteWork();
            List<String> unlisted = metastore.read(this::unlisted);
            if (unlisted.contains(sharedKey()) && target.get() instanceof S3Place remote) {
                remote.resolve(sharedKey()).deleteAll();
            }
            if (!unlisted.isEmpty()) {
                target.get().delete(unlisted);
            }
            if (kind != Reservation.Kind.ADD && target.get() instanceof LocalPlace local) {
                local.deleteIfEmpty();
            }
        }
        metastore.update(this::release);
    }

    @Override
    public String toString() {
        return identity;
    }
}

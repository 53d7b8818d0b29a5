package dev.tarn.catalog.hive;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The places that Tarn may reach for other engines' tables: its Hive directory, and the declared catalogs. */
public final class HiveLocations {
    private final HiveStore store;

    /** A location as a key below the root of one such place. */
    public record Found(LakePlace root, String key, boolean writable) {}

    HiveLocations(HiveStore store) {
        this.store = store;
    }

    /** The Hive directory's real path. It need not exist yet. Tarn makes, moves and deletes directories only below it. */
    public Path root() {
        return store.read(store::root);
    }

    /** Names another Hive directory for every process. Existing tables keep their locations. */
    public void setRoot(Path directory) {
        Path real = new ConfinedDirectory(directory).resolve(List.of());
        if (store.dataDirectory().startsWith(real)) {
            throw HiveException.other(
                    "The Hive directory " + real + " would hold the data directory", "Choose another.");
        }
        if (!real.equals(root())) {
            store.update(work -> work.sql()
                    .update(
                            "UPDATE `CTLGS` SET `LOCATION_URI` = ? WHERE `NAME` = ?",
                            real.toString(),
                            HiveCatalog.MAIN));
        }
    }

    /** Empty if the location lies in none of them. The catalogs are a snapshot's. */
    public Optional<Found> find(String location, List<LakeCatalog> catalogs) {
        Stream<Found> own = Stream.of(root(), store.dataDirectory().resolve(LakeCatalog.BUILT_IN))
                .flatMap(root -> within(new LocalPlace(root), location, true));
        Stream<Found> declared = catalogs.stream()
                .map(LakeCatalog::properties)
                .flatMap(properties ->
                        within(LakePlace.of(properties), location, !Boolean.parseBoolean(properties.get("read_only"))));
        // The innermost one decides, so that a read-only catalog inside another stays so.
        return Stream.concat(own, declared)
                .min(Comparator.comparing(found -> found.key().length()));
    }

    /** Whether a table or a partition has this location, or one inside it or around it. */
    public boolean isTaken(String location) {
        String stated = Objects.requireNonNull(Location.canonical(location));
        return store.read(sql -> {
            boolean taken = !Removal.usersOf(sql, stated, 0).isEmpty();
            for (int end = stated.lastIndexOf('/'); !taken && end > 0; end = stated.lastIndexOf('/', end - 1)) {
                taken = sql.exists("SELECT 1 FROM `SDS` WHERE `LOCATION` = ? LIMIT 1", stated.substring(0, end));
            }
            return taken;
        });
    }

    /**
     * A location of another table, or of a partition of one, whose files would go with those in these folders of this
     * table. External tables are free to share one folder.
     */
    public Optional<String> otherIn(HiveTable table, Collection<String> folders) {
        return store.read(sql -> folders.stream()
                .map(folder -> Objects.requireNonNull(Location.canonical(folder)))
                .flatMap(folder -> Removal.usersOf(sql, folder, table.id()).stream()
                        .filter(other -> table.isManaged() || !other.equals(folder)))
                .findFirst());
    }

    private static Stream<Found> within(LakePlace root, String location, boolean writable) {
        return root.keyOf(location).map(key -> new Found(root, key, writable)).stream();
    }
}

package dev.tarn.catalog;

import dev.tarn.schema.Demand;
import dev.tarn.schema.Placer;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.S3Connection;
import dev.tarn.storage.S3Place;
import dev.tarn.storage.Site;
import dev.tarn.storage.Store;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Adds, changes and removes backends. Upkeep then moves the replicas. */
public final class Backends {
    /** What a new file system holds. */
    private static final String LOST_AND_FOUND = "lost+found";

    private final Metastore metastore;
    private final Sites sites;
    private final Clock clock;

    Backends(Metastore metastore, Sites sites, Clock clock) {
        this.metastore = metastore;
        this.sites = sites;
        this.clock = clock;
    }

    /** Marks the places, which must be empty, and lists them all or none. Their ids are ignored. */
    public void add(List<Backend> drafts) {
        List<Backend> known = new ArrayList<>(metastore.read(Backend::readAll));
        long id = metastore.write((sql, version) -> Sequence.BACKEND.take(sql, drafts.size()));
        List<Backend> marked = new ArrayList<>();
        try {
            for (Backend draft : drafts) {
                Backend backend = numbered(draft, id++);
                requireApart(backend, known);
                claim(sites.of(backend), known);
                known.add(backend);
                marked.add(backend);
            }
            change(sql -> marked.forEach(backend -> {
                requireApart(backend, Backend.readAll(sql));
                insert(sql, backend);
            }));
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.COMMIT_UNKNOWN) {
                marked.forEach(backend -> vacate(sites.of(backend), List.of()));
            }
            throw failure;
        }
    }

    /** Stores new tags, media, connections and decommissions. It refuses what would leave a table without enough backends. */
    public void modify(List<Backend> changed) {
        change(sql -> {
            Placer before = placer(sql);
            changed.forEach(backend -> update(sql, backend));
            Placer after = placer(sql);
            requireOneLeft(sql);
            requireRoom(sql, demand -> after.room(demand) >= before.room(demand));
        });
    }

    /**
     * Forgets the backends at once. Their files stay where they are.
     *
     * @param force whether they may hold the only copy of a file
     */
    public void drop(List<Backend> dropped, boolean force) {
        Set<Long> ids = dropped.stream().map(Backend::id).collect(Collectors.toSet());
        List<Long> others = sites.storage().sites().stream()
                .filter(site -> !ids.contains(site.id()) && site.isAlive())
                .map(Site::id)
                .toList();
        Map<Backend, List<String>> empty = new LinkedHashMap<>();
        change(sql -> {
            for (Backend backend : dropped) {
                if (!force) {
                    requireOtherCopies(sql, backend, others);
                }
                if (!Copies.anyOn(sql, backend.id())) {
                    empty.put(backend, manifests(sql, backend.id()));
                }
                delete(sql, backend.id());
            }
            requireOneLeft(sql);
        });
        empty.forEach((backend, manifests) -> vacate(sites.of(backend), manifests));
    }

    static void insert(Sql sql, Backend backend) {
        sql.insert(
                "TARN_BACKENDS",
                "BACKEND_ID, LOCATION, TAG, MEDIUM, RESOURCE_NAME",
                backend.id(),
                backend.location(),
                backend.tag(),
                backend.medium().name(),
                backend.resource());
        Parameters.BACKEND.insert(sql, backend.id(), backend.properties());
    }

    static void update(Sql sql, Backend backend) {
        if (sql.update(
                        "UPDATE `TARN_BACKENDS` SET `TAG` = ?, `MEDIUM` = ?, `LEAVING` = ?, `DRAINED_VERSION` = NULL WHERE `BACKEND_ID` = ?",
                        backend.tag(),
                        backend.medium().name(),
                        backend.leaving(),
                        backend.id())
                == 0) {
            throw new StaleSnapshotException(backend.toString());
        }
        sql.update("DELETE FROM `TARN_BACKEND_PARAMS` WHERE `BACKEND_ID` = ?", backend.id());
        Parameters.BACKEND.insert(sql, backend.id(), backend.properties());
    }

    /** With its replicas, copies, manifests and leftovers. False if it is gone already. */
    static boolean delete(Sql sql, long id) {
        GlobalChanges.announce(sql);
        return sql.update("DELETE FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?", id) > 0;
    }

    static List<String> manifests(Sql sql, long id) {
        return sql.list("SELECT `PATH` FROM `TARN_MANIFESTS` WHERE `BACKEND_ID` = ?", row -> row.getString(1), id);
    }

    /** Takes Tarn's own things from a place that holds no data. The marker goes last. */
    static void vacate(Site site, List<String> manifests) {
        Removal.attempt(
                site,
                () -> site.change("be emptied", store -> {
                    store.delete(manifests);
                    store.deleteFolder(OwnFiles.CATALOG_COPY);
                    store.deleteEmptyFolders(Layout.TABLES);
                    store.delete(List.of(Site.MARKER));
                }));
    }

    private void change(Consumer<Sql> work) {
        metastore.update(work.andThen(GlobalChanges::announce));
    }

    /** The data directory's own folder is the first backend whenever it is added, as it shares the catalog's fate. */
    private Backend numbered(Backend draft, long id) {
        boolean first = draft.location()
                .equals(sites.dataDirectory().resolve(OwnFiles.TABLES).toString());
        return new Backend(
                first ? Backend.FIRST : id,
                first ? OwnFiles.TABLES : draft.location(),
                draft.tag(),
                draft.medium(),
                false,
                null,
                draft.properties());
    }

    /** A marker alone, whole or empty, is what an ADD BACKEND leaves that was cut short. */
    private void claim(Site site, List<Backend> known) {
        Store store = site.store();
        try {
            List<String> held = site.isRemote() ? store.list("") : prepare(Path.of(store.address("")));
            boolean abandoned = held.equals(List.of(Site.MARKER))
                    && (store.read(Site.MARKER).orElse(new byte[0]).length == 0
                            || site.markedId()
                                    .filter(id -> known.stream().noneMatch(backend -> backend.id() == id))
                                    .isPresent());
            if (!held.isEmpty() && !abandoned) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        store.address("") + " is not empty: it holds " + held.get(0),
                        "Give an empty place. Tarn takes over no files, not even those of a backend that was dropped.");
            }
        } catch (IOException failure) {
            throw Disk.failure("use " + store.address("") + " as a backend", failure);
        }
        site.mark();
    }

    /** The names in the directory, which is made, and made private if it holds nothing else. */
    private static List<String> prepare(Path directory) throws IOException {
        Disk.createDirectories(directory);
        List<String> names = new ArrayList<>(new LocalStore(directory).names(""));
        names.remove(LOST_AND_FOUND);
        if (names.isEmpty() && Files.getOwner(directory).getName().equals(System.getProperty("user.name"))) {
            Disk.makePrivate(directory);
        }
        return names;
    }

    private void requireApart(Backend added, List<Backend> known) {
        for (Backend other : known) {
            if (Keys.within(identity(other), identity(added)) || Keys.within(identity(added), identity(other))) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        identity(other).equals(identity(added))
                                ? "Same backend already exists: " + other
                                : added.location() + " overlaps the " + other,
                        "Give each backend a place of its own. To use a wiped disk again, drop its backend first.");
            }
        }
    }

    private String identity(Backend backend) {
        String location = backend.spec(sites.dataDirectory()).location();
        return S3Place.isUrl(location)
                ? S3Place.of(location, S3Connection.of(backend.properties())).identity()
                : location;
    }

    private static Placer placer(Sql sql) {
        return new Placer(Backend.readAll(sql).stream()
                .filter(backend -> !backend.isResource())
                .map(backend -> backend.candidate(Placer.Fitness.FIT))
                .toList());
    }

    private void requireRoom(Sql sql, Predicate<Demand> fits) {
        for (long table : sql.numbers("SELECT `TBL_ID` FROM `TARN_TABLES` ORDER BY 1")) {
            List<String> names = Replicas.names(sql, table);
            for (PlacedPartition partition :
                    names.isEmpty() ? List.<PlacedPartition>of() : PlacedPartition.read(sql, table, List.of())) {
                Demand demand = Demand.of(partition.properties(), clock.instant());
                if (!fits.test(demand)) {
                    throw new TarnException(
                            ErrorCode.INVALID_STATEMENT,
                            "Too few backends would be left for " + String.join(".", names) + ", which needs " + demand,
                            "Add a backend first, or lower the table's replication_num.");
                }
            }
        }
    }

    private static void requireOtherCopies(Sql sql, Backend backend, List<Long> others) {
        long alone = sql.number("""
                SELECT count(*) FROM `TARN_COPIES` c WHERE `BACKEND_ID` = ? AND NOT EXISTS (
                    SELECT 1 FROM `TARN_COPIES` WHERE `PATH` = c.`PATH` AND NOT `DAMAGED` AND `BACKEND_ID` IN (?...))
                """, backend.id(), others);
        if (alone > 0) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "No other live backend has " + alone + " of the files on the " + backend,
                    "Use DECOMMISSION BACKEND to move them first. If they are lost, DROPP BACKEND gives them up.");
        }
    }

    private static void requireOneLeft(Sql sql) {
        if (Backend.readAll(sql).stream().allMatch(backend -> backend.leaving() || backend.isResource())) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT, "The warehouse would have no backend left", "Add another first.");
        }
    }
}

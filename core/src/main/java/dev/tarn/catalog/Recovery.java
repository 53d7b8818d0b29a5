package dev.tarn.catalog;

import com.google.common.collect.Lists;
import com.google.common.io.ByteSource;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import dev.tarn.storage.StorageFormat;
import dev.tarn.storage.Store;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Rebuilds a lost SQLite catalog from the copies and the journals on the warehouse's other backends. */
public final class Recovery {
    /**
     * @param doubts why the newest writes may be missing
     * @param tablesWithLostFiles those with files that only the first backend had
     */
    public record Report(long version, List<String> doubts, List<String> tablesWithLostFiles) {}

    private record Found(Store store, MirrorFile file) {}

    private final BlankWarehouse target;
    private final Sql sql;
    private final List<Found> found = new ArrayList<>();
    private final Set<Long> asked = new HashSet<>();
    private final Map<Long, String> silent = new TreeMap<>();
    private long generation = -1;
    private long version;

    private Recovery(BlankWarehouse target, Sql sql) {
        this.target = target;
        this.sql = sql;
    }

    /**
     * The catalog names the rest of the backends, and all are read: a write is acknowledged once any one has it.
     *
     * @param backends one or more of the warehouse's
     * @param acceptLoss whether to go on if acknowledged writes may be missing
     */
    public static Report run(Path dataDirectory, List<Store> backends, boolean acceptLoss) {
        List<Site.Owner> owners = backends.stream().map(Recovery::owner).toList();
        if (owners.stream().map(Site.Owner::warehouseId).distinct().count() != 1) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "The backends are of different warehouses", "Name one.");
        }
        // A newer format is refused before the directory is touched.
        backends.forEach(Recovery::filesOf);
        Report report;
        try (BlankWarehouse target =
                new BlankWarehouse(dataDirectory, null, owners.get(0).warehouseId())) {
            report = target.fill(sql -> {
                Recovery recovery = new Recovery(target, sql);
                for (int i = 0; i < backends.size(); i++) {
                    recovery.read(owners.get(i).backendId(), backends.get(i));
                }
                return recovery.rebuild(acceptLoss);
            });
        }
        try (Catalog catalog = Catalog.open(dataDirectory)) {
            catalog.journal().check();
        }
        return report;
    }

    private static Site.Owner owner(Store store) {
        return Site.Owner.of(store)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        store.address("") + " is not a backend: it has no readable " + Site.MARKER,
                        "Give the location of a backend that survived."));
    }

    private Report rebuild(boolean acceptLoss) {
        do {
            loadNewestCopy();
            replay();
        } while (readOtherBackends());
        List<String> doubts = doubts();
        if (!doubts.isEmpty() && !acceptLoss) {
            throw new TarnException(
                    ErrorCode.DAMAGED,
                    "The newest writes may be missing. " + String.join(". ", doubts),
                    "Bring back what is missing, or give --accept-loss to recover version " + version + ".");
        }
        long newest =
                found.stream().mapToLong(one -> one.file().generation()).max().orElseThrow();
        sql.update("UPDATE `TARN_WAREHOUSE` SET `GENERATION` = ?", Math.max(newest + 1, System.currentTimeMillis()));
        return new Report(version, doubts, replaceFirstBackend());
    }

    private void read(long backendId, Store store) {
        asked.add(backendId);
        filesOf(store).forEach(file -> found.add(new Found(store, file)));
        found.sort(Comparator.comparing(Found::file, MirrorFile.BY_AGE));
    }

    /** One of a newer format is refused, even if the older ones would give a catalog. */
    private static List<MirrorFile> filesOf(Store store) {
        try {
            List<MirrorFile> files = MirrorFile.list(store);
            files.forEach(file -> StorageFormat.requireKnown(file.format(), () -> store.address(file.path())));
            return files;
        } catch (IOException failure) {
            throw Disk.failure("list " + store.address(OwnFiles.CATALOG_COPY), failure);
        }
    }

    /** Says whether the catalog, as far as it has come, names any that were not read. */
    private boolean readOtherBackends() {
        List<Long> holders = Journal.holders(sql);
        List<Backend> others = Backend.readAll(sql).stream()
                .filter(backend ->
                        backend.id() != Backend.FIRST && !backend.isResource() && !asked.contains(backend.id()))
                .toList();
        for (Backend backend : others) {
            asked.add(backend.id());
            try {
                Site site = target.site(backend);
                site.requireMarker();
                read(backend.id(), site.store());
            } catch (TarnException failure) {
                if (failure.code() == ErrorCode.UNSUPPORTED) {
                    throw failure;
                }
                silent.put(backend.id(), "The " + backend + " cannot be read: " + failure.reason());
            }
        }
        if (others.isEmpty()) {
            silent.keySet().retainAll(holders);
        }
        return !others.isEmpty();
    }

    private void loadNewestCopy() {
        for (Found one : Lists.reverse(found)) {
            MirrorFile file = one.file();
            boolean newer =
                    file.generation() > generation || (file.generation() == generation && file.last() > version);
            if (file.kind() == MirrorFile.Kind.COPY && newer && load(one)) {
                generation = file.generation();
                version = file.last();
            }
        }
        if (version == 0) {
            throw new TarnException(
                    ErrorCode.DAMAGED,
                    "No whole copy of the catalog was found",
                    "Name the warehouse's other backends too, or restore a backup.");
        }
    }

    private boolean load(Found one) {
        try (TemporaryFile copy = TemporaryFile.in(target.directory())) {
            one.store().get(one.file().path(), copy.path());
            boolean intact = Records.areIntact(copy.path());
            if (intact) {
                CatalogCopy.load(sql, copy.path());
            }
            return intact;
        } catch (IOException unreadable) {
            return false;
        }
    }

    private void replay() {
        for (Found one : found) {
            if (one.file().generation() == generation && one.file().follows(version)) {
                entries(one).ifPresent(entries -> Records.read(entries, this::repeat));
            }
        }
    }

    private void repeat(List<@Nullable Object> entry) {
        if (Objects.equals(entry.get(0), version + 1)) {
            sql.update("UPDATE `TARN_WAREHOUSE` SET `VERSION` = ?", ++version);
            ByteSource statements = ByteSource.wrap((byte[]) Objects.requireNonNull(entry.get(1)));
            Records.read(statements, change -> RowChange.of(change).repeat(sql));
        }
    }

    private static Optional<ByteSource> entries(Found one) {
        try {
            return one.file().entries(one.store());
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    private List<String> doubts() {
        List<String> doubts = new ArrayList<>(silent.values());
        found.stream()
                .filter(one -> one.file().kind() != MirrorFile.Kind.UNFINISHED)
                .filter(one -> one.file().generation() > generation
                        || (one.file().generation() == generation && one.file().last() > version))
                .findFirst()
                .ifPresent(one -> doubts.add(
                        one.store().address(one.file().path()) + " is damaged, or follows a file that is missing"));
        return doubts;
    }

    /** An empty first backend takes the lost one's place. Repair fills it from the other replicas. */
    private List<String> replaceFirstBackend() {
        if (target.directory().isMarked()
                || !sql.exists("SELECT 1 FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?", Backend.FIRST)) {
            return List.of();
        }
        sql.update("UPDATE `TARN_COPIES` SET `DAMAGED` = TRUE WHERE `BACKEND_ID` = ?", Backend.FIRST);
        target.markFirstBackend();
        return sql.list("""
                SELECT DISTINCT `NAME` || '.' || `TBL_NAME` FROM `TARN_FILES` f JOIN `TBLS` USING (`TBL_ID`) JOIN `DBS` USING (`DB_ID`)
                WHERE `NAME` IS NOT NULL AND `TO_VERSION` IS NULL AND `PATH` IS NOT NULL
                    AND NOT EXISTS (SELECT 1 FROM `TARN_COPIES` c WHERE c.`PATH` = f.`PATH` AND NOT `DAMAGED`) ORDER BY 1
                """, row -> row.getString(1));
    }
}

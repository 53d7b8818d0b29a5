package dev.tarn.upkeep;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.ListedFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Replicas;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.Tablet;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.EngineConnection;
import dev.tarn.schema.Placer;
import dev.tarn.storage.Site;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One round over some tables that brings their replicas and files to where the catalog wants them. Repair, rebalancing,
 * draining, a changed replica count and cooling are all the same three steps: find bad copies, choose backends for the
 * tablets, and copy each file to those that lack it before deleting it elsewhere.
 */
public final class Mover {
    private static final Duration LEASE_PAUSE = Duration.ofMillis(5);
    private static final int FILES_PER_PAGE = 10_000;

    private final Catalog catalog;
    private final EngineConnection engine;
    private final Duration patience;
    private final BooleanSupplier goOn;
    private final Scrub scrub;
    private final List<String> lost = new ArrayList<>();
    private final List<TarnException> refusals = new ArrayList<>();
    private boolean changed;

    /** @param patience how long a backend may be down and keep its replicas */
    Mover(Catalog catalog, EngineConnection engine, Duration patience, Scrub scrub, BooleanSupplier goOn) {
        this.catalog = catalog;
        this.engine = engine;
        this.patience = patience;
        this.scrub = scrub;
        this.goOn = goOn;
    }

    /** Reads every copy of these partitions' files, and then mends the table, with the others of its colocation group. */
    public static void repair(Catalog catalog, EngineConnection engine, Table table, List<Partition> partitions) {
        Set<Long> ids = partitions.stream().map(Partition::id).collect(Collectors.toSet());
        List<Long> tables = catalog.replicas()
                .table(table.id())
                .group()
                .map(catalog.replicas()::members)
                .orElse(List.of(table.id()));
        runNow(catalog, engine, tables, file -> ids.contains(file.partitionId()));
    }

    /** A round over all tables that does not wait for a backend to come back. A file that seemed lost is read again. */
    public static void rebalance(Catalog catalog, EngineConnection engine) {
        runNow(
                catalog,
                engine,
                catalog.replicas().tables(),
                file -> file.goodCopies().isEmpty());
    }

    private static void runNow(
            Catalog catalog, EngineConnection engine, List<Long> tables, Predicate<ListedFile> reread) {
        Optional<WriteQueues.Hold> lease = catalog.writes().tryMoversLease();
        for (; lease.isEmpty(); lease = catalog.writes().tryMoversLease()) {
            engine.checkNotCancelled();
            LockSupport.parkNanos(LEASE_PAUSE.toNanos());
        }
        WriteQueues.Hold held = lease.get();
        try (held) {
            List<Site> backends = catalog.storage().backends();
            catalog.storage().sites().stream()
                    .filter(site -> backends.contains(site) || site.fault().isPresent())
                    .forEach(Site::isWritable);
            Mover mover = new Mover(catalog, engine, Duration.ZERO, new Scrub(catalog, reread, Duration.ZERO), () -> {
                engine.checkNotCancelled();
                return true;
            });
            mover.run(tables);
            if (!mover.lost.isEmpty()) {
                throw new TarnException(
                        ErrorCode.DAMAGED,
                        "No live backend has a good copy of " + mover.lost.size() + " of the data files, such as "
                                + mover.lost.get(0),
                        "All else was repaired. Bring back a backend that holds them, or restore them from a backup.");
            }
            if (!mover.refusals.isEmpty()) {
                throw mover.refusals.get(0);
            }
        }
    }

    /** For the holder of the lease. Says whether anything was moved. */
    boolean run(List<Long> tables) {
        // A disk that hangs must be known before the scrub or a query looks at its files.
        catalog.storage().backends().forEach(Site::isAlive);
        TabletMoves tablets = new TabletMoves(catalog);
        for (long id : tables) {
            if (goOn.getAsBoolean()) {
                try (Snapshot snapshot = catalog.snapshot()) {
                    visit(id, snapshot, tablets);
                } catch (StaleSnapshotException changedMeanwhile) {
                    changed = true;
                    catalog.replicas().request();
                }
            }
        }
        return changed;
    }

    /** The snapshot keeps the files from clean-up while they are copied. */
    private void visit(long id, Snapshot snapshot, TabletMoves tablets) {
        Replicas replicas = catalog.replicas();
        Placer placer = replicas.placer(snapshot, patience);
        Replicas.PlacedTable table = replicas.table(id);
        Map<Tablet, Set<Long>> moves = tablets.plan(table, placer);
        if (!moves.isEmpty()) {
            replicas.move(moves, snapshot);
            table = replicas.table(id);
            changed = true;
        }
        Destinations destinations = new Destinations(catalog, snapshot, table, placer);
        Regrouping regrouping = new Regrouping(catalog, engine, destinations, table, snapshot);
        changed |= regrouping.writeOutInlineRows(goOn);
        FileMoves copies = new FileMoves(catalog, destinations);
        for (Supplier<List<ListedFile>> page : replicas.pagesOfFiles(id, FILES_PER_PAGE)) {
            if (goOn.getAsBoolean()) {
                visit(page, regrouping, copies);
            }
        }
        lost.addAll(copies.lost());
        refusals.addAll(copies.refusals());
    }

    private void visit(Supplier<List<ListedFile>> page, Regrouping regrouping, FileMoves copies) {
        List<ListedFile> files = page.get();
        if (scrub.check(files, goOn)) {
            files = page.get();
        }
        if (regrouping.splitShared(files, goOn)) {
            files = page.get();
            changed = true;
        }
        changed |= copies.run(files, goOn);
    }
}

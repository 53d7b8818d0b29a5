package dev.tarn.upkeep;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Copies;
import dev.tarn.catalog.ListedFile;
import dev.tarn.catalog.UpkeepLog;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.storage.Reads;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.storage.StoredFile;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Copies one table's files to the places that lack them. A copy elsewhere goes only when all of those have a good one. */
final class FileMoves {
    private static final int FILES_PER_STEP = 32;

    private final Storage storage;
    private final Copies copies;
    private final Destinations destinations;
    private final UpkeepLog upkeepLog;
    private final Map<Long, Optional<Site>> usable = new HashMap<>();
    private final List<String> lost = new ArrayList<>();
    private final List<TarnException> refusals = new ArrayList<>();

    private record Move(ListedFile listed, Set<Long> wanted) {
        Copies.Place on(long site) {
            return new Copies.Place(listed.file().path(), site);
        }
    }

    FileMoves(Catalog catalog, Destinations destinations) {
        this.upkeepLog = catalog.upkeepLog();
        this.storage = catalog.storage();
        this.copies = catalog.copies();
        this.destinations = destinations;
    }

    static boolean hasSource(Storage storage, ListedFile file) {
        List<Site> holders = file.goodCopies().stream()
                .flatMap(id -> storage.site(id).stream())
                .toList();
        return holders.stream().anyMatch(site -> site.fault().isEmpty())
                || holders.stream().anyMatch(site -> site.isAlive() || canRead(storage, site, file));
    }

    /** A backend that takes no writes, or has lost its marker, may still give a file that passes its checksum. */
    private static boolean canRead(Storage storage, Site site, ListedFile file) {
        return !site.isRemote()
                && !site.isSlowToFail()
                && storage.inspect(site, file.file(), false).isEmpty();
    }

    /** Says whether it copied or gave up anything. */
    boolean run(List<ListedFile> files, BooleanSupplier goOn) {
        List<Move> moves = new ArrayList<>();
        for (ListedFile file : files) {
            Set<Long> wanted = destinations.of(file);
            if (!hasSource(storage, file)) {
                noteLost(file);
            } else if (!wanted.isEmpty()
                    && !(wanted.equals(file.goodCopies())
                            && wanted.equals(file.copies().keySet()))) {
                moves.add(new Move(file, wanted));
            }
        }
        boolean changed = false;
        for (List<Move> step : Lists.partition(moves, FILES_PER_STEP)) {
            if (goOn.getAsBoolean()) {
                Set<Copies.Place> made = copy(step);
                copies.add(made);
                List<Copies.Place> surplus =
                        step.stream().flatMap(move -> surplus(move, made)).toList();
                copies.retire(surplus);
                changed |= !made.isEmpty() || !surplus.isEmpty();
            }
        }
        return changed;
    }

    /** The paths of live files that could not be read anywhere. */
    List<String> lost() {
        return lost;
    }

    /** Why places that seemed to work did not take a copy. */
    List<TarnException> refusals() {
        return refusals;
    }

    /** Clean-up may be deleting one that is retired. */
    private void noteLost(ListedFile file) {
        if (file.live()) {
            lost.add(file.file().path());
        }
    }

    private Set<Copies.Place> copy(List<Move> step) {
        copies.announce(step.stream()
                .flatMap(move -> targets(move).stream().map(site -> move.on(site.id())))
                .toList());
        Set<Copies.Place> made = new HashSet<>();
        for (Move move : step) {
            List<Site> targets = targets(move);
            try (Reads reads = storage.reads()) {
                for (Site target : targets) {
                    if (send(move.listed().file(), reads.path(move.listed().file()), target)) {
                        made.add(move.on(target.id()));
                    }
                }
            } catch (TarnException unreadable) {
                noteLost(move.listed());
            }
        }
        return made;
    }

    /** The copy is read back, since the others may be deleted on its word. */
    private boolean send(StoredFile file, Path source, Site target) {
        try {
            target.change("take a copy", store -> store.put(Map.of(file.path(), source)));
            return storage.inspect(target, file, true).isEmpty();
        } catch (TarnException down) {
            usable.put(target.id(), Optional.empty());
            refusals.add(down);
            return false;
        }
    }

    private List<Site> targets(Move move) {
        return Sets.difference(move.wanted(), move.listed().goodCopies()).stream()
                .flatMap(id -> usable(id).stream())
                .toList();
    }

    private Stream<Copies.Place> surplus(Move move, Set<Copies.Place> made) {
        Set<Long> others = Sets.difference(move.listed().copies().keySet(), move.wanted());
        List<Long> older =
                move.wanted().stream().filter(id -> !made.contains(move.on(id))).toList();
        boolean safe = !others.isEmpty()
                && move.listed().goodCopies().containsAll(older)
                && older.stream().allMatch(id -> usable(id).isPresent())
                && older.stream().allMatch(id -> isStillGood(move, usable(id).orElseThrow()));
        return safe ? others.stream().map(move::on) : Stream.empty();
    }

    /** It is read again, since a disk can lose bits without a trace, and the others are deleted on its word. */
    private boolean isStillGood(Move move, Site site) {
        try {
            boolean good = storage.inspect(site, move.listed().file(), true).isEmpty();
            if (!good) {
                copies.noteChecks(Map.of(move.on(site.id()), true));
            }
            return good;
        } catch (TarnException noAnswer) {
            return false;
        }
    }

    private Optional<Site> usable(long id) {
        return usable.computeIfAbsent(id, same -> storage.site(id).filter(this::isReady));
    }

    /** A resource that was made without a check gets its marker with its first file. */
    private boolean isReady(Site site) {
        if (destinations.isResource(site.id()) && !copies.anyOn(site.id())) {
            try {
                site.mark();
            } catch (TarnException failure) {
                upkeepLog.failed(Job.REPLICAS, "Cold files will move later. " + failure.getMessage());
                return false;
            }
        }
        return site.isAlive();
    }
}

package dev.tarn.upkeep;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.ListedFile;
import dev.tarn.catalog.Replicas;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.UpkeepLog.Job;
import dev.tarn.engine.EngineConnection;
import dev.tarn.storage.StoredFile;
import dev.tarn.types.TarnException;
import dev.tarn.write.Compaction;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Writes again the rows that cannot be moved as they are: files that are shared by tablets which have parted, and rows
 * in the catalog that now need replicas or have gone cold. Until then a shared file is kept on the backends of all.
 */
final class Regrouping {
    private final Catalog catalog;
    private final EngineConnection engine;
    private final Destinations destinations;
    private final Replicas.PlacedTable placed;
    private final Snapshot snapshot;

    Regrouping(
            Catalog catalog,
            EngineConnection engine,
            Destinations destinations,
            Replicas.PlacedTable placed,
            Snapshot snapshot) {
        this.catalog = catalog;
        this.engine = engine;
        this.destinations = destinations;
        this.placed = placed;
        this.snapshot = snapshot;
    }

    /** Says whether it wrote anything. */
    boolean writeOutInlineRows(BooleanSupplier goOn) {
        Set<Long> partitions = catalog.replicas().partitionsWithInlineRows(placed.id()).stream()
                .filter(destinations::wantsFiles)
                .collect(Collectors.toSet());
        return !partitions.isEmpty()
                && rewrite(file -> file.isInline() && partitions.contains(file.partitionId()), goOn);
    }

    /** The same for those of these files that parted tablets share. */
    boolean splitShared(List<ListedFile> files, BooleanSupplier goOn) {
        Set<StoredFile> shared = files.stream()
                .filter(file -> destinations.straddles(file) && FileMoves.hasSource(catalog.storage(), file))
                .map(ListedFile::file)
                .collect(Collectors.toSet());
        return !shared.isEmpty() && rewrite(file -> !file.isInline() && shared.contains(file.stored()), goOn);
    }

    private boolean rewrite(Predicate<DataFile> misplaced, BooleanSupplier goOn) {
        return placed.in(snapshot).map(table -> rewrite(table, misplaced, goOn)).orElse(false);
    }

    private boolean rewrite(Table table, Predicate<DataFile> misplaced, BooleanSupplier goOn) {
        Compaction.Choice oldestRun = (model, partition) -> {
            List<DataFile> files = partition.files().stream().filter(misplaced).toList();
            return files.stream()
                    .filter(file -> file.run() == files.get(0).run())
                    .toList();
        };
        try {
            return new Compaction(catalog, engine, oldestRun).run(table, table.partitions(), goOn);
        } catch (TarnException failure) {
            engine.checkNotCancelled();
            catalog.upkeepLog()
                    .failed(
                            Job.REPLICAS,
                            "The files of " + table + " will be regrouped later. " + failure.getMessage());
            return false;
        }
    }
}

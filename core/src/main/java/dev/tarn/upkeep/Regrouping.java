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

    Regrouping(Catalog catalog, EngineConnection engine, Destinations destinations) {
        this.catalog = catalog;
        this.engine = engine;
        this.destinations = destinations;
    }

    /** Says whether it wrote anything. */
    boolean run(Replicas.PlacedTable placed, List<ListedFile> files, Snapshot snapshot, BooleanSupplier goOn) {
        Set<StoredFile> shared = files.stream()
                .filter(file -> destinations.straddles(file) && FileMoves.hasSource(catalog.storage(), file))
                .map(ListedFile::file)
                .collect(Collectors.toSet());
        Set<Long> inline = catalog.replicas().partitionsWithInlineRows(placed.id()).stream()
                .filter(destinations::wantsFiles)
                .collect(Collectors.toSet());
        if (shared.isEmpty() && inline.isEmpty()) {
            return false;
        }
        Predicate<DataFile> misplaced =
                file -> file.isInline() ? inline.contains(file.partitionId()) : shared.contains(file.stored());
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

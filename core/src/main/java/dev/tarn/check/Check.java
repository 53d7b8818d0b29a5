package dev.tarn.check;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Audit;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.CatalogUrl;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.LargeStack;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One check of a whole warehouse, a table at a time. Each table is read as of one version, whose files stay meanwhile,
 * so other processes can go on writing, compacting and repairing.
 */
public final class Check {
    /** The engine spills beyond this, and leaves the rest of the machine to a server. */
    public static final long USUAL_ENGINE_BYTES = 1L << 30;

    private static final int MOST_ATTEMPTS = 3;

    private final Catalog catalog;
    private final Audit audit;
    private final EngineConnection engine;
    private final CheckReport report = new CheckReport();

    private Check(Catalog catalog, EngineConnection engine) {
        this.catalog = catalog;
        this.audit = catalog.audit();
        this.engine = engine;
    }

    /** Checks the warehouse in a data directory whose catalog is in SQLite. */
    public static CheckReport run(Path dataDirectory) {
        return run(dataDirectory, null, USUAL_ENGINE_BYTES);
    }

    /** It starts no upkeep, and fails where there is no warehouse. */
    public static CheckReport run(Path dataDirectory, @Nullable CatalogUrl url, long engineBytes) {
        try (Catalog catalog = Catalog.inspect(dataDirectory, url);
                Engine engine = new Engine(
                        engineBytes,
                        Runtime.getRuntime().availableProcessors(),
                        catalog.localDirectory().resolve(OwnFiles.SPILL))) {
            catalog.storage().limitCache(() -> 0);
            return run(catalog, engine);
        } catch (TarnException failure) {
            CheckReport report = new CheckReport();
            report.add(damage(failure));
            return report;
        }
    }

    public static CheckReport run(Catalog catalog, Engine engine) {
        try (EngineConnection connection = engine.connect()) {
            return LargeStack.call(new Check(catalog, connection)::all);
        }
    }

    private CheckReport all() {
        try {
            audit.findFaults(fault -> report.add(new Finding(Problem.CATALOG, fault)));
            CopyCheck copies = new CopyCheck(audit, catalog.storage(), report);
            List<Site> readable = copies.readableSites();
            catalog.replicas().tables().forEach(id -> table(id, copies));
            readable.forEach(site -> new UnknownFiles(site, audit).find(report::add));
        } catch (TarnException failure) {
            report.add(damage(failure));
        }
        return report;
    }

    private void table(long id, CopyCheck copies) {
        Snapshot pin = catalog.snapshot();
        try (pin) {
            Audit.Inventory inventory = inventory(id).orElse(null);
            if (inventory == null) {
                return;
            }
            String name = inventory.table().map(Check::nameOf).orElse("The dropped table " + id);
            Set<String> lost = copies.check(id, name, inventory.files());
            inventory.table().ifPresent(table -> rows(table, name, lost));
            inventory.files().forEach(needed -> catalog.storage().forget(needed.file()));
        }
    }

    /** Bytes that the catalog's decoders do not expect can make them fail in any way. */
    private Optional<Audit.Inventory> inventory(long id) {
        try {
            return Optional.of(audit.inventory(id));
        } catch (RuntimeException failure) {
            String reason =
                    failure instanceof TarnException known ? damage(known).text() : failure.toString();
            report.add(new Finding(Problem.CATALOG, "The table with id " + id + " cannot be read: " + reason));
            return Optional.empty();
        }
    }

    private void rows(Table table, String name, Set<String> lost) {
        List<Table> indexes = Lists.asList(table, table.rollups().toArray(Table[]::new));
        long rows = 0;
        for (int i = 0; i < table.partitions().size(); i++) {
            Partition partition = table.partitions().get(i);
            rows += partition.allFiles().stream().mapToLong(DataFile::rows).sum();
            attempt(new PartitionCheck(catalog, engine, name, indexes, i, lost)::run)
                    .forEach(report::add);
        }
        report.countTable(rows);
    }

    /** Repair may put a new copy in the place of one that is being read. */
    private List<Finding> attempt(Supplier<List<Finding>> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return work.get();
            } catch (StaleSnapshotException changed) {
                if (attempt == MOST_ATTEMPTS) {
                    return List.of(new Finding(Problem.BAD_COPY, String.valueOf(changed.getMessage())));
                }
            } finally {
                engine.resume();
            }
        }
    }

    private static String nameOf(Table table) {
        return table.database().isEmpty() ? table.name() + " in the recycle bin" : table.qualifiedName();
    }

    /** Any other failure keeps the check from an answer. */
    private static Finding damage(TarnException failure) {
        if (failure.code() != ErrorCode.DAMAGED) {
            throw failure;
        }
        return new Finding(Problem.CATALOG, failure.reason());
    }
}

package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Content;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Delivery;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.ValueCodec;
import dev.tarn.query.plan.Scalar;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableProperty;
import dev.tarn.storage.SharedFolder;
import dev.tarn.types.TarnException;
import dev.tarn.types.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has a {@link LoadCluster} write the runs of one load: first the table's, then each rollup's from those files. So the
 * rollups agree with the table even if the query would give other rows a second time.
 */
final class ClusterLoad {
    private final Catalog catalog;
    private final RunWriter runs;
    private final LoadCluster cluster;
    private final Table table;

    /** The rollups' runs are by the id of the index. */
    record Loaded(RunWriter.Loaded base, Map<Long, Rollup> rollups) {}

    /** @param index the rollup as it was defined when the run was written */
    record Rollup(Table index, NewRun run) {}

    private record Run(RunWriter.Loaded loaded, LoadCluster.Written files) {}

    ClusterLoad(Catalog catalog, RunWriter runs, LoadCluster cluster, Table table) {
        this.catalog = catalog;
        this.runs = runs;
        this.cluster = cluster;
        this.table = table;
    }

    Loaded write(Load load, NewPartitions rule) {
        if (load.columns().coverage().isPartial()) {
            throw TarnException.unsupported(
                    "A partial update on Spark",
                    null,
                    "Its rows are completed when it commits, in Tarn. Select whole rows, or SET engine = 'local'.");
        }
        List<Table> rollups = table.rollups();
        rollups.forEach(rollup ->
                viewOf(rollup).ifPresent(view -> cluster.check(RollupRows.plan(table, rollup, view), view.zone())));
        Run base = writeBase(load, rule);
        Map<Long, Rollup> derived = new HashMap<>();
        for (Table rollup : base.loaded().run().files().isEmpty() ? List.<Table>of() : rollups) {
            derived.put(rollup.indexId(), new Rollup(rollup, derive(rollup, base)));
        }
        return new Loaded(base.loaded(), derived);
    }

    private Run writeBase(Load load, NewPartitions rule) {
        TableDefinition definition = table.definition();
        Map<Column, Scalar> generated = GeneratedFields.of(definition, load);
        PartitionMaker maker = new PartitionMaker(catalog, table, load.partitions(), rule);
        LoadCluster.Source source = new LoadCluster.Source(
                List.copyOf(generated.values()), new RowFitter(table, load, generated, maker.grows()));
        List<Partition> partitions = completed(maker, source);
        if (maker.grows() && partitions.isEmpty() && load.fitting().strict()) {
            // Any row would have got a partition, or failed the search for one.
            return new Run(
                    new RunWriter.Loaded(new NewRun(List.of(), List.of()), 0, 0),
                    new LoadCluster.Written(List.of(), List.of()));
        }
        double evenShare = (double) load.rows().estimatedRows() / Math.max(1, partitions.size());
        List<FileFilter> filters = TableProperty.SKIP_INDEX_ON_LOAD.valueIn(definition.properties())
                ? List.of()
                : FileFilter.of(definition);
        if (!definition.isClustered()) {
            return write(table, partitions, partition -> evenShare, filters, order -> cluster.load(source, order));
        }
        // Equal keys meet only in the order of the keys. No commit takes these first files.
        Table byKey = table.defined(unclustered(definition), table.schemaVersion());
        Run merged = write(byKey, partitions, partition -> evenShare, List.of(), order -> cluster.load(source, order));
        if (merged.loaded().run().files().isEmpty()) {
            return merged;
        }
        Run sorted = writeFrom(merged, table, filters, order -> cluster.copy(merged.files(), order));
        return new Run(
                new RunWriter.Loaded(
                        sorted.loaded().run(),
                        merged.loaded().rows(),
                        merged.loaded().leftOut()),
                sorted.files());
    }

    /** Executors cannot make a partition, so an AUTO table gets those that it lacks before they write. */
    private List<Partition> completed(PartitionMaker maker, LoadCluster.Source source) {
        if (maker.grows()) {
            List<PartitionDefinition> known =
                    maker.partitions().stream().map(Partition::definition).toList();
            cluster.missingPartitions(source, table.definition().withRollups(List.of()), known).stream()
                    .sorted(Values::compareTuples)
                    .forEach(maker::make);
        }
        return List.copyOf(maker.partitions());
    }

    private NewRun derive(Table rollup, Run base) {
        Consumer<FileOrder> job = order -> viewOf(rollup)
                .ifPresentOrElse(
                        view -> cluster.compute(RollupRows.plan(table, rollup, view), view.zone(), base.files(), order),
                        () -> cluster.copy(base.files(), order));
        return writeFrom(base, rollup, FileFilter.of(rollup.definition()), job)
                .loaded()
                .run();
    }

    private Run writeFrom(Run source, Table index, List<FileFilter> filters, Consumer<FileOrder> job) {
        NewRun run = source.loaded().run();
        Map<Long, Long> rows = run.files().stream()
                .collect(Collectors.groupingBy(DataFile::partitionId, Collectors.summingLong(DataFile::rows)));
        List<Partition> filled = List.copyOf(run.partitions().stream()
                .collect(Collectors.toMap(Partition::id, partition -> partition, (one, same) -> one, TreeMap::new))
                .values());
        return write(index, filled, partition -> rows.getOrDefault(partition.id(), 0L), filters, job);
    }

    private Run write(
            Table index,
            List<Partition> partitions,
            ToDoubleFunction<Partition> expectedRows,
            List<FileFilter> filters,
            Consumer<FileOrder> job) {
        Staging folder = runs.newFolder(index);
        SharedFolder shared = folder.share(partitions);
        List<FileOrder.Target> targets = partitions.stream()
                .map(partition ->
                        FileOrder.target(partition, expectedRows.applyAsDouble(partition), folder.backends(partition)))
                .toList();
        FileOrder order =
                new FileOrder(index.definition().withRollups(List.of()), targets, shared.addresses(), filters);
        job.accept(order);
        Delivery delivery = Delivery.ofReport(shared.read(SharedFolder.REPORT));
        keepFilters(delivery, filters, folder, shared);
        NewRun run = folder.seal(shared, delivery, partitions, order.columns());
        return new Run(
                new RunWriter.Loaded(run, delivery.rows(), delivery.leftOut()),
                new LoadCluster.Written(
                        order.columns(), run.files().stream().map(this::address).toList()));
    }

    private void keepFilters(Delivery delivery, List<FileFilter> filters, Staging folder, SharedFolder shared) {
        FilterWriter writer = new FilterWriter(catalog, runs.engine());
        for (Delivery.File file : filters.isEmpty() ? List.<Delivery.File>of() : delivery.files()) {
            List<@Nullable Object> built = ValueCodec.decode(shared.read(file.filtersName()));
            for (int i = 0; i < filters.size(); i++) {
                List<?> pages = (List<?>) Objects.requireNonNull(built.get(i));
                writer.add(
                        folder.filterKey(file, filters.get(i).name()),
                        pages.stream().map(byte[].class::cast).toList());
            }
        }
        writer.flush();
    }

    private String address(DataFile file) {
        long backend = Collections.min(((Content.Stored) file.content()).writtenTo());
        return catalog.storage()
                .site(backend)
                .orElseThrow()
                .store()
                .address(file.stored().path());
    }

    private static Optional<RollupDefinition.View> viewOf(Table rollup) {
        return Optional.ofNullable(rollup.rollup()).map(RollupDefinition::view);
    }

    private static TableDefinition unclustered(TableDefinition table) {
        return new TableDefinition(
                table.columns(),
                table.keyModel(),
                table.keyCount(),
                0,
                table.partitioning(),
                table.distribution(),
                List.of(),
                "",
                table.properties());
    }
}

package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.schema.AutoPartitions;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;

/**
 * Makes the partitions that an AUTO table lacks while one write's rows pass. As in Doris, each is committed at once,
 * so that writers which need the same one share it; it stays, empty, if the write then fails.
 */
final class PartitionMaker {
    private final Catalog catalog;
    private final Table table;
    private final List<Partition> partitions;
    private final NewPartitions rule;
    private volatile PartitionRouter router;

    PartitionMaker(Catalog catalog, Table table, List<Partition> given, NewPartitions rule) {
        this.rule = rule;
        this.catalog = catalog;
        this.table = table;
        this.partitions = new CopyOnWriteArrayList<>(given);
        this.router = routerOf(given);
    }

    /** The write's partitions. The list grows at its end. */
    List<Partition> partitions() {
        return partitions;
    }

    /** Gives a tuple's position in {@link #partitions}.  */
    ToIntFunction<List<?>> routing() {
        return grows() ? this::routeOrMake : router::route;
    }

    boolean grows() {
        return table.definition().partitioning().auto() && rule != NewPartitions.NOT_MADE;
    }

    private int routeOrMake(List<?> tuple) {
        int found = router.route(tuple);
        return found == PartitionRouter.NO_PARTITION ? make(tuple) : found;
    }

    /** Gives the position of the partition for this tuple, which it makes if there is none. */
    synchronized int make(List<?> tuple) {
        while (router.route(tuple) == PartitionRouter.NO_PARTITION) {
            try (Snapshot snapshot = catalog.snapshot()) {
                snapshot.find(table).ifPresentOrElse(newest -> adoptOrCreate(newest, tuple), () -> draft(tuple));
            } catch (StaleSnapshotException anotherWriterWasFirst) {
                continue;
            }
            router = routerOf(partitions);
        }
        return router.route(tuple);
    }

    private void adoptOrCreate(Table newest, List<?> tuple) {
        List<Partition> regular = newest.regularPartitions();
        int found = routerOf(regular).route(tuple);
        if (found == PartitionRouter.NO_PARTITION) {
            if (rule == NewPartitions.REFUSED) {
                throw new TarnException(
                        ErrorCode.NO_PARTITION,
                        "Some rows have no partition for this tuple in " + table,
                        "SET enable_auto_create_when_overwrite = true lets INSERT OVERWRITE fill new partitions.");
            }
            int buckets = DynamicUpkeep.nextBuckets(newest, catalog);
            PartitionDefinition made =
                    AutoPartitions.forRow(newest.definition(), newest.partitionDefinitions(), tuple, buckets);
            catalog.commit(change -> change.addPartitions(newest, List.of(made)));
        } else if (new HashSet<>(ids(regular)).containsAll(ids(partitions))) {
            partitions.add(regular.get(found));
        } else {
            throw new TarnException(
                    ErrorCode.CONFLICT,
                    "A partition of " + table + " was dropped while this statement was writing to it",
                    "No row was written. Run the statement again if it is still wanted.");
        }
    }

    /** The table of a CREATE TABLE … AS gets its partitions when it is committed. A dropped one fails that commit. */
    private void draft(List<?> tuple) {
        List<PartitionDefinition> known =
                partitions.stream().map(Partition::definition).toList();
        TableDefinition definition = table.definition();
        partitions.add(catalog.draftPartition(AutoPartitions.forRow(
                definition, known, tuple, definition.distribution().buckets())));
    }

    private static List<Long> ids(List<Partition> partitions) {
        return partitions.stream().map(Partition::id).toList();
    }

    private static PartitionRouter routerOf(List<Partition> partitions) {
        return new PartitionRouter(
                partitions.stream().map(Partition::definition).toList());
    }
}

package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows merge only within a partition. So in a table that merges, the default partition must never hold a row that
 * another partition takes: the next write of its key would be stored beside it.
 */
final class DefaultPartition {
    private DefaultPartition() {}

    /** The default one among these, if the table merges rows. */
    static Optional<Partition> among(List<Partition> partitions, Table table) {
        return table.definition().model().merges()
                ? partitions.stream()
                        .filter(partition -> partition.definition().isDefault())
                        .findAny()
                : Optional.empty();
    }

    /** Checks those of the files that are in the table's default partition against its other partitions. */
    static void check(Table table, List<DataFile> files, RunWriter writer) {
        if (table.definition().model().merges()) {
            check(table, table.regularPartitions(), List.of(), files, writer);
        }
    }

    /** The same for a table that will have these partitions and those added. */
    static void check(
            Table table,
            List<Partition> partitions,
            List<PartitionDefinition> added,
            List<DataFile> files,
            RunWriter writer) {
        Partition fallback = among(partitions, table).orElse(null);
        List<DataFile> own = files.stream()
                .filter(file -> fallback != null && file.partitionId() == fallback.id())
                .toList();
        if (fallback == null || own.isEmpty()) {
            return;
        }
        List<PartitionDefinition> others = Stream.concat(partitions.stream().map(Partition::definition), added.stream())
                .filter(partition -> !partition.isDefault())
                .toList();
        PartitionRouter router = new PartitionRouter(others);
        List<Column> columns = table.definition().partitionColumns();
        try (Rows rows = writer.engine()
                .query(
                        "SELECT DISTINCT * FROM (" + values(table.definition(), own, writer.reader()) + ")",
                        columns.stream().map(Column::field).toList())) {
            while (rows.next()) {
                List<@Nullable Object> tuple = new ArrayList<>();
                columns.forEach(column -> tuple.add(rows.get(tuple.size())));
                int taker = router.route(tuple);
                if (taker != PartitionRouter.NO_PARTITION) {
                    throw misplaced(fallback, others.get(taker));
                }
            }
        }
    }

    /** A tombstone counts where it must outrank a row that arrives late. */
    private static String values(TableDefinition table, List<DataFile> files, FileReader reader) {
        return table.model().sequence().isPresent()
                ? reader.stored(files, table.partitionColumns())
                : reader.visible(table, files, table.partitionColumns());
    }

    private static TarnException misplaced(Partition fallback, PartitionDefinition taker) {
        return new TarnException(
                ErrorCode.INVALID_STATEMENT,
                "The default partition '" + fallback.name() + "' would hold rows that belong in '" + taker.name()
                        + "', so their keys could be stored twice",
                "Nothing was changed. Take those rows out of the default partition, and insert them once '"
                        + taker.name() + "' exists, without naming a partition.");
    }
}

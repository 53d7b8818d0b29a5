package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Optional;

/**
 * A table as of one catalog version. Its partitions stand in the order of their ids.
 *
 * @param indexId {@link #BASE_INDEX}, or the rollup that this stands for
 */
public record Table(
        long id,
        String database,
        String name,
        long definedVersion,
        int schemaVersion,
        TableDefinition definition,
        List<Partition> partitions,
        long indexId)
        implements Relation {
    public static final long BASE_INDEX = 0;

    public Table(
            long id,
            String database,
            String name,
            long definedVersion,
            int schemaVersion,
            TableDefinition definition,
            List<Partition> partitions) {
        this(id, database, name, definedVersion, schemaVersion, definition, partitions, BASE_INDEX);
    }

    public Table {
        partitions = List.copyOf(partitions);
    }

    public Optional<Partition> partition(String name) {
        return partitions.stream()
                .filter(partition -> Names.same(partition.name(), name))
                .findFirst();
    }

    public List<PartitionDefinition> partitionDefinitions() {
        return partitions.stream().map(Partition::definition).toList();
    }

    public long rows() {
        return partitions.stream().mapToLong(Partition::rows).sum();
    }

    /** One of the table's indexes as a table of its own, which is read, written and compacted like any other. */
    public Table index(long index, TableDefinition indexDefinition) {
        List<Partition> own = partitions.stream()
                .map(partition -> partition.holding(partition.allFiles(), index))
                .toList();
        return new Table(id, database, name, definedVersion, schemaVersion, indexDefinition, own, index);
    }

    /** The indexes besides the table itself, each as {@link #index} gives it. */
    public List<Table> rollups() {
        return List.of();
    }

    public Table withPartitions(List<Partition> others) {
        return new Table(id, database, name, definedVersion, schemaVersion, definition, others, indexId);
    }

    @Override
    public String toString() {
        return qualifiedName();
    }
}

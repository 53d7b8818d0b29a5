package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Optional;

/** A table as of one catalog version. Its partitions stand in the order of their ids. */
public record Table(
        long id,
        String database,
        String name,
        long definedVersion,
        int schemaVersion,
        TableDefinition definition,
        List<Partition> partitions)
        implements Relation {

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

    @Override
    public String toString() {
        return qualifiedName();
    }
}

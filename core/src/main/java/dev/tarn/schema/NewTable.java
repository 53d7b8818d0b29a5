package dev.tarn.schema;

import java.util.List;

/** A table that has passed every rule, ready for the catalog. */
public record NewTable(TableDefinition definition, List<PartitionDefinition> partitions) {
    public NewTable {
        partitions = List.copyOf(partitions);
    }

    /** The same table under another name, which is also the name of an unpartitioned table's only partition. */
    public NewTable named(String name) {
        if (definition.partitioning().isPartitioned()) {
            return this;
        }
        PartitionDefinition whole = partitions.get(0);
        return new NewTable(
                definition,
                List.of(new PartitionDefinition(name, whole.bounds(), whole.buckets(), whole.properties())));
    }
}

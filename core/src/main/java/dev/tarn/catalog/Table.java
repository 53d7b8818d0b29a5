package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as of one catalog version. Its partitions stand in the order of their ids.
 *
 * @param rollup the one of the table's rollups that this stands for, if any
 */
public record Table(
        long id,
        String database,
        String name,
        long definedVersion,
        int schemaVersion,
        TableDefinition definition,
        List<Partition> partitions,
        @Nullable RollupDefinition rollup)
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
        this(id, database, name, definedVersion, schemaVersion, definition, partitions, null);
    }

    public Table {
        partitions = List.copyOf(partitions);
    }

    public Optional<Partition> partition(String name) {
        return partitions.stream()
                .filter(partition -> Names.same(partition.name(), name))
                .findFirst();
    }

    /** Without the temporary ones. These are the table's rows. */
    public List<Partition> regularPartitions() {
        return Partition.regular(partitions);
    }

    public List<PartitionDefinition> partitionDefinitions() {
        return partitions.stream().map(Partition::definition).toList();
    }

    /** {@link #BASE_INDEX}, or the id of the rollup that this stands for. */
    public long indexId() {
        return rollup == null ? BASE_INDEX : rollup.id();
    }

    public Optional<String> rollupName() {
        return Optional.ofNullable(rollup).map(RollupDefinition::name);
    }

    public long rows() {
        return regularPartitions().stream().mapToLong(Partition::rows).sum();
    }

    /** One of the table's rollups as a table of its own, which is read, written and compacted like any other. */
    public Table index(RollupDefinition wanted) {
        long index = wanted.id();
        TableDefinition indexDefinition = wanted.definitionIn(definition);
        List<Partition> own =
                partitions.stream().map(partition -> partition.seenBy(index)).toList();
        return new Table(id, database, name, definedVersion, schemaVersion, indexDefinition, own, wanted);
    }

    /** The table itself or one of its rollups, by {@link #indexId}. */
    public Optional<Table> index(long indexId) {
        return indexId == BASE_INDEX
                ? Optional.of(this)
                : definition.rollups().stream()
                        .filter(rollup -> rollup.id() == indexId)
                        .findFirst()
                        .map(this::index);
    }

    /** The indexes besides the table itself, each as {@link #index} gives it. */
    public List<Table> rollups() {
        return definition.rollups().stream().map(this::index).toList();
    }

    /** The same rows under another definition. */
    public Table defined(TableDefinition other, int otherSchemaVersion) {
        return new Table(id, database, name, definedVersion, otherSchemaVersion, other, partitions, rollup);
    }

    public Table withPartitions(List<Partition> others) {
        return new Table(id, database, name, definedVersion, schemaVersion, definition, others, rollup);
    }

    @Override
    public String toString() {
        return qualifiedName();
    }
}

package dev.tarn.schema;

import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Everything about a table but its name, its partitions and its data. The keys are the first {@code keyCount}
 * columns, and rows are sorted by them; the short key is the first {@code shortKeyCount}. Both may be 0.
 */
public record TableDefinition(
        List<Column> columns,
        KeyModel keyModel,
        int keyCount,
        int shortKeyCount,
        Partitioning partitioning,
        Distribution distribution,
        List<IndexDefinition> indexes,
        String comment,
        Map<String, String> properties) {

    public TableDefinition {
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
        properties = Map.copyOf(properties);
    }

    public Optional<Column> column(String name) {
        return columns.stream()
                .filter(column -> Names.same(column.name(), name))
                .findFirst();
    }

    public Column column(int id) {
        return columns.stream().filter(column -> column.id() == id).findFirst().orElseThrow();
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public List<Column> keyColumns() {
        return columns.subList(0, keyCount);
    }

    public List<Column> shortKeyColumns() {
        return columns.subList(0, shortKeyCount);
    }

    public List<Column> partitionColumns() {
        return partitioning.columnIds().stream().map(this::column).toList();
    }

    public List<Column> hashColumns() {
        return distribution.columnIds().stream().map(this::column).toList();
    }

    public List<Column> bloomFilterColumns() {
        return TableProperty.BLOOM_FILTER_COLUMNS.valueIn(properties).stream()
                .map(name -> column(name).orElseThrow())
                .toList();
    }

    public Compression compression() {
        return TableProperty.COMPRESSION.valueIn(properties);
    }

    /** What a new partition gets unless it states its own. */
    public ReplicaAllocation replicas() {
        return TableProperty.REPLICATION_ALLOCATION.valueIn(properties);
    }

    public TableModel model() {
        return new TableModel(this);
    }
}

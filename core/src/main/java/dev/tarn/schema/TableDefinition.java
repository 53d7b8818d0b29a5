package dev.tarn.schema;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Everything about a table but its name, its partitions and its data. The keys are the first {@code keyCount}
 * columns, and rows are sorted by them unless the table is clustered; the short key is the first {@code shortKeyCount}
 * of the sort columns. Both may be 0.
 *
 * @param lastId the greatest id that a column or a rollup of the table has ever had
 * @param clusterIds the columns of CLUSTER BY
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
        Map<String, String> properties,
        List<RollupDefinition> rollups,
        int lastId,
        List<Integer> clusterIds)
        implements Serializable {

    private static final int MOST_COLUMNS = 4096;

    /** A new table without rollups. */
    public TableDefinition(
            List<Column> columns,
            KeyModel keyModel,
            int keyCount,
            int shortKeyCount,
            Partitioning partitioning,
            Distribution distribution,
            List<IndexDefinition> indexes,
            String comment,
            Map<String, String> properties) {
        this(
                columns,
                keyModel,
                keyCount,
                shortKeyCount,
                partitioning,
                distribution,
                indexes,
                comment,
                properties,
                List.of(),
                0,
                List.of());
    }

    public TableDefinition {
        if (columns.size() > MOST_COLUMNS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A table can have at most " + MOST_COLUMNS + " columns",
                    "Split it, or keep rare values in a MAP or JSON column.");
        }
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
        properties = Map.copyOf(properties);
        rollups = List.copyOf(rollups);
        clusterIds = List.copyOf(clusterIds);
        lastId = IntStream.concat(
                        columns.stream().mapToInt(Column::id), rollups.stream().mapToInt(RollupDefinition::id))
                .reduce(lastId, Math::max);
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

    public boolean isClustered() {
        return !clusterIds.isEmpty();
    }

    public List<Column> sortColumns() {
        return isClustered() ? clusterIds.stream().map(this::column).toList() : keyColumns();
    }

    public List<Column> shortKeyColumns() {
        return sortColumns().subList(0, shortKeyCount);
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

    public Optional<RollupDefinition> rollup(String name) {
        return rollups.stream()
                .filter(rollup -> Names.same(rollup.name(), name))
                .findAny();
    }

    public TableDefinition withComment(String other) {
        return new TableDefinition(
                columns,
                keyModel,
                keyCount,
                shortKeyCount,
                partitioning,
                distribution,
                indexes,
                other,
                properties,
                rollups,
                lastId,
                clusterIds);
    }

    public TableDefinition withProperties(Map<String, String> others) {
        return new TableDefinition(
                columns,
                keyModel,
                keyCount,
                shortKeyCount,
                partitioning,
                distribution,
                indexes,
                comment,
                others,
                rollups,
                lastId,
                clusterIds);
    }

    public TableDefinition withRollups(List<RollupDefinition> others) {
        return new TableDefinition(
                columns,
                keyModel,
                keyCount,
                shortKeyCount,
                partitioning,
                distribution,
                indexes,
                comment,
                properties,
                others,
                lastId,
                clusterIds);
    }

    TableDefinition withBuckets(int buckets) {
        return new TableDefinition(
                columns,
                keyModel,
                keyCount,
                shortKeyCount,
                partitioning,
                new Distribution(distribution.columnIds(), buckets),
                indexes,
                comment,
                properties,
                rollups,
                lastId,
                clusterIds);
    }

    TableDefinition withIndexes(List<IndexDefinition> others) {
        return new TableDefinition(
                columns,
                keyModel,
                keyCount,
                shortKeyCount,
                partitioning,
                distribution,
                others,
                comment,
                properties,
                rollups,
                lastId,
                clusterIds);
    }

    TableDefinition withColumns(List<Column> others, int keys, int shortKeys) {
        return new TableDefinition(
                others,
                keyModel,
                keys,
                shortKeys,
                partitioning,
                distribution,
                indexes,
                comment,
                properties,
                rollups,
                lastId,
                clusterIds);
    }
}

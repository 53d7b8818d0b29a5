package dev.tarn.spark.executor;

import dev.tarn.catalog.ValueCodec;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.write.FileOrder;
import dev.tarn.write.RowFitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each row of a table or a rollup its tablet. The row travels with its partition's position and its bucket. */
public final class TabletPlacer implements RowPlacer {
    private static final long serialVersionUID = 1L;

    private final FileOrder order;
    private final @Nullable RowFitter fitter;
    private final List<Integer> partitionColumns;
    private final List<Integer> hashColumns;
    private final List<Integer> sortColumns;
    private final List<DataType> types;
    private final boolean merges;
    private transient @Nullable PartitionRouter router;
    private transient @Nullable Map<Long, Integer> positionsById;

    /** @param fitter null for rows that have the order's columns already, and then the id of their partition */
    public TabletPlacer(FileOrder order, @Nullable RowFitter fitter) {
        TableDefinition table = order.table();
        this.order = order;
        this.fitter = fitter;
        this.partitionColumns = positions(table.partitionColumns(), table);
        this.hashColumns = positions(table.hashColumns(), table);
        this.sortColumns = positions(table.sortColumns(), table);
        this.types = order.columns().stream().map(Column::type).toList();
        this.merges = order.merges();
    }

    static List<Integer> positions(List<Column> wanted, TableDefinition table) {
        return wanted.stream().map(table.model().storedColumns()::indexOf).toList();
    }

    static List<@Nullable Object> valuesAt(List<Integer> positions, List<@Nullable Object> row) {
        List<@Nullable Object> values = new ArrayList<>(positions.size());
        positions.forEach(position -> values.add(row.get(position)));
        return values;
    }

    @Override
    public List<DataType> inputs() {
        return fitter != null
                ? fitter.fields()
                : Stream.concat(types.stream(), Stream.of(DataType.BIGINT)).toList();
    }

    @Override
    public Placed place(List<@Nullable Object> values) {
        if (fitter == null) {
            Long partitionId = (Long) values.remove(types.size());
            return place(values, Objects.requireNonNull(positionsById().get(partitionId)));
        }
        List<@Nullable Object> row = fitter.fit(values);
        if (row == null) {
            return Placed.LEFT_OUT;
        }
        List<@Nullable Object> tuple = valuesAt(partitionColumns, row);
        int position = router().route(tuple);
        if (position == PartitionRouter.NO_PARTITION) {
            fitter.reject(values, tuple);
            return Placed.LEFT_OUT;
        }
        return place(row, position);
    }

    private Placed place(List<@Nullable Object> row, int position) {
        FileOrder.Target partition = order.partitions().get(position);
        int bucket = BucketHash.bucket(hash(row), partition.definition().buckets());
        byte[] key = new KeyBytes()
                .addPosition(position)
                .addPosition(partition.groups().get(bucket))
                .addAll(row, sortColumns)
                .toBytes();
        return new Placed(
                (long) position << Integer.SIZE | partition.shares().get(bucket),
                key,
                ValueCodec.encode(List.of(position, bucket, row)));
    }

    /** RANDOM buckets go by the row too: by its key if equal keys must meet, and else by all of it. */
    private int hash(List<@Nullable Object> row) {
        if (hashColumns.isEmpty()) {
            return (merges ? new KeyBytes().addAll(row, sortColumns) : new KeyBytes().add(row)).hash();
        }
        int hash = BucketHash.EMPTY;
        for (int column : hashColumns) {
            hash = BucketHash.add(hash, row.get(column), types.get(column));
        }
        return hash;
    }

    private PartitionRouter router() {
        if (router == null) {
            router = new PartitionRouter(order.partitions().stream()
                    .map(FileOrder.Target::definition)
                    .toList());
        }
        return router;
    }

    private Map<Long, Integer> positionsById() {
        if (positionsById == null) {
            Map<Long, Integer> positions = new HashMap<>();
            order.partitions().forEach(partition -> positions.put(partition.id(), positions.size()));
            positionsById = positions;
        }
        return positionsById;
    }
}

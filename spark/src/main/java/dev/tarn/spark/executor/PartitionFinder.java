package dev.tarn.spark.executor;

import dev.tarn.catalog.ValueCodec;
import dev.tarn.schema.AutoPartitions;
import dev.tarn.schema.PartitionBounds;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.write.RowFitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions that an AUTO table lacks. A row that needs one becomes the least values which that one takes, so
 * that few are distinct. Every other row is left out.
 */
public final class PartitionFinder implements RowPlacer {
    private static final long serialVersionUID = 1L;

    private final RowFitter fitter;
    private final TableDefinition table;
    private final List<Integer> partitionColumns;
    private final List<PartitionDefinition> partitions;
    private final int known;
    private transient @Nullable PartitionRouter router;

    public PartitionFinder(RowFitter fitter, TableDefinition table, List<PartitionDefinition> known) {
        this.fitter = fitter;
        this.table = table;
        this.partitionColumns = TabletPlacer.positions(table.partitionColumns(), table);
        this.partitions = new ArrayList<>(known);
        this.known = known.size();
    }

    @Override
    public List<DataType> inputs() {
        return fitter.fields();
    }

    @Override
    public Placed place(List<@Nullable Object> values) {
        List<@Nullable Object> row = fitter.fit(values);
        if (row == null) {
            return Placed.LEFT_OUT;
        }
        List<@Nullable Object> tuple = TabletPlacer.valuesAt(partitionColumns, row);
        int position = routeOrAdd(tuple);
        if (position < known) {
            return Placed.LEFT_OUT;
        }
        List<?> least = partitions.get(position).bounds() instanceof PartitionBounds.Range range
                ? range.lower().values()
                : tuple;
        return new Placed(0, new byte[0], ValueCodec.encode(least));
    }

    private int routeOrAdd(List<@Nullable Object> tuple) {
        if (router == null) {
            router = new PartitionRouter(partitions);
        }
        int position = router.route(tuple);
        if (position != PartitionRouter.NO_PARTITION) {
            return position;
        }
        partitions.add(AutoPartitions.forRow(table, partitions, tuple, 1));
        router = null;
        return partitions.size() - 1;
    }
}

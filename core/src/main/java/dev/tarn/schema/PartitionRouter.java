package dev.tarn.schema;

import dev.tarn.schema.PartitionBounds.Listed;
import dev.tarn.schema.PartitionBounds.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a row's partition in O(log n). It is immutable, so threads may share it. */
public final class PartitionRouter {
    public static final int NO_PARTITION = -1;

    private record Slot(Range range, int partition) {}

    private final List<Slot> ranges = new ArrayList<>();
    private final Map<List<?>, Integer> listed = new HashMap<>();
    private final int otherwise;

    public PartitionRouter(List<PartitionDefinition> partitions) {
        int whole = NO_PARTITION;
        for (int i = 0; i < partitions.size(); i++) {
            PartitionBounds bounds = partitions.get(i).bounds();
            if (bounds instanceof Range range) {
                ranges.add(new Slot(range, i));
            } else if (bounds instanceof Listed values && !values.isDefault()) {
                for (List<?> tuple : values.tuples()) {
                    listed.put(tuple, i);
                }
            } else {
                whole = i;
            }
        }
        otherwise = whole;
        ranges.sort(Comparator.comparing(slot -> slot.range().lower()));
    }

    /** The position, in the list given, of the partition for these values of the partition columns. */
    public int route(List<?> tuple) {
        if (ranges.isEmpty()) {
            return listed.getOrDefault(tuple, otherwise);
        }
        int low = 0;
        int high = ranges.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (ranges.get(middle).range().lower().isAtOrBelow(tuple)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Slot nearest = ranges.get(low);
        return nearest.range().contains(tuple) ? nearest.partition() : NO_PARTITION;
    }
}

package dev.tarn.schema;

import dev.tarn.schema.PartitionBounds.Listed;
import dev.tarn.schema.PartitionBounds.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The ranges or values that a table's partitions have taken. No two partitions may take the same row. */
final class PartitionSpace {
    private record Taken(String partition, Range range) {}

    private final PartitionText text;
    private final NavigableMap<RangeBound, Taken> byUpperBound = new TreeMap<>();
    private final Map<List<?>, String> owners = new HashMap<>();

    PartitionSpace(List<Column> columns) {
        text = new PartitionText(columns);
    }

    /** The range that {@code LESS THAN upper} means: it starts at the nearest upper bound below. */
    Range below(RangeBound upper) {
        RangeBound lower = byUpperBound.lowerKey(upper);
        return new Range(lower == null ? RangeBound.MINIMUM : lower, upper);
    }

    void take(Word partition, PartitionBounds bounds) {
        if (bounds instanceof Range range) {
            takeRange(partition, range);
        } else if (bounds instanceof Listed listed) {
            claims(listed).forEach(tuple -> takeTuple(partition, tuple));
        }
    }

    void release(PartitionBounds bounds) {
        if (bounds instanceof Range range) {
            byUpperBound.remove(range.upper());
        } else if (bounds instanceof Listed listed) {
            claims(listed).forEach(owners::remove);
        }
    }

    boolean isFree(Range range) {
        return range.lower().compareTo(range.upper()) < 0 && firstIn(range).isEmpty();
    }

    private Optional<Taken> firstIn(Range range) {
        return Optional.ofNullable(byUpperBound.higherEntry(range.lower()))
                .map(Map.Entry::getValue)
                .filter(next -> next.range().lower().compareTo(range.upper()) < 0);
    }

    /** The default partition claims the empty tuple. */
    private static List<? extends List<?>> claims(Listed listed) {
        return listed.isDefault() ? List.of(List.of()) : listed.tuples();
    }

    private void takeRange(Word partition, Range range) {
        if (range.lower().compareTo(range.upper()) >= 0) {
            throw partition.invalid(
                    "The range " + text.range(range) + " of partition " + partition + " is empty",
                    "The lower values must be smaller than the upper values.");
        }
        Taken other = firstIn(range).orElse(null);
        if (other != null) {
            throw partition.invalid(
                    "The range " + text.range(range) + " of partition " + partition + " is intersected with range "
                            + text.range(other.range()) + " of partition '" + other.partition() + "'",
                    "Choose bounds that do not overlap, and list LESS THAN partitions in rising order.");
        }
        byUpperBound.put(range.upper(), new Taken(partition.text(), range));
    }

    private void takeTuple(Word partition, List<?> tuple) {
        String owner = owners.putIfAbsent(tuple, partition.text());
        if (owner != null && tuple.isEmpty()) {
            throw partition.invalid(
                    "Partition '" + owner + "' is the default already",
                    "Give " + partition + " values with VALUES IN.");
        }
        if (owner != null) {
            throw partition.invalid(
                    "The value " + text.tuple(tuple) + " of partition " + partition
                            + " is conflict with the same value in partition '" + owner + "'",
                    "List each value once, in one partition.");
        }
    }
}

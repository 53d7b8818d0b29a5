package dev.tarn.query.prune;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose columns, by id, each lie in a set of values, and that have all the parts. A column that is not listed
 * may hold anything.
 */
record Box(Map<Integer, RangeSet<Point>> columns, Set<Part> parts) {
    private static final RangeSet<Point> ANYTHING = ImmutableRangeSet.of(Range.atLeast(Point.NULL));

    /** A piece of a column's text, or an element of its array. */
    record Part(int column, Object value) {}

    Box(Map<Integer, RangeSet<Point>> columns) {
        this(columns, Set.of());
    }

    boolean isEverything() {
        return columns.isEmpty() && parts.isEmpty();
    }

    RangeSet<Point> values(int column) {
        return columns.getOrDefault(column, ANYTHING);
    }

    boolean isEmpty() {
        return columns.values().stream().anyMatch(RangeSet::isEmpty);
    }

    Box intersection(Box other) {
        Map<Integer, RangeSet<Point>> both = new HashMap<>(columns);
        other.columns.forEach((column, values) -> both.merge(
                column, values, (one, two) -> ImmutableRangeSet.copyOf(one).intersection(two)));
        return new Box(
                both,
                other.parts.isEmpty() ? parts : Sets.union(parts, other.parts).immutableCopy());
    }

    /** The smallest box around all of these. */
    static Box around(List<Box> boxes) {
        Map<Integer, RangeSet<Point>> hull = new HashMap<>();
        for (int column : boxes.get(0).columns.keySet()) {
            if (boxes.stream().allMatch(box -> box.columns.containsKey(column))) {
                RangeSet<Point> values = TreeRangeSet.create();
                boxes.forEach(box -> values.addAll(box.values(column)));
                hull.put(column, values);
            }
        }
        Set<Part> shared = new HashSet<>(boxes.get(0).parts);
        boxes.forEach(box -> shared.retainAll(box.parts));
        return new Box(hull, shared);
    }

    boolean contains(List<Integer> tupleColumns, List<?> tuple) {
        return IntStream.range(0, tuple.size())
                .allMatch(i -> values(tupleColumns.get(i)).contains(new Point(tuple.get(i))));
    }

    /** Whether it holds a tuple between these two in sort order. */
    boolean touches(List<Integer> tupleColumns, Edge low, Edge high) {
        return touches(tupleColumns, 0, low, high);
    }

    /** An end of a range of tuples: their leading values, and whether the tuples that start so are inside. */
    record Edge(List<?> prefix, boolean inclusive) {
        static final Edge OPEN = new Edge(List.of(), true);
    }

    private boolean touches(List<Integer> tupleColumns, int index, Edge low, Edge high) {
        boolean hasLow = index < low.prefix().size();
        boolean hasHigh = index < high.prefix().size();
        if ((!hasLow && !low.inclusive()) || (!hasHigh && !high.inclusive())) {
            return false;
        }
        if (!hasLow && !hasHigh) {
            return true;
        }
        RangeSet<Point> values = values(tupleColumns.get(index));
        Point least = hasLow ? new Point(low.prefix().get(index)) : null;
        Point most = hasHigh ? new Point(high.prefix().get(index)) : null;
        if (least != null && most != null && least.compareTo(most) == 0) {
            return values.contains(least) && touches(tupleColumns, index + 1, low, high);
        }
        return values.intersects(between(least, most))
                || (least != null && values.contains(least) && touches(tupleColumns, index + 1, low, Edge.OPEN))
                || (most != null && values.contains(most) && touches(tupleColumns, index + 1, Edge.OPEN, high));
    }

    private static Range<Point> between(@Nullable Point least, @Nullable Point most) {
        Range<Point> above = least == null ? Range.all() : Range.greaterThan(least);
        return most == null ? above : above.intersection(Range.lessThan(most));
    }

    /** Each value that the column may hold, if they are single values. */
    Optional<List<Point>> points(int column) {
        List<Point> points = new ArrayList<>();
        for (Range<Point> range : values(column).asRanges()) {
            if (!range.hasLowerBound()
                    || !range.hasUpperBound()
                    || range.lowerEndpoint().compareTo(range.upperEndpoint()) != 0) {
                return Optional.empty();
            }
            points.add(range.lowerEndpoint());
        }
        return Optional.of(points);
    }
}

package dev.tarn.query.prune;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.tarn.query.plan.Comparison;
import dev.tarn.types.DataType;
import dev.tarn.types.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value of a column, or NULL, which stands below all others as it does in keys and partitions. */
record Point(@Nullable Object value) implements Comparable<Point> {
    static final Point NULL = new Point(null);
    static final Range<Point> NOT_NULL = Range.greaterThan(NULL);

    @Override
    public int compareTo(Point other) {
        return Values.compare(value, other.value);
    }

    /** The values x for which {@code x comparison this} is true. */
    RangeSet<Point> matching(Comparison comparison, DataType type) {
        return switch (comparison) {
            case EQUAL -> ImmutableRangeSet.of(Range.singleton(this));
            case NOT_EQUAL -> ImmutableRangeSet.unionOf(List.of(Range.open(NULL, this), above(type)));
            case LESS -> ImmutableRangeSet.of(Range.open(NULL, this));
            case AT_MOST -> ImmutableRangeSet.of(Range.openClosed(NULL, this));
            case GREATER -> ImmutableRangeSet.of(above(type));
            case AT_LEAST -> ImmutableRangeSet.of(Range.atLeast(this));
        };
    }

    // Nothing lies between 28 February and 1 March, so "after the 28th" must not touch February's partition.
    private Range<Point> above(DataType type) {
        if (value instanceof LocalDate date) {
            return Range.atLeast(new Point(date.plusDays(1)));
        }
        if (value instanceof LocalDateTime moment) {
            return Range.atLeast(new Point(moment.plusNanos((long) Math.pow(10, 9 - type.scale()))));
        }
        if (value instanceof Long number && number < Long.MAX_VALUE) {
            return Range.atLeast(new Point(number + 1));
        }
        return Range.greaterThan(this);
    }
}

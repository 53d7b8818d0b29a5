package dev.tarn.schema;

import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Values;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;

/**
 * An end of a range: values for the leading partition columns, then MAXVALUE if {@code thenMaximum}, and otherwise
 * the minimum for the remaining columns. The minimum lies below every value, and below NULL too.
 */
public record RangeBound(List<Object> values, boolean thenMaximum) implements Comparable<RangeBound>, Serializable {
    public static final RangeBound MINIMUM = new RangeBound(List.of(), false);
    public static final RangeBound MAXIMUM = new RangeBound(List.of(), true);

    public RangeBound {
        values = List.copyOf(values);
    }

    public static RangeBound of(Object... values) {
        return new RangeBound(List.of(values), false);
    }

    /** The bound at a moment, for a date column or an integer one that holds dates as 20250301. */
    static RangeBound at(LocalDateTime moment, DataType type) {
        if (moment.getYear() > 9999) {
            return MAXIMUM;
        }
        LocalDateTime first = moment.getYear() < 0 ? LocalDateTime.of(0, 1, 1, 0, 0) : moment;
        Object value = type.is(DataType.Kind.DATETIME)
                ? first
                : Conversions.cast(first.toLocalDate(), DataType.DATE, type, ZoneOffset.UTC);
        return value == null ? MAXIMUM : of(value);
    }

    /** Whether a row with these values in the partition columns stands at this bound or above it. */
    public boolean isAtOrBelow(List<?> tuple) {
        int order = compareLeading(tuple);
        return order == 0 ? !thenMaximum : order < 0;
    }

    @Override
    public int compareTo(RangeBound other) {
        int order = compareLeading(other.values);
        if (order != 0) {
            return order;
        }
        int shared = Math.min(values.size(), other.values.size());
        return Integer.compare(rankAt(shared), other.rankAt(shared));
    }

    private int compareLeading(List<?> tuple) {
        for (int i = 0; i < Math.min(values.size(), tuple.size()); i++) {
            int order = Values.compare(values.get(i), tuple.get(i));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** The minimum, a value or MAXVALUE, as -1, 0 or 1. */
    private int rankAt(int column) {
        if (column < values.size()) {
            return 0;
        }
        return thenMaximum ? 1 : -1;
    }
}

package dev.tarn.bench;

import com.google.common.math.Quantiles;
import java.util.Locale;
import java.util.Map;

/** The median of some runs, in milliseconds, and the distance between their quartiles. */
record Timing(double median, double spread) {
    static final Timing NONE = new Timing(0, 0);

    static Timing of(double... millis) {
        Map<Integer, Double> quartiles = Quantiles.quartiles().indexes(1, 2, 3).compute(millis);
        return new Timing(quartiles.getOrDefault(2, 0d), quartiles.getOrDefault(3, 0d) - quartiles.getOrDefault(1, 0d));
    }

    Timing plus(Timing other) {
        return new Timing(median + other.median, spread + other.spread);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, median < 10 ? "%.2f ±%.0f%%" : "%,.0f ±%.0f%%", median, 50 * spread / median);
    }
}

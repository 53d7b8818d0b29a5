package dev.tarn.schema;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Doris's formula for BUCKETS AUTO, given the free bytes of each backend. */
public record AutoBuckets(List<Long> freeBytes) {
    private static final long MEGABYTE = 1L << 20;
    private static final long GIGABYTE = 1L << 30;
    private static final int COMPRESSION = 5;
    private static final int MOST_BUCKETS = 128;
    private static final int SMOOTHING_PERIOD = 7;

    /** For an {@code estimate_partition_size}, which is of data before compression. */
    int forEstimate(String size) {
        String text = size.strip().toUpperCase(Locale.ROOT);
        int unit = "KMGTP".indexOf(text.replaceAll("[\\dB]", "").concat("?").charAt(0)) + 1;
        return forStored((long) (Double.parseDouble(text.replaceAll("\\D", "")) * Math.pow(1024, unit) / COMPRESSION));
    }

    /** For the next range of a table whose ranges hold these many bytes, oldest first. */
    public int forNext(TableDefinition table, List<Long> sizes) {
        List<Long> filled = sizes.stream().filter(size -> size > 0).toList();
        if (!TableProperty.AUTO_BUCKET.valueIn(table.properties()) || filled.isEmpty()) {
            return table.distribution().buckets();
        }
        List<Long> growth = IntStream.range(1, filled.size())
                .mapToObj(i -> filled.get(i) - filled.get(i - 1))
                .toList();
        boolean rising = !growth.isEmpty() && growth.stream().allMatch(step -> step >= 0);
        return forStored(rising ? filled.get(filled.size() - 1) + smoothed(growth) : smoothed(filled));
    }

    private int forStored(long bytes) {
        long bySize = bytes <= 100 * MEGABYTE
                ? 1
                : bytes <= GIGABYTE ? 2 : LongMath.divide(bytes, 5 * GIGABYTE, RoundingMode.CEILING);
        long byDisks = freeBytes.stream()
                .mapToLong(free -> LongMath.divide(free, 50 * GIGABYTE, RoundingMode.CEILING))
                .sum();
        long buckets = Math.min(Math.min(bySize, byDisks), MOST_BUCKETS);
        if (buckets < bySize && buckets < freeBytes.size()) {
            buckets = freeBytes.size();
        }
        return (int) Math.max(1, Math.min(buckets, MOST_BUCKETS));
    }

    private static long smoothed(List<Long> values) {
        double weight = 2.0 / (SMOOTHING_PERIOD + 1);
        double average = values.get(0);
        for (long value : values) {
            average += weight * (value - average);
        }
        return (long) average;
    }
}

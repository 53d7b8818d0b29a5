package dev.tarn.write;

import com.google.common.primitives.ImmutableIntArray;
import dev.tarn.catalog.Partition;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which file takes each tablet's rows in one write. Those of a partition's buckets that have the same backends are
 * split into runs of neighbours, as many as their rows can fill. Partitions are known here by their position in the write's list, which may grow.
 */
final class FileLayout {
    /** Four of the engine's row groups. Smaller files make both loads and scans slower. */
    static final long ROWS_PER_FILE = 4 * 122_880;

    private final List<Partition> partitions;
    private final IntToDoubleFunction expectedRows;
    private final Function<Partition, List<Set<Long>>> backends;
    private volatile @Nullable Split[] splits = new Split[0];

    /** For each bucket, the first bucket of its file, and the first of those with the same backends. */
    private record Split(ImmutableIntArray file, ImmutableIntArray group) {}

    FileLayout(List<Partition> partitions, IntToDoubleFunction expectedRows) {
        this(partitions, expectedRows, partition -> List.of());
    }

    /** @param backends those of each bucket, or none if all buckets lie together */
    FileLayout(
            List<Partition> partitions,
            IntToDoubleFunction expectedRows,
            Function<Partition, List<Set<Long>>> backends) {
        this.partitions = partitions;
        this.expectedRows = expectedRows;
        this.backends = backends;
    }

    List<Partition> partitions() {
        return partitions;
    }

    int buckets(int partition) {
        return partitions.get(partition).definition().buckets();
    }

    /** A number for the file, unique in the write. */
    long fileOf(int partition, int bucket) {
        return (long) partition << Integer.SIZE | splitOf(partition).file().get(bucket);
    }

    /** A number that this file shares with those that it could have been one with. */
    long groupOf(long file) {
        return file - (int) file + splitOf(partitionOf(file)).group().get((int) file);
    }

    static int partitionOf(long file) {
        return (int) (file >>> Integer.SIZE);
    }

    private Split splitOf(int partition) {
        @Nullable Split[] known = splits;
        Split split = partition < known.length ? known[partition] : null;
        return split != null ? split : split(partition);
    }

    private synchronized Split split(int partition) {
        int buckets = buckets(partition);
        List<Set<Long>> layout = backends.apply(partitions.get(partition));
        int[] file = new int[buckets];
        int[] group = new int[buckets];
        for (List<Integer> together : IntStream.range(0, buckets)
                .boxed()
                .collect(Collectors.groupingBy(bucket -> layout.isEmpty() ? Set.<Long>of() : layout.get(bucket)))
                .values()) {
            double rows = expectedRows.applyAsDouble(partition) * together.size() / buckets;
            long files = (long) Math.max(1, Math.min(together.size(), rows / ROWS_PER_FILE));
            for (int i = 0; i < together.size(); i++) {
                boolean begins = i == 0 || i * files / together.size() != (i - 1) * files / together.size();
                file[together.get(i)] = begins ? together.get(i) : file[together.get(i - 1)];
                group[together.get(i)] = together.get(0);
            }
        }
        Split split = new Split(ImmutableIntArray.copyOf(file), ImmutableIntArray.copyOf(group));
        @Nullable Split[] grown = partition < splits.length ? splits : Arrays.copyOf(splits, partitions.size());
        grown[partition] = split;
        splits = grown;
        return split;
    }
}

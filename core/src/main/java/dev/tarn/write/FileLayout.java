package dev.tarn.write;

import dev.tarn.catalog.Partition;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Which file takes each tablet's rows in one write. A partition's buckets are split into runs of neighbours, as many as
 * its rows can fill. Partitions are known here by their position in the write's list, which may grow.
 */
final class FileLayout {
    /** Four of the engine's row groups. Smaller files make both loads and scans slower. */
    static final long ROWS_PER_FILE = 4 * 122_880;

    private final List<Partition> partitions;
    private final IntToDoubleFunction expectedRows;
    private final int[] files;

    FileLayout(List<Partition> partitions, IntToDoubleFunction expectedRows) {
        this.partitions = partitions;
        this.expectedRows = expectedRows;
        this.files = IntStream.range(0, partitions.size()).map(this::filesOf).toArray();
    }

    private int filesOf(int partition) {
        return (int) Math.max(1, Math.min(buckets(partition), expectedRows.applyAsDouble(partition) / ROWS_PER_FILE));
    }

    List<Partition> partitions() {
        return partitions;
    }

    int buckets(int partition) {
        return partitions.get(partition).definition().buckets();
    }

    /** A number for the file, unique in the write. */
    long fileOf(int partition, int bucket) {
        int count = partition < files.length ? files[partition] : filesOf(partition);
        return (long) partition << Integer.SIZE | (count == 1 ? 0 : (long) bucket * count / buckets(partition));
    }

    static int partitionOf(long file) {
        return (int) (file >>> Integer.SIZE);
    }
}

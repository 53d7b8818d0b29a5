package dev.tarn.write;

import dev.tarn.catalog.Partition;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Which file takes each tablet's rows in one write. A partition's buckets are split into runs of neighbours, as many as
 * its rows can fill. Partitions are known here by their position in the write's list.
 */
final class FileLayout {
    /** Four of the engine's row groups. Smaller files make both loads and scans slower. */
    static final long ROWS_PER_FILE = 4 * 122_880;

    private final List<Partition> partitions;
    private final int[] buckets;
    private final int[] files;

    FileLayout(List<Partition> partitions, IntToDoubleFunction expectedRows) {
        this.partitions = partitions;
        this.buckets = new int[partitions.size()];
        this.files = new int[partitions.size()];
        for (int partition = 0; partition < files.length; partition++) {
            buckets[partition] = partitions.get(partition).definition().buckets();
            files[partition] = (int)
                    Math.max(1, Math.min(buckets[partition], expectedRows.applyAsDouble(partition) / ROWS_PER_FILE));
        }
    }

    List<Partition> partitions() {
        return partitions;
    }

    int buckets(int partition) {
        return buckets[partition];
    }

    /** A number for the file, unique in the write. */
    long fileOf(int partition, int bucket) {
        return (long) partition << Integer.SIZE | (long) bucket * files[partition] / buckets[partition];
    }

    static int partitionOf(long file) {
        return (int) (file >>> Integer.SIZE);
    }
}

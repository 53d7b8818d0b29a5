package dev.tarn.query.prune;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import java.util.List;

/**
 * What one scan reads.
 *
 * @param tablets how many of the partitions' tablets may hold a wanted row
 */
public record Selection(List<Partition> partitions, long tablets, List<DataFile> files) {
    public long rows() {
        return files.stream().mapToLong(DataFile::rows).sum();
    }
}

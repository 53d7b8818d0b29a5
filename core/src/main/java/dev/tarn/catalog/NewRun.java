package dev.tarn.catalog;

import java.util.List;

/**
 * The durable files of one write to one index, which no reader sees yet.
 *
 * @param partitions at least those that have files
 */
public record NewRun(List<Partition> partitions, List<DataFile> files) {
    public NewRun {
        partitions = List.copyOf(partitions);
        files = List.copyOf(files);
    }
}
